#!/usr/bin/env bats
# The GitHub Action's script, with this dusk8 in the cache.

bats_require_minimum_version 1.5.0
load testing

@test "it tests the path with the options, and leaves dusk8 on the PATH" {
  action=$PWD/tools/action/action.sh
  cd "$BATS_TEST_TMPDIR"
  export RUNNER_TEMP=$PWD GITHUB_PATH=$PWD/path DUSK8_PATH="my carts"
  install -D "$DUSK8" dusk8-bin/dusk8
  write_cart "my carts/late.cart" 'count = (count or 0) + 1 assert(count < 10)'
  DUSK8_OPTIONS=$'--frames 5\n--junit report.xml' "$action" test
  [[ -s report.xml && $(<path) == "$PWD/dusk8-bin" ]]
  DUSK8_OPTIONS='' run -1 "$action" test
  [[ $("$action" key) =~ ^key=dusk8-[a-z0-9_]+-[0-9a-f]{64}$ ]]
}
