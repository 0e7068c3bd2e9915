#!/usr/bin/env bats

bats_require_minimum_version 1.5.0
load window

copy_released() {
  cp -r "$BATS_TEST_DIRNAME"/../released/* .
  mv data/settings.txt data/saves data/dusk8
}

@test "a released save and released settings open whole, and lose nothing when written again" {
  copy_released
  open_window keeper.cart
  logged $'4\tZoë "Z"\t-1\tfalse\t2'
  xdotool key j
  logged a
  close_window

  grep -q 'visits=5' data/dusk8/saves/keeper.save
  grep -h '^owner\|^volume\|^hints\|^key\|^recent' "$BATS_TEST_DIRNAME"/../released/data/{settings.txt,saves/*} |
    while read -r line; do
      grep -qxF "$line" data/dusk8/settings.txt data/dusk8/saves/keeper.save
    done
  [ ! -s err ]
}
