#!/usr/bin/env bats
# Larger and padded sheets, images, palettes, and files that go unused.

bats_require_minimum_version 1.5.0

setup() {
  inputs=$PWD/test/inputs
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p game/images
  echo 'function draw() end' >game/main.lua
}

play() {
  run --separate-stderr "$DUSK8" run "${1:-game}" --headless --frames 1 --screenshot shot.png
}

# Paints the image $2, of size $1, with each further "COLOUR X,Y".
paint() {
  local size=$1 file=$2 dots=()
  for dot in "${@:3}"; do dots+=(-fill "${dot% *}" -draw "color ${dot#* } point"); done
  convert -size "$size" xc:none "${dots[@]}" "PNG32:$file"
}

colour_at() {
  convert "$1" -format "%[hex:p{$2}]" info: | cut -c1-6
}

@test "an index past the end of a PNG's palette is black on every run" {
  cp "$inputs/index-past-palette.png" game/sprites.png
  for filler in 1 85 170; do
    MALLOC_PERTURB_=$filler "$DUSK8" unpack game -o "out$filler" 2>warning
    grep -q 'the first is #000000' warning
    cmp out1/sprites.txt "out$filler/sprites.txt"
  done
  grep -q 7 out1/sprites.txt
}

@test "a sheet holds 4,096 sprites, and its blocks keep their shape when packed" {
  paint 512x512 game/sprites.png '#c3a38a 511,511' '#997577 496,496'
  echo 'sprite(0, 0, 4030, { columns = 2, rows = 2 }) log(getPixel(0, 0), getPixel(15, 15))' >game/main.lua
  "$DUSK8" pack game -o game.cart
  grep -qx 'sheet columns=64' game.cart
  for cart in game game.cart; do
    play $cart
    [ "$output" = $'2\t1' ]
    [ -z "$stderr" ]
  done
}

@test "odd sides are filled out with a warning, and a sheet line describes padding" {
  convert -size 19x10 xc:'#ff00ff' -fill '#c3a38a' -draw 'color 10,1 point' game/sprites.png
  play
  [ "$status" -eq 0 ]
  [[ $stderr == *"19x10"*"sheet margin=1 spacing=1"* ]]
  echo 'sheet margin=1 spacing=1 transparent=#ff00ff # from the shop' >game/sprites.txt
  run -0 "$DUSK8" unpack game -o out
  [ -z "$output" ]
  [ "$(head -4 out/sprites.txt | xargs)" = 'sheet columns=2 @1 1....... ........' ]
}

@test "an image is a grid, and a bad one is an error only when it is asked for" {
  paint 3x200 game/images/level.png '#f6d6bd 2,199'
  echo 'not a picture' >game/images/broken.png
  printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x08\0\0\0\x08\0' >game/images/huge.png
  echo 'return 5' >game/images/list.lua
  echo 'local g = Grid.image("level") log(g.width, g.height, g:get(0, 0), g:get(2, 199), (require "images.list"))' >game/main.lua
  play
  [ "$output" = $'3\t200\t0\t8\t5' ]
  [[ $stderr == *"broken.png: this is not a PNG"*"huge.png: too large"* ]]
  echo 'Grid.image("broken")' >game/main.lua
  play
  [[ $status == 1 && $stderr == *"main.lua:1: Grid.image: game/images/broken.png: this is not"* ]]
  echo 'Grid.image("levle")' >game/main.lua
  play
  [[ $stderr == *"no image 'levle': the cart has 'level'"* ]]
}

@test "pictures that a cart never asks for do not change its digest" {
  "$DUSK8" run game --headless --frames 1 --record before.input
  paint 8x8 game/images/cover.png '#f6d6bd 0,0'
  mkdir game/maps && echo 01 >game/maps/old.txt
  "$DUSK8" run game --headless --frames 1 --record after.input
  cmp before.input after.input
}

@test "a cart's palette is in its PNGs, GIFs and golden frames, and its sheet is matched to it" {
  printf '\xef\xbb\xbf102030\r\n#FF0000\r\n00ff00\r\n' >game/three.hex
  paint 8x8 game/sprites.png '#00ff00 0,0'
  printf -- '-- palette: three.hex\nfunction draw() clear(1) sprite(0, 0, 0) setPixel(1, 0, 7) end' >game/main.lua
  "$DUSK8" pack game -o game.cart
  for cart in game game.cart; do
    run -0 "$DUSK8" run $cart --headless --frames 2 --screenshot shot.png --gif film.gif
    [ -z "$output" ]
    for picture in shot.png 'film.gif[0]'; do
      [ "$(for at in 0,0 1,0 2,0; do colour_at "$picture" $at; done | xargs)" = '00FF00 00FF00 FF0000' ]
    done
  done

  mkdir game/test
  echo 'test.case("looks", function() test.step(1) test.golden("first") end)' >game/test/looks.lua
  "$DUSK8" test game --update
  "$DUSK8" test game
  [ "$(colour_at game/test/*.png 2,0)" = FF0000 ]

  seq 100000 100008 >game/three.hex
  play
  [[ $status == 1 && $stderr == *"three.hex:9: a palette has at most 8"* ]]
  rm game/three.hex
  play
  [[ $status == 0 && $stderr == *"three.hex, which the cart does not have"* ]]
}

@test "a palette in another format, and a name with two endings, are not passed over in silence" {
  printf -- '-- palette: sweet.gpl\nfunction draw() end\n' >game/main.lua
  touch game/sprites.png.png
  play
  [[ $status == 0 && $stderr == *"main.lua:1: the palette is left out"*"png.png: left out: it has two endings"* ]]
}

@test "a folder that is named like a module is no module, and a misnamed main.lua is pointed out" {
  echo 'function draw() end' >game/main.lua
  mkdir game/bump.lua
  play
  [[ $status == 0 && -z $stderr ]]
  mv game/main.lua game/Main.lua.txt
  play
  [[ $status == 2 && $stderr == *"Main.lua.txt: rename it to main.lua"* ]]
}

@test "a file that looks like an asset says what to export" {
  touch game/{map.ldtk,sprites.aseprite,level1.tmx,images/hero.PNG,notes.txt,cover.png}
  play
  [ "$status" -eq 0 ]
  [ "$(wc -l <<<"$stderr")" -eq 4 ]
  [[ $stderr == *hero.PNG*"lower case"*level1.tmx*maps/*map.ldtk*map.tmx*sprites.aseprite*sprites.png* ]]
}
