#!/usr/bin/env bats
# dusk8 run --why: the calls that drew a pixel.

bats_require_minimum_version 1.5.0

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

why() {
  "$DUSK8" run --headless --frames 3 --why "$@"
}

@test "it lists the calls of the last frame, last first, with their arguments" {
  mkdir game
  echo 'local fill = circFill return function(n) return fill(20, 20, n, 2) end' >game/ball.lua
  cat >game/main.lua <<'END'
local ball, frame = require("ball"), 0
function draw()
  frame = frame + 1
  clear(7)
  rectFill(0, 0, 64, 64, 7)
  circStroke(20, 20, 9, 1)
  ball(frame)
  pcall(setPixel, 20, 20, 2)
  Grid.new(30, 30, 4):draw(0.5, 0)
  coroutine.wrap(function() line(table.unpack({ 20, 0, 20, 99 })) end)()
  floodFill(20, 20, 5)
  screen:set(20, 20, 6)
end
END
  run -0 why 20,20 game
  [ "$output" = 'main.lua:12: Grid:set(20, 20, 6)
main.lua:11: floodFill(20, 20, 5)
main.lua:10: line(20, 0, 20, 99)
main.lua:9: Grid:draw(0.5, 0)
main.lua:8: setPixel(20, 20, 2)
ball.lua:1: circFill(20, 20, 3, 2)
main.lua:5: rectFill(0, 0, 64, 64, 7)
main.lua:4: clear(7)' ]
}

@test "asking changes neither the run nor what the cart reads" {
  echo 'function draw() clear(3) log(getPixel(1, 1), screen:get(1, 1), math.random(99), {}) end' >a.cart
  run -0 why 1,1 a.cart --hash
  [ "${lines[3]}" = "a.cart:1: clear(3)" ]
  [ "$(grep -v clear <<<"$output")" = "$("$DUSK8" run --headless --frames 3 --hash a.cart)" ]
}

@test "a call's text stays on its line, and a pixel that nothing drew is named as such" {
  printf '%s\n' 'function draw() print(0, 0, "#H\n\27[2J") end' >a.cart
  run -0 why 0,1 a.cart
  [ "$output" = 'a.cart:1: print(0, 0, "#H \x1b[2J")' ]
  run -0 --separate-stderr why 99,99 a.cart
  [ -z "$output" ]
  # shellcheck disable=SC2154 # bats sets it
  [[ $stderr == *"nothing drew that pixel"* ]]
}

@test "a wrong pixel or a run with a window is refused" {
  for pixel in 1 '1,' ,1 128,0 0,-1 1,2,3 a,b; do
    run -2 why "$pixel" 8bomb
    [[ $output == *"--why takes X,Y"* ]]
  done
  run -2 "$DUSK8" run 8bomb --why 1,1
  [[ $output == *"--why needs --headless"* ]]
}
