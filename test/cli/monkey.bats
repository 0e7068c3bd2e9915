#!/usr/bin/env bats
# dusk8 test --monkey.

bats_require_minimum_version 1.5.0
load testing

setup() {
  enter_empty_folder
}

@test "finds each planted bug, and its short file repeats it" {
  for cart in "$BATS_TEST_DIRNAME"/../planted/*.cart; do
    planted="$cart:$(grep -n -- '-- planted' "$cart" | cut -d: -f1): "
    run -1 dusk8 test "$cart" --monkey 200000 --filter ': monkey'
    [[ $output == *"$planted"* ]]
    replay=$(noted replay)
    longest=30
    if [[ $cart == */overflow.cart ]]; then longest=512; fi # it takes 256 presses
    [ "$(grep -c '^[0-9]' "$replay")" -le $longest ]
    run -1 dusk8 run "$cart" --headless --input "$replay"
    [[ $output == "$planted"* ]]
  done
}

@test "the same seed gives the same result, with coverage or without" {
  cp "$BATS_TEST_DIRNAME/../planted/menu.cart" .
  run -1 dusk8 test menu.cart --monkey 200000 --seed 5
  first=$output
  cp "$(noted replay)" first.input
  run -1 dusk8 test menu.cart --monkey 200000 --seed 5 --coverage lcov.info
  [ "$output" = "$first" ]
  cmp "$(noted replay)" first.input
}

@test "it runs exactly the frames that it is given" {
  write_cart a.cart
  run -0 dusk8 test a.cart --monkey 3210 --filter monkey --coverage lcov.info
  grep -qx 'DA:7,3210' lcov.info
}

@test "a broken invariant is shrunk to the least input, with a command that repeats it" {
  write_cart a.cart
  echo 'test.invariant("stays near", function(state) return state.x < 40 end)' >a.test.lua
  run -1 dusk8 test a.cart --monkey 20000 --filter monkey
  [ "$(grep '^[0-9]' "$(noted replay)" | xargs)" = "1 right 40 right" ]
  run -1 eval "$(noted rerun)"
  [[ $output == *'"stays near" is broken'* ]]
}

@test "a cart that fails as it loads gets a replay too" {
  echo 'error("early")' >a.cart
  run -1 dusk8 test a.cart --monkey 100
  run -1 dusk8 run a.cart --headless --input "$(noted replay)"
  [[ $output == "a.cart:1: early"* ]]
}

@test "a cart that turns slow is stopped" {
  write_cart a.cart 'if state.x > 3 then for _ = 1, 20000000 do end end'
  run -1 dusk8 test a.cart --monkey 1000000 --filter monkey --work-cap 30000000
  [[ $output == *"too slow"* ]]
}
