#!/usr/bin/env bats
# dusk8 new.

bats_require_minimum_version 1.5.0

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

header() { sed -n "s/^-- $1: //p" "$2/main.lua"; }

@test "a new cart passes its tests without a warning, and has art, sound and settings" {
  "$DUSK8" new game
  run -0 --separate-stderr "$DUSK8" test game
  [[ $output == *"game.lua: a caught star scores"* && -z $stderr ]]
  "$DUSK8" pack game -o game.cart
  grep -q '^--\[\[sprites' game.cart
  grep -q '^--\[\[sound' game.cart
  "$DUSK8" help --format luals | cmp - game/.dusk8/api.lua
  "$DUSK8" help --format luarc | cmp - game/.luarc.json
  "$DUSK8" help --format luacheck | cmp - game/.luacheckrc
  [ "$(head -1 game/palette.gpl)" = "GIMP Palette" ]
  colours=$(awk '/colour/ { printf "%02x%02x%02x ", $1, $2, $3 }' game/palette.gpl)
  [ "$colours" = "f6d6bd c3a38a 997577 816271 4e495f 20394f 0f2a3f 08141e " ]
}

@test "any name gives a title and an id of its own, and a cart that can save" {
  names=("Rock & Roll" "Ada's \"game\"" "café" "cafè" "雪" '[[%s]] x' $'two\nlines' $'\xff' "!"
    "$(printf 'long %.0s' {1..40})name")
  for name in "${names[@]}"; do
    "$DUSK8" new "$name"
    "$DUSK8" test "$name" --filter saved
    header id "$name" >>ids
  done
  [ "$(sort -u ids | wc -l)" -eq "${#names[@]}" ]
  [ "$(head -2 ids)" = $'rock-roll\nadas-game' ]
  [ "$(header title "${names[1]}")" = "${names[1]}" ]
  [ "$(header title café)" = café ]
}

@test "the printed cd command leads to the cart" {
  for name in "Ada's \$game" -dashed; do
    run -0 "$DUSK8" new -- "$name"
    (eval "$(grep '^  cd ' <<<"$output")" && [ -f main.lua ])
  done
}

@test "a path is named after its last folder, which may exist if it is empty" {
  "$DUSK8" new games/snake/
  [ "$(header title games/snake)" = snake ]
  mkdir here
  env -C here "$DUSK8" new .
  [ "$(header id here)" = here ]
}

@test "a folder with files, a file and a .cart name are refused, and nothing changes" {
  mkdir -p top/full
  cd top
  echo mine | tee full/.notes >file
  for name in full file "" game.cart; do
    run -2 "$DUSK8" new "$name"
    [ "$(find . -mindepth 1 | sort | xargs)" = "./file ./full ./full/.notes" ]
  done
  run -2 "$DUSK8" new full/missing/..
  [[ $output == *"has files"* && ! -e full/main.lua && $(<file) == mine ]]
}

@test "a new cart takes a map from Tiled, and warns of an export with several layers" {
  "$DUSK8" new game
  printf -- '-1,2\r\n3,3\r\n' | tee game/map.csv >"game/map_Tile Layer 2.csv"
  echo 'log(getTile(0, 0), getTile(1, 0).number)' >>game/main.lua
  run -0 --separate-stderr "$DUSK8" run game --headless --frames 1
  [[ $output == $'nil\t2' && $stderr == *"Layer 2.csv: left out"*"save the map itself as map.tmx"* ]]
}
