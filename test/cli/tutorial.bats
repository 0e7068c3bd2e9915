#!/usr/bin/env bats
# The tutorial, followed as a reader would.

bats_require_minimum_version 1.5.0
load markdown

setup() {
  page=$PWD/docs/tutorial.md
  cd "$BATS_TEST_TMPDIR" || return
  "$DUSK8" new craters
  cd craters || return
}

@test "the mouse digs the first hills" {
  grep -q RUN_SPEED main.lua
  extract_files "$page" . 2
  cat >test/game.lua <<'LUA'
test.case("digs", function()
  assert(state.cells:get(64, 110) ~= 0)
  test.hold("mouse=64,110 mouseLeft")
  test.equal(state.cells:get(64, 110), 0)
end)
LUA
  "$DUSK8" test .
}

@test "the finished game passes its tests and the monkey, and packs" {
  extract_files "$page" . 99
  "$DUSK8" run . --headless --record test/first.input
  run -0 "$DUSK8" test . --monkey 5000
  [[ $output == *"leaves a crater"* && $output == *"7 passed"* ]]
  "$DUSK8" pack . -o craters.cart
}

@test "without the clamp, the invariant fails" {
  extract_files "$page" . 99
  sed -i /clamp/d hero.lua
  run -1 "$DUSK8" test . --monkey 100000 --filter monkey
  [[ $output == *"the hero stays between the sides"* ]]
}
