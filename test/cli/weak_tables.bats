#!/usr/bin/env bats

load testing

@test "a cart with weak tables replays under invariants and coverage, and under another name" {
  cp test/determinism/weak.cart "$BATS_TEST_TMPDIR"
  enter_empty_folder
  plain=$(dusk8 run weak.cart --headless --hash --frames 300 --record weak.input)
  cat >weak.test.lua <<'LUA'
local hoard = {}
test.invariant("anything", function(state)
  hoard[#hoard + 1] = { state.held[1], ("x"):rep(9000) }
end)
LUA
  run dusk8 test weak.cart --coverage lcov.info
  [ "$status" -eq 0 ]
  [[ $output == *"ok "*weak.input* ]]

  other=a-name-so-long-that-every-error-message-is-a-long-string.cart
  cp weak.cart "$other"
  [ "$(dusk8 run "$other" --headless --hash --frames 300)" = "$plain" ]
}
