#!/usr/bin/env bats
# What commands and tests may write over, and how far a test may reach.

bats_require_minimum_version 1.5.0
load testing

setup() {
  enter_empty_folder
  # The copy finds a stand-in for the web player beside it.
  rm bin/dusk8 && cp "$DUSK8" bin/dusk8
  mkdir bin/web
  { grep generator "$BATS_TEST_DIRNAME/../../tools/web/player/page.html" && echo '{{cart}}'; } >bin/web/player.html
  mkdir work && cd work || return
  dusk8 new game >/dev/null
  write_cart other.cart
}

WRITERS=("export dig -o" "dig --headless --frames 2 --"{record,screenshot,gif,wav}
  "test other.cart --frames 1 -o ../results --"{junit,coverage})

write() {
  local words
  read -ra words <<<"$1"
  dusk8 "${words[@]}" "$2"
}

checksums() { find . -type f -exec cksum {} + | sort; }

@test "no output replaces a cart, an asset, a test, a page or notes, nor does a link let it" {
  echo '<!doctype html><title>dusk8 is fun</title>' >page.html
  echo '# To do' >notes.md
  touch empty.lua
  ln -s other.cart link.input
  ln -s game/sprites.png link.png
  before=$(checksums)
  for writer in "${WRITERS[@]}"; do
    for file in other.cart game/{main.lua,sprites.png,sound.txt,test/game.lua} page.html notes.md \
      empty.lua link.input link.png; do
      run -2 write "$writer" "$file"
      [[ $output == "$file: refusing to overwrite"* ]]
    done
  done
  [ "$(checksums)" = "$before" ]
}

@test "each output replaces its own kind, an empty file or a device, and no other kind" {
  for n in "${!WRITERS[@]}"; do
    touch "file$n"
    write "${WRITERS[n]}" "file$n"
    write "${WRITERS[n]}" /dev/null
  done
  for n in "${!WRITERS[@]}"; do
    for j in "${!WRITERS[@]}"; do
      run "-$((n == j ? 0 : 2))" write "${WRITERS[n]}" "file$j"
    done
  done
}

@test "a golden frame stays in its test's folder, and replaces no asset or other picture" {
  mkdir art game/test/frames
  cp game/sprites.png art/hero.png
  cp game/sprites.png game/test/drawing.png
  ln -s ../sprites.png game/test/game.linked.png
  ln -s ../../art game/test/art
  for name in ../sprites.png ../../art/hero.png ../new.png art/new.png absent/../../new.png linked \
    drawing.png; do
    echo "test.case('frame', function() test.golden('$name') end)" >game/test/game.lua
    before=$(checksums)
    run -1 dusk8 test game/test/game.lua --update -o ../results
    [[ $output == *refus* ]]
    [ "$(checksums)" = "$before" ]
  done
  echo "test.case('frame', function() test.golden('frames/new/a.png') end)" >game/test/game.lua
  dusk8 test game/test/game.lua --update
  dusk8 test game/test/game.lua
}

@test "a test beside a cart folder cannot replace a sheet that could pass for a frame" {
  rm game/sprites.png
  dusk8 dig --headless --frames 2 --screenshot game/sprites.png
  echo "test.case('frame', function() test.golden('game/sprites.png') end)" >other.test.lua
  run -1 dusk8 test other.cart --update
  [[ $output == *"game/sprites.png: refusing to overwrite"* ]]
}

@test "tests reach the named path's parent, or its git work tree, and no further" {
  echo 'log("ran outside") return 1' >../outside.lua
  echo '5 right' >../outside.input
  echo 'return 1' >shared.lua
  ln -s ../outside.lua link.lua
  ln -s .. up
  calls=("load('../../../outside.lua')" "load('../../link.lua')" "load('../../up/outside.lua')"
    "load('$BATS_TEST_TMPDIR/outside.lua')" "play('../../../outside.input')")
  for call in "${calls[@]}"; do
    echo "test.case('reach', function() test.load('../../shared.lua') test.$call end)" >game/test/game.lua
    for named in game game/test/game.lua; do
      run -1 dusk8 test "$named" --filter reach
      [[ $output == *"refused: it is outside"* && $output != *"ran outside"* && $output != *shared.lua* ]]
    done
    mkdir ../.git
    dusk8 test game --filter reach
    rmdir ../.git
  done
}

@test "a test file or an input file that is a link out of the tree is neither run nor written" {
  dusk8 dig --headless --frames 20 --record ../outside.input
  cp ../outside.input ../before
  echo 'test.case("outside", function() end)' >../outside.lua
  ln -s ../outside.input other.input
  ln -s ../outside.lua other.test.lua
  run -1 dusk8 test other.cart --update
  [ "$(grep -c 'refused: it is outside' <<<"$output")" = 2 ]
  cmp ../outside.input ../before
}

@test "every failure has a command that fails again and leaves the report as it is" {
  mkdir carts
  write_cart carts/smoke.cart 'if state.x > 3 then error("random") end'
  write_cart carts/drift.cart
  dusk8 carts/drift.cart --headless --frames 20 --record carts/drift.input
  write_cart carts/drift.cart 'state.x = state.x + 1'
  echo 'test.case("-wrong", function() error("case") end)' >carts/drift.test.lua
  echo 'nothing(' >carts/drift.broken.test.lua
  echo 'no such line' >carts/drift.unread.input
  echo 'error("start")' >carts/start.cart
  printf -- '--[[map\nzz\n]]\n' >carts/load.cart
  write_cart carts/slow.cart 'for i = 1, 25000 do end'
  run -1 dusk8 test carts -o "my report" --seed 3 --frames 200 --work-cap 8000000
  first=$output report=$(cd "my report" && checksums)
  mapfile -t failures < <(grep '^FAIL ' <<<"$first")
  mapfile -t messages < <(grep -A1 '^FAIL ' <<<"$first" | grep '^  ')
  mapfile -t commands < <(sed -n 's/^ *rerun: //p' <<<"$first")
  [[ ${#failures[@]} == 8 && ${#commands[@]} == 8 && $first == *"too slow"* ]]
  for n in "${!commands[@]}"; do
    run -1 eval "${commands[n]}"
    [[ $output == *"${messages[n]}"* ]]
  done
  rm -r "my report/rerun"
  [ "$(cd "my report" && checksums)" = "$report" ]
  [ ! -e build ]
}

@test "a read-only file stays, even for root" {
  dusk8 pack game -o game.cart
  dusk8 dig --headless --frames 1 --gif dig.gif
  chmod a-w game.cart dig.gif
  run -2 dusk8 pack game -o game.cart
  [ "$output" = "game.cart: cannot write: the file is read-only" ]
  run -2 dusk8 dig --headless --gif dig.gif
  [ "$output" = "dig.gif: cannot write: the file is read-only" ]
}
