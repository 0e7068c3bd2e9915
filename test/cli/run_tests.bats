#!/usr/bin/env bats
# The script behind make test must never take a broken suite for a good one.

bats_require_minimum_version 1.5.0

# Makes a stand-in for a cmocka program, and adds it to `suites`.
program() {
  suites+=("$BATS_TEST_TMPDIR/$1_test")
  printf '#!/bin/sh\n%s\n' "$2" >"${suites[-1]}"
  chmod +x "${suites[-1]}"
}

run_tests() { tools/build/run_tests.sh "$BATS_TEST_TMPDIR/logs" "${suites[@]}"; }

@test "the last line totals every kind of suite" {
  program two 'echo "ok 1 - a"; echo "ok 2 - b"'
  run -0 run_tests
  [ "${lines[-1]}" = "2 passed, 0 failed" ]

  program mixed 'echo "ok 1 - a"; echo "not ok 2 - b"; echo "ok 3 # SKIP c"; exit 1'
  program command 'echo "10 passed, 20 failed"; exit 1'
  suites[-1]=carts
  DUSK8=$BATS_TEST_TMPDIR/command_test run -1 run_tests
  [[ $output == *"not ok 2 - b"* ]]
  [ "${lines[-1]}" = "13 passed, 21 failed, 1 skipped" ]
}

@test "a suite that crashes, hangs or has no tests fails" {
  program crash 'echo "ok 1 - a"; kill -SEGV $$'
  program empty true
  run -1 run_tests
  [[ $output == *"exit status 139"* && $output == *"no tests"* ]]
  [ "${lines[-1]}" = "1 passed, 2 failed" ]

  suites=()
  program hang 'exec sleep 60'
  TEST_TIMEOUT=0.1 run -1 run_tests
  [[ $output == *"out of time"* ]]
}
