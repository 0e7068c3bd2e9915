#!/usr/bin/env bats
# The carts that make packs and builds into the command.

setup() {
  top=$PWD
  build=$(dirname "$DUSK8")
  cd "$BATS_TEST_TMPDIR" || return
}

@test "each game and example is built in, and each game is packed just as pack would do it" {
  for cart in "$top"/carts/* "$top"/carts/examples/*; do
    [[ $cart == *.cart || -f $cart/main.lua ]] || continue
    name=$(basename "$cart" .cart)
    "$DUSK8" pack "$cart" -o source.cart
    "$DUSK8" pack "$name" -o builtin.cart
    cmp source.cart builtin.cart
    [[ $cart == "$top"/carts/examples/* ]] || cmp source.cart "$build/carts/$name.cart"
  done
  [ -f builtin.cart ]
}

@test "a system cart cannot be run by name" {
  for cart in "$top"/carts/system/*; do
    run "$DUSK8" run "$(basename "$cart" .cart)" --headless
    [ "$status" -eq 2 ]
  done
}

@test "the packer rewrites only what changed, and gives system rights only to carts/system" {
  mkdir -p carts/{system/menu,systems,examples/system} packed
  for cart in system/menu systems examples/system; do echo 'x = "??/"' >"carts/$cart/main.lua"; done
  touch carts/system/ui.lua
  pack() { "$build/packer/packer" packed table.inc carts/{systems,examples/system,system/menu}; }
  pack
  [ "$(grep -o ' [01]},' table.inc | xargs)" = '0}, 0}, 1},' ]
  [ "$(echo packed/*)" = packed/systems.cart ]
  touch -d 2001-01-01 table.inc packed/systems.cart reference
  pack
  [ -z "$(find table.inc packed/* -newer reference)" ]
  touch carts/examples/system/added.lua
  pack
  [ "$(find table.inc packed/* -newer reference)" = table.inc ]
}
