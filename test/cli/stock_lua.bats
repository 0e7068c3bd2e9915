#!/usr/bin/env bats
# Our Lua against the system's. STOCK_LUA_SEEDS="FIRST LAST" tries other programs.

@test "generated programs log what they do in stock Lua" {
  read -r first last <<<"${STOCK_LUA_SEEDS:-1 400}"
  cart=$BATS_TEST_TMPDIR/programs.cart
  for ((seed = first; seed <= last; seed += 50)); do
    lua5.4 test/stock_lua/generate.lua "$seed" $((seed + 49)) >"$cart"
    lua5.4 -e 'log = print' "$cart" >"$cart.stock"
    "$DUSK8" run "$cart" --headless --frames 1 >"$cart.ours"
    diff -U0 -F '^-- ' "$cart.stock" "$cart.ours"
    (($(wc -l <"$cart.ours") > 2000))
  done
}
