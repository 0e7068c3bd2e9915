#!/usr/bin/env bats
# The advice that errors give for slips, and for habits from other consoles.

bats_require_minimum_version 1.5.0

# Expects the first line of the code's error to end with $2.
ends_with() {
  printf 'local x = 1\n%s\n' "$1" >"$BATS_TEST_TMPDIR/x.cart"
  run -1 "$DUSK8" run "$BATS_TEST_TMPDIR/x.cart" --headless --frames 1
  echo "${lines[0]}"
  [[ ${lines[0]} == *"$2" ]]
}

@test "a name from another console gets its replacement" {
  ends_with 'cls()' "(global 'cls'); use clear(color)"
  ends_with 'unpack({})' "first set unpack = table.unpack"
  ends_with 'console.log(1)' "use log(...)"
  ends_with 'x = sqrt(2)' "did you mean math.sqrt?"
  ends_with 'function draw() log(state.x) end' "the first parameter of init, update and draw"
}

@test "a misspelt global or method gets the nearest, whether the API's or the cart's" {
  ends_with 'circfill(1, 2, 3)' "did you mean circFill?"
  ends_with 'Math.floor(1)' "did you mean math?"
  ends_with 'function spawnBat() end spwanBat()' "did you mean spawnBat?"
  ends_with 'return screen:flod(1, 2, 3)' "did you mean flood?"
  ends_with 'setmetatable({}, { __index = { jump = log } }):jmup()' "did you mean jump?"
}

@test "foreign syntax gets Lua's" {
  ends_with 'x += 1' "write x = x + 1"
  ends_with 'if x != 2 then end' "Lua writes != as ~="
  ends_with 'if x && x then end' "Lua writes && as and"
  ends_with 'x = x \ 2' "floors with //"
}

@test "there is no advice when nothing is near, or the foreign syntax is in a string" {
  ends_with 'zebra()' "(global 'zebra')"
  ends_with 'screen:zebra()' "(method 'zebra')"
  ends_with 'log("a += b"' "near <eof>"
  ends_with 'error(select(2, pcall(function() screen:flod() end)), 0)' "(method 'flod')"
}

@test "help knows the same names" {
  run -2 "$DUSK8" help spr
  [[ $output == *"use sprite(x, y, n)"* ]]
}
