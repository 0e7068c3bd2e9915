#!/usr/bin/env bats
# The harness of `make bench`, on rows whose figures are made up.

setup() {
  programs=$(dirname "$DUSK8")/bench
}

# Runs one round of the rows that the arguments spell in Lua.
table() {
  printf 'return { %s }\n' "$*" >"$BATS_TEST_TMPDIR/rows.lua"
  ROUNDS=1 YARDSTICK="echo 400" run lua5.4 test/bench/run.lua "$BATS_TEST_TMPDIR/rows.lua"
}

@test "a row has both figures, their ratio and whether it falls short" {
  table '{ name = "a", ours = "echo 10", target = 2, peer = { name = "P", command = "echo 30" } },' \
    '{ name = "b", ours = { "echo 5", "echo 200" }, limit = 0.25 }'
  [ "$status" -eq 0 ]
  [[ ${lines[1]} =~ ^a\ +10.0\ us\ +P\ +30.0\ us\ +3.00\ +2$ ]]
  [[ ${lines[2]} =~ ^b\ +200\ us\ +our\ limit\ +100\ us\ +0.50\ +1\ +short$ ]]
}

@test "a peer that is not installed becomes a labelled estimate" {
  table '{ name = "a", ours = "echo 10", peer = { name = "P", command = "exit 77", yardsticks = 2 } }'
  [ "$status" -eq 0 ]
  [[ ${lines[1]} =~ P\ estimate\ +800\ us\ +80.00 ]]
}

@test "results that differ, or a command that fails, fail the run" {
  table '{ name = "a", ours = "seq 2", peer = { name = "P", command = "seq 2 3" } },' \
    '{ name = "b", ours = "echo 1; false" }'
  [ "$status" -eq 1 ]
  [[ ${lines[1]} == *"FAILED: the results differ" ]]
  [[ ${lines[2]} == *"FAILED: no figure"* ]]
}

@test "ROWS picks rows by name" {
  ROWS=^b table '{ name = "ab", ours = "false" }, { name = "ba", ours = "echo 1" }'
  [ "$status" -eq 0 ]
  [[ ${lines[1]} == ba* ]]
}

@test "time_cart passes settings, and prints one run's log and then a time" {
  echo 'function update() log(bench.timed(bench.setting, "size") + 1) end' >"$BATS_TEST_TMPDIR/a.cart"
  run "$programs/time_cart" "$BATS_TEST_TMPDIR/a.cart" --frames 1 --repeat 2 --set size=6
  [ "$status" -eq 0 ]
  [[ $output =~ ^7$'\n'[0-9]+\.[0-9]+$ ]]
}

@test "every scene runs" {
  for scene in test/bench/scenes/*.cart; do
    "$programs/time_cart" "$scene" --frames 2
  done
}

@test "time_command gives no figure for a command that fails" {
  "$programs/time_command" memory true
  run "$programs/time_command" time false
  [ "$status" -eq 1 ]
  [ -z "$output" ]
}
