#!/usr/bin/env bats

bats_require_minimum_version 1.5.0

setup() {
  cp -r test/released/* "$BATS_TEST_TMPDIR"
  cd "$BATS_TEST_TMPDIR" || return
}

@test "a released cart gives the pixels, sound and order of pairs that it did" {
  for cart in keeper keeper.cart; do
    run -0 --separate-stderr "$DUSK8" run $cart --headless --input keeper.input --hash
    [ "${lines[0]}" = $'4\tx\tnil\tnil\t0' ]
    [ "${lines[-1]}" = 6759f4741ab97bae ]
    [ -z "$stderr" ]
  done
}

@test "a released cart keeps its digest" {
  for cart in keeper keeper.cart; do
    "$DUSK8" run $cart --headless --input keeper.input --record again.input
    grep -qx "cart 4123b5076017b43a" again.input
    [ "$(grep '^[0-9cs]' again.input | grep -v ^simulation)" = "$(grep -v ^simulation keeper.input)" ]
  done
}

@test "a released folder packs to the released bytes, and they unpack whole" {
  "$DUSK8" pack keeper -o packed.cart
  cmp packed.cart keeper.cart
  "$DUSK8" unpack keeper.cart -o unpacked
  "$DUSK8" pack unpacked -o packed.cart
  cmp packed.cart keeper.cart
}

@test "a released recording passes as a test, beside invariants too" {
  mkdir keeper/test
  mv keeper.input keeper/test
  echo 'test.invariant("x is a number", function(state) return state.x + 0 end)' >keeper/test/rules.lua
  run -0 "$DUSK8" test keeper
  [[ $output == *"ok   keeper: replay keeper.input"* ]]
}

@test "a released recording with physics opens, and its drift is put down to the simulation" {
  run -0 --separate-stderr "$DUSK8" run marbles.cart --headless --input marbles.input --hash
  [[ $stderr == *": dusk8's simulation has changed since it was recorded" ]]
}
