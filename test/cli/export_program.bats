#!/usr/bin/env bats
# dusk8 export --for linux, with this dusk8 as the player. test/windows/ has the rest.

bats_require_minimum_version 1.5.0
load testing

setup() {
  enter_empty_folder
  rm bin/dusk8 && cp "$DUSK8" bin/dusk8
  write_cart "my game.cart" 'if input.a then error("pressed") end'
}

@test "the program is the game, wherever it goes, and takes the options of run" {
  dusk8 export mushroom --for linux -o game
  mkdir "far é" && mv game "far é/-renamed" && rm -r bin
  [ "$("far é/-renamed" --headless --frames 30 --hash)" = "$("$DUSK8" mushroom --headless --frames 30 --hash)" ]
  run -2 "far é/-renamed" test .
  [[ $output == *"unexpected argument test"* ]]
}

@test "its errors name the author's file, and a damaged one says so" {
  dusk8 export "my game.cart" --for linux -o game
  echo '2 a' >press.input
  run -1 ./game --headless --input press.input
  [[ $output == "my game.cart:4: pressed"* ]]
  cp game edited && sed -i 's/error("pressed")/error("PRESSED")/' edited
  truncate -s -10 game
  for program in ./game ./edited; do
    run -2 "$program" --headless
    [[ $output == *"damaged"* ]]
  done
}

@test "it replaces only an earlier game, and the same cart gives the same bytes" {
  dusk8 export dig --for linux -o game
  dusk8 export "my game.cart" --for linux -o game
  dusk8 export "my game.cart" --for linux -o again
  cmp game again
  cp bin/dusk8 "$BASH" .
  for file in dusk8 bash "my game.cart"; do
    run -2 dusk8 export dig --for linux -o "$file"
    [[ $output == "$file: refusing to overwrite"* ]]
  done
}

@test "an index past the end of an icon's palette is black" {
  convert -size 8x1 xc:black -fill '#f6d6bd' -draw 'point 0,0 point 2,0' \
    -fill '#c3a38a' -draw 'point 1,0 point 3,0' -sample '8x8!' PNG32:black.png
  dusk8 export dig --for linux -o right --icon black.png
  dusk8 export dig --for linux -o game --icon "$BATS_TEST_DIRNAME/../inputs/index-past-palette.png"
  cmp game right
}

@test "a wrong system, icon or player is named, and nothing is written" {
  refused() {
    run "-$1" dusk8 export dig "${@:3}"
    [[ $output == *"$2"* && ! -e game && ! -e GAME.EXE ]]
  }
  refused 2 "--for is web, windows or linux, not 'mac'" --for mac -o game
  refused 2 "make windows" -o GAME.EXE
  convert -size 4x3 xc:red wide.png
  refused 1 "wide.png: an icon is square, but this is 4x3" --for linux -o game --icon wide.png
  refused 1 "an icon is a PNG" --for linux -o game --icon "my game.cart"
  mkdir bin/windows
  echo MZ >bin/windows/dusk8.exe
  refused 2 "is not the player of dusk8" -o GAME.EXE
  cat bin/dusk8 >>bin/windows/dusk8.exe
  refused 2 "this player is damaged" -o GAME.EXE
}
