#!/usr/bin/env bats
# dusk8 pack, unpack and import.

setup() {
  inputs=$PWD/test/inputs
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p game/lib
  cat >game/main.lua <<'LUA'
-- title: Brackets
local brackets = require "lib.brackets"
log(brackets.text)
playPhrase(0)
function update(_, input)
  if input.a then brackets.fail() end
end
function draw() map() end
LUA
  cat >game/lib/brackets.lua <<'LUA'
local t = { 1 }
local text = t[t[1]] .. [==[ ]] ]=]
--[[map
]==]
return { text = text, fail = function() error("oops") end }
LUA
  cp "$inputs/sheets/indexed.png" game/sprites.png
  printf '0,1\n2,3\n' >game/map.csv
  printf '# [[a tune]]\nphrase 0\nC4 E4\n' >game/sound.txt
}

# Runs dusk8 with the arguments after $1 and $2, and expects that status and that text.
refused() {
  run "$DUSK8" "${@:3}"
  [ "$status" -eq "$1" ]
  [[ $output == *"$2"* ]]
}

outcome() {
  "$DUSK8" run "$@" --headless --hash --frames 20 2>&1 || echo "status $?"
}

@test "a packed cart is valid Lua and behaves as its folder, errors included" {
  "$DUSK8" pack game -o game.cart
  lua5.4 -e 'assert(loadfile("game.cart"))'
  [ "$(outcome game.cart)" = "$(outcome game)" ]
  echo '3 a' >fail.input
  [ "$(outcome game.cart --input fail.input)" = "$(outcome game --input fail.input)" ]
  [[ $(outcome game.cart --input fail.input) == *'lib/brackets.lua:5: oops'*'main.lua:6'* ]]
}

@test "packing what unpack wrote gives the same bytes, comments included" {
  "$DUSK8" pack game -o first.cart
  "$DUSK8" unpack first.cart -o new/folder
  "$DUSK8" pack new/folder -o second.cart
  cmp first.cart second.cart
  for file in main.lua lib/brackets.lua sound.txt; do cmp "game/$file" "new/folder/$file"; done
}

@test "unpacking a hand-written cart keeps its line numbers" {
  printf -- '--[[map\n01\n]]\nerror(getTile(0, 0).number .. "!")\n--[[sprites\n' >hand.cart
  cat "$inputs/sheets/expected.txt" - <<<']]' >>hand.cart
  "$DUSK8" unpack hand.cart -o hand
  refused 1 'hand.cart:4: 1!' run hand.cart --headless
  refused 1 'main.lua:4: 1!' run hand --headless
}

@test "pack overwrites only its own unedited file" {
  "$DUSK8" pack game -o game.cart
  echo '-- changed' >>game/main.lua
  "$DUSK8" pack game -o game.cart
  grep -q changed game.cart
  sed 's/oops/ouch/' game.cart >edited.cart
  cat game.cart - <<<'x = 1' >extended.cart
  for file in edited.cart extended.cart game/main.lua game/sprites.png; do
    cp "$file" before
    refused 2 "$file: refusing to overwrite" pack game -o "$file"
    cmp "$file" before
  done
  refused 2 'over the input' pack game.cart -o ./game.cart
  refused 2 'is a folder' pack game -o game/lib
  refused 2 'missing -o' pack game
}

@test "pack does not write over a part of the folder, even an empty one" {
  touch game/empty.lua game/sprites.txt
  for file in game/empty.lua game/sprites.txt; do
    refused 2 refusing pack game -o "$file"
    [ ! -s "$file" ]
  done
}

@test "a syntax error in any module stops pack" {
  printf '\nx = = 1\n' >game/unused.lua
  refused 1 'unused.lua:2:' pack game -o game.cart
  [ ! -e game.cart ]
}

@test "a write that runs out of room leaves the old file whole" {
  "$DUSK8" pack game -o game.cart
  cp game.cart before
  seq -f '-- %g' 2000 >>game/main.lua
  # shellcheck disable=SC2317 # run calls it
  cramped() (trap '' XFSZ && ulimit -f 2 && "$DUSK8" pack game -o game.cart)
  run cramped
  [ "$status" -eq 2 ]
  cmp game.cart before
  [ "$(echo game.cart*)" = game.cart ]
}

@test "unpack refuses a module outside the folder, and a folder with files" {
  printf -- '--[[module ../x.lua\nreturn 1\n]]\n' >escape.cart
  refused 1 "escape.cart:1: a module cannot be named '../x.lua'" unpack escape.cart -o out
  [ ! -e x.lua ]
  [ ! -e out ]
  "$DUSK8" pack game -o game.cart
  mkdir full empty && touch full/.hidden
  refused 2 'has files in it' unpack game.cart -o full
  refused 2 'game.cart: cannot create the folder' unpack game.cart -o game.cart
  refused 2 'missing -o' unpack game.cart -o ''
  "$DUSK8" unpack game.cart -o empty
}

@test "import turns a cassette's files into a cart that runs" {
  "$DUSK8" import "$inputs/script8" -o cart
  [ "$(grep @ cart/sprites.txt | xargs)" = '@0 @1 type=2 @17 type=1 @127' ]
  [ "$(sed -n 3p cart/sprites.txt)" = 1.....5. ]
  [ "$(sed -n 15p cart/map.txt)" = ......01..........11 ]
  [[ $(sed -n 64p cart/map.txt) =~ ^\.{254}7f$ ]]
  diff - <(grep . cart/sound.txt | tr -d '|' | xargs -L1) <<'SOUND'
phrase 0 tempo=0 synth=pulse
C4 . E4 . G4 . C5 . . . . . . . . .
phrase 1 tempo=3 synth=triangle
A#3 - - . . . . . F3:5 . . . . . . D#5:3
phrase 2 tempo=4 synth=noise
C2 . . . C2:3 . . . C2 . . . C2:3 . . .
chain 0 tempo=2
0 . . 2
0 . 1 2
chain 1 tempo=3
. 1 . .
song 0 tempo=3
0 1
SOUND
  "$DUSK8" test cart
  refused 2 'has files in it' import "$inputs/script8" -o cart
}

@test "import ends each chain at its last note, as SCRIPT-8 does" {
  mkdir cassette
  echo '{"0": ["0c17", "5c-17"], "1": [], "2": ["9c17"]}' >cassette/phrases.json
  echo '{"0": {"0": {"0": 0}}, "1": {"0": {"0": 0}, "1": {"0": 0, "2": 2}, "2": {"0": 1}}}' \
    >cassette/chains.json
  "$DUSK8" import cassette -o cart
  diff - <(sed -n '/^chain/,$p' cart/sound.txt | grep . | xargs -L1) <<'SOUND'
chain 0 tempo=0 steps=6
0 . . .
chain 1 tempo=0 last=10
0 . . .
0 . 2 .
SOUND
}

@test "import leaves out a phrase that has no number, and says what it wrote" {
  mkdir cassette
  echo '{"": ["0c17"], "3": ["0d17"]}' >cassette/phrases.json
  echo '[[1, null, 2]]' >cassette/map.json
  "$DUSK8" import cassette -o cart >said 2>warned
  grep -qx 'wrote cart: 0 sprites, 2 map tiles, 1 phrase, 0 chains and 0 songs' said
  grep -q '^cassette/phrases.json: the phrase under the key "" is left out' warned
  [ "$(grep -o '^phrase [0-9]*' cart/sound.txt)" = 'phrase 3' ]
}

@test "import takes whichever files there are, and names what is wrong with them" {
  mkdir cassette
  refused 2 'nothing to import' import cassette -o out
  refused 2 'no such folder' import absent -o out
  bad() {
    printf %b "$2" >"cassette/$1"
    refused 1 "cassette/$1$3" import cassette -o out
    rm "cassette/$1"
  }
  bad songs.json '{\n"0": }' ':2: not valid JSON'
  bad songs.json '{"8": {}}' ': songs are numbered from 0 to 7'
  bad songs.json '[0,0,0,0,0,0,0,0,0]' ': expected up to 8 numbered songs'
  bad chains.json '{"3": {"0": {"1": 64}}}' ': chain 3: a phrase is a number from 0 to 63, not 64'
  bad phrases.json '{"1": ["16c27"]}' ': phrase 1: a note is'
  bad phrases.json '{"1": ["0c47"]}' ': phrase 1: a note is'
  bad phrases.json '{"1": {"tempo": 1.5}}' ': phrase 1: a tempo is'
  bad sprites.json '{"2": ["0"]}' ': sprite 2: a sprite is a list of 8 rows'
  bad map.json '[[], [null, "x"]]' ': row 1: a tile is'
  [ ! -e out ]
  printf '\xef\xbb\xbf[[1]]\r\n' >cassette/map.json
  "$DUSK8" import cassette -o out
  [ "$(echo out/*)" = 'out/main.lua out/map.txt' ]
  "$DUSK8" run out --headless --frames 2
}

@test "a one-file cart's errors name that file, once it is packed too" {
  mkdir private
  printf 'function draw()\n  error("late")\nend\n' >"private/my game.cart"
  "$DUSK8" pack "private/my game.cart" -o first.cart
  "$DUSK8" pack first.cart -o second.cart
  cmp first.cart second.cart
  [[ $(outcome second.cart) == $'my game.cart:2: late\n  my game.cart:2: in draw'* ]]
  [[ $(<second.cart) != *private* ]]
}

@test "unpack, import and new leave nothing on a full disk" {
  seq -f '-- %g' 2000 >>game/main.lua
  cramped() (ulimit -f 1 && "$DUSK8" "$@")
  mkdir empty
  for command in "unpack game -o" "import $inputs/script8 -o" new; do
    read -ra words <<<"$command"
    for folder in new/folder empty; do
      run cramped "${words[@]}" "$folder"
      [[ $status == 2 && $output == *"cannot write"* ]]
      [[ ! -e new && -d empty && -z $(ls -A empty) ]]
    done
  done
  "$DUSK8" unpack game -o new/folder
}
