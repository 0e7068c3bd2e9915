#!/usr/bin/env bats
# Cart folders: modules, PNG sheets, Tiled's CSV, links and limits.

bats_require_minimum_version 1.5.0

setup() {
  sheets=$PWD/test/inputs/sheets
  cd "$BATS_TEST_TMPDIR" || return
  mkdir game
  echo 'function draw() end' >game/main.lua
}

play() {
  run --separate-stderr "$DUSK8" run "${1:-game}" --headless --frames 1
}

# Plays the folder, and expects status $1 with a message that has $2 in it.
refused() {
  run "$DUSK8" run game --headless --frames 1
  [ "$status" -eq "$1" ]
  [[ $output == *"$2"* ]]
}

# Prints the text file $1 of the folder as unpacked.
as_text() {
  rm -rf unpacked
  "$DUSK8" unpack game -o unpacked
  cat "unpacked/$1"
}

@test "a sheet gives the same sprites however it was saved, and warns only if off the palette" {
  for sheet in "$sheets"/*.png; do
    cp "$sheet" game/sprites.png
    as_text sprites.txt 2>warnings | diff - "$sheets/expected.txt"
    if [[ $sheet == */colour-shifted.png ]]; then
      [ "$(wc -l <warnings)" -eq 1 ]
      grep -q '^game/sprites.png: .* off the palette' warnings
    else
      [ ! -s warnings ]
    fi
  done
}

@test "alpha below half is transparent" {
  convert -size 8x8 xc:none -fill '#f6d6bd7f' -draw 'color 0,0 point' \
    -fill '#c3a38a80' -draw 'color 1,0 point' PNG32:game/sprites.png
  [ "$(as_text sprites.txt | sed -n 2p)" = .1...... ]
}

@test "a sheet of a wrong size is refused from its header alone" {
  header() { printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR%b' "$1" >game/sprites.png; }
  header '\0\0\2\0\0\0\2\x08'
  refused 1 '512x520, which is 4160 sprites'
  header '\x40\0\0\0\x40\0\0\0'
  refused 1 1073741824x1073741824
  head -c 60 "$sheets/rgba.png" >game/sprites.png
  refused 1 'damaged or cut short'
  echo 'GIF89a, whatever the name says' >game/sprites.png
  refused 1 'not a PNG'
}

@test "sprites.txt gives types to the sheet's sprites, and adds others" {
  cp "$sheets/rgba.png" game/sprites.png
  { echo '@2 type=5' && head -9 "$sheets/expected.txt" | sed 's/@0/@9/'; } >game/sprites.txt
  [ "$(as_text sprites.txt | grep @ | xargs)" = '@0 @1 @2 type=5 @3 @9' ]
  echo '@4 type=1' >game/sprites.txt
  refused 1 'game/sprites.txt:1: sprite 4 has no rows, and sprites.png ends with sprite 3'
  cp "$sheets/expected.txt" game/sprites.txt
  refused 1 'game/sprites.txt:2: sprite 0 is defined twice'
}

@test "map.csv loads as Tiled or a spreadsheet saves it" {
  for csv in '-1,0,255\n-1,-1,-1\n17,-1,-1\n' '\xef\xbb\xbf-1;0;255\r\n;;\r\n17;;\r\n\r\n' \
    '"-1","0","255"\n"","",""\n"17"' '\t0\t255\n\t\t\n17\t\t\n' ' -1.0, 0.00, 255,\n-1,\n17,\n'; do
    printf %b "$csv" >game/map.csv
    [ "$(as_text map.txt | xargs)" = '..00ff .. 11' ]
  done
}

@test "map.csv may have Tiled's flips, as signed or unsigned numbers" {
  echo -2147483647,1073741825,2684354561,256 >game/map.csv
  [ "$(as_text map.txt)" = h001v001r001+100 ]
}

@test "map.csv's mistakes are named" {
  printf '1\n1,4096\n' >game/map.csv
  refused 1 "game/map.csv:2: '4096' at map cell 1,1"
  for cell in '#REF!' 1.5 -2; do
    echo "1,$cell,2" >game/map.csv
    refused 1 "'$cell' at map cell 1,0"
  done
  : >game/map.csv
  refused 1 'game/map.csv: the file is empty'
  printf '1,1\n\t\n2,2\n' >game/map.csv
  refused 1 'game/map.csv:2: a blank line'
  echo 01 >game/map.txt
  refused 1 'the map is defined twice'
}

@test "paths may have spaces and accents, and modules any line ends" {
  mkdir -p 'mon jeu é/les bêtes'
  printf '\xef\xbb\xbflog(require "les bêtes.chauve souris")\r\n' >'mon jeu é/main.lua'
  printf '\xef\xbb\xbfreturn #[[a\r\nb]]' >'mon jeu é/les bêtes/chauve souris.lua'
  "$DUSK8" pack 'mon jeu é/' -o 'à moi.cart'
  for cart in 'mon jeu é' 'à moi.cart'; do
    play "$cart"
    [ "$output" = 3 ]
  done
}

@test "a legacy encoding and a capitalised asset draw warnings" {
  printf 'x = "é"\nreturn "\xe9"' >game/latin.lua
  cp "$sheets/rgba.png" game/Sprites.PNG
  refused 0 'game/latin.lua:2: this line is not UTF-8'
  refused 0 'game/Sprites.PNG: rename it to sprites.png'
}

@test "tests and hidden files are not part of the cart" {
  mkdir -p game/test game/.stubs game/lib/test
  touch game/{test/a,.stubs/b,.c,d.test,lib/test/kept}.lua game/notes.md
  ln -s nowhere 'game/.#main.lua'
  "$DUSK8" pack game -o game.cart
  [ "$(grep module game.cart)" = '--[[module lib/test/kept.lua' ]
}

@test "a link is followed only to a file inside the folder" {
  mkdir game-other
  echo 'log "outside"' >game-other/x.lua
  for name in x.lua map.txt sprites.png; do
    ln -s ../game-other/x.lua "game/$name"
    refused 1 "game/$name: refused: it is a symbolic link to outside"
    rm "game/$name"
  done
  echo 'require "lib.x"' >game/main.lua
  ln -s ../game-other game/lib
  ln -s . game/loop
  refused 1 'game/lib: left out: it is a symbolic link'
  [[ $output != *$'\n'outside* ]]

  echo 'log "inside"' >game/real.lua
  echo 'require "alias"' >game/main.lua
  ln -s real.lua game/alias.lua
  ln -s game shortcut
  play shortcut
  [ "$output" = inside ]
}

@test "a .cart file reads nothing beside it" {
  echo 'log(pcall(require, "x"), getTile(0, 0))' >game/one.cart
  echo 'return 1' >game/x.lua
  echo 01 >game/map.txt
  play game/one.cart
  [[ $output == false?nil ]]
}

@test "a folder needs main.lua, ordinary files, and at most 8 MiB of them" {
  mkfifo game/pipe.lua
  refused 1 'game/pipe.lua: not an ordinary file'
  rm game/pipe.lua
  head -c 5000000 /dev/zero | tr '\0' - | tee game/a.lua >game/b.lua
  refused 1 'the limit is 8 MiB'
  rm game/main.lua
  refused 2 'game/main.lua: cannot open'
}
