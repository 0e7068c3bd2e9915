#!/usr/bin/env bats
# The editors in a real window.
# shellcheck disable=SC2154 # window.bash sets $window and $process

bats_require_minimum_version 1.5.0
load window
load ../cli/markdown

holds() {
  eventually grep -qs -- "$1" "$2"
}

@test "the mouse paints in a resized window, and the clipboard takes the sprite elsewhere" {
  echo 'function draw() clear(7) sprite(0, 0, 0) sprite(8, 0, 1) end' >game.cart
  open_window dev game.cart
  xdotool windowsize --sync "$window" 960 640 key ctrl+2 key 2
  eventually pixel_is 830 125 F6D6BD # the first swatch
  xdotool mousemove --window "$window" 352 124 mousedown 1
  xdotool mousemove --window "$window" 456 124 mouseup 1
  holds '^222\.\.\.\.\.$' game.cart
  eventually pixel_is 8 46 997577

  xdotool key ctrl+c Next ctrl+v y
  xdotool type $'12\r'
  holds '^@1 type=12$' game.cart
  eventually pixel_is 24 46 997577
}

@test "a read-only file is reported, and gets the edit once it may" {
  echo 'function draw() end' >game.cart
  chmod a-w game.cart
  open_window dev game.cart
  xdotool key ctrl+2 3 space
  holds "not saved: game.cart: cannot write" err
  run ! grep -q sprites game.cart

  chmod u+w game.cart
  holds '^3\.' game.cart
}

@test "edits to a built-in cart, which has no files, are kept as a copy" {
  open_window dev lamplighter
  xdotool key ctrl+2 3 space
  holds "not saved: a built-in cart has no files" err
  close_window
  [ "$status" -eq 0 ]
  grep -q '^3\.\.\.\.\.\.\.$' data/dusk8/rescued/*-unsaved.cart
}

@test "a kill in the middle of editing leaves every file whole" {
  "$DUSK8" new game
  for round in 1 2 3; do
    cp game/sprites.png before.png
    open_window dev game
    xdotool key ctrl+2 "$round" f space
    xdotool key --repeat 1000 ctrl+3 space Right ctrl+4 z ctrl+2 h 3>&- &
    typist=$!
    eventually eval '! cmp -s before.png game/sprites.png && [ -f game/map.txt ]'
    kill -9 "$process"
    wait_for_exit
    kill "$typist"
    wait "$typist" || xdotool keyup ctrl keyup space keyup Right keyup z keyup h keyup 2 keyup 3 keyup 4

    run -0 "$DUSK8" run game --headless --frames 1
    [ -z "$output" ]
  done
}

@test "the launcher makes a new game, or a remix, and opens it in the studio" {
  open_window
  eventually title_is dusk8
  xdotool key --delay 100 Up z
  holds '^-- id: my-game$' my-game/main.lua
  eventually eval 'find_window && title_is "my-game - dusk8"'
  close_window

  open_window
  xdotool key --delay 100 Up Right z
  eventually eval 'find_window && title_is "8Bomb remix - dusk8"'
  grep -qx -- '-- id: my-8bomb' my-8bomb/main.lua
}

@test "the tutorial's hero, ledge and jump are made as it says" {
  "$DUSK8" new craters
  extract_files "$BATS_TEST_DIRNAME/../../docs/tutorial.md" craters 99
  cp craters/sprites.png before.png
  open_window dev craters
  xdotool key ctrl+2 Next Delete Prior Delete 2 o x space Right Right Right Down Down space n
  xdotool key ctrl+3 Next Next Next shift+Down Right l space Right Right Right space
  xdotool key ctrl+4 shift+j
  holds 'name=jump' craters/sound.txt
  holds '^\.\.03030303$' craters/map.txt
  run ! cmp -s before.png craters/sprites.png
  close_window

  sed -i 's/body.vy = -JUMP_SPEED/& playPhrase("jump")/' craters/hero.lua
  echo 'test.case("ledge", function() assert(state.cells:get(12, 68) ~= 0) end)' \
    >craters/test/ledge.lua
  "$DUSK8" test craters
}
