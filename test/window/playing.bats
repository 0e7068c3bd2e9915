#!/usr/bin/env bats
# shellcheck disable=SC2154

bats_require_minimum_version 1.5.0
load window

count() {
  grep -cx -- "$1" out || true
}

@test "each key reaches the cart, and a tap is one press" {
  open_window echo.cart
  eventually title_is "echo - dusk8"
  xdotool key --delay 0 Left Right Up Down z x Return
  logged startReleased
  for name in left right up down a b start; do
    [ "$(count ${name}Pressed)" = 1 ]
  done
}

@test "losing the focus releases a held key" {
  open_window echo.cart
  xdotool keydown Left
  logged leftPressed
  xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')"
  run eventually grep -qx leftReleased out
  xdotool keyup Left
  [ "$status" = 0 ]
}

# 52 and 53 are the keys that a US layout calls Z and X.
@test "AZERTY and Dvorak work by label and by place" {
  for layout in fr "us -variant dvorak"; do
    # shellcheck disable=SC2086
    setxkbmap $layout
    open_window echo.cart
    xdotool key 52 53
    logged bReleased
    xdotool key z Return
    logged startReleased
    close_window
    setxkbmap us -variant ""
    [ "$(count aPressed)" = 2 ]
  done
}

# 94 is Neo's key for its fourth layer, on which 39, the letter i, is the left arrow.
@test "the arrows on a layer of the Neo layout are arrows" {
  setxkbmap de -variant neo
  open_window echo.cart
  xdotool keydown 94 key 39 keyup 94 key Return
  run eventually grep -qx startReleased out
  setxkbmap us -variant ""
  [ "$(count leftPressed)" = 1 ]
}

@test "a cart with the keyboard gets keys by place, text by layout, and the wheel" {
  cat >typist.cart <<'CART'
-- keyboard: yes
function update(_, input)
  for key in pairs(input.keysPressed) do log("key " .. key) end
  if input.text ~= "" then log("text " .. input.text) end
  if input.wheel ~= 0 then log("wheel " .. input.wheel) end
  if input.aPressed then log("button") end
end
function draw() log("drawn") draw = nil end
CART
  setxkbmap fr
  open_window typist.cart --record run.input
  logged drawn
  xdotool key --delay 80 25 11 mousemove --window "$window" 50 50 click 5
  run eventually grep -qx "wheel 1" out
  setxkbmap us -variant ""
  close_window
  [ "$(sort out | xargs)" = "drawn key 2 key w text z text é wheel 1" ]
  [ "$("$DUSK8" typist.cart --headless --input run.input)" = "$(cat out)" ]
}

@test "any window size has square, even pixels, and a mouse that lines up" {
  "$DUSK8" run echo.cart --headless --frames 1 --screenshot frame.png
  open_window echo.cart
  for shape in "700 420 3" "301 555 2" "130 128 1"; do
    read -r width height scale <<<"$shape"
    left=$(((width - 128 * scale) / 2)) top=$(((height - 128 * scale) / 2))
    convert -size "${width}x$height" xc:black \( frame.png -sample "${scale}00%" \) \
      -geometry "+$left+$top" -composite expected.png
    xdotool windowsize --sync "$window" "$width" "$height"
    eventually shows expected.png
    xdotool mousemove --window "$window" $((left + 100 * scale)) $((top + scale * (scale + 1) - 1)) \
      click 1
    logged "mouseLeftPressed 100,$scale"
  done
}

@test "a window is never faster than 60 updates a second, sleeps between them, and needs no sound" {
  echo "function draw() clear(random(7)) end" >flicker.cart
  TIMEFORMAT='%R %U %S'
  read -r real user system < <({ time SDL_AUDIODRIVER=none "$DUSK8" flicker.cart --frames 121 \
    --record run.input; } 2>&1)
  grep -q "^121" run.input
  awk "BEGIN { exit !($real >= 2 && $user + $system < $real * 0.75) }"
}

@test "a suspended window does not catch up" {
  open_window walker.cart
  logged 5
  kill -STOP "$process"
  eventually grep -q '^State:.T' "/proc/$process/status"
  before=$(wc -l <out)
  sleep 1
  start=$EPOCHREALTIME
  kill -CONT "$process"
  logged $((before + 40))
  awk "BEGIN { exit !($EPOCHREALTIME - $start > 0.5) }"
}

@test "the sound device gets the cart's sound" {
  printf '%s\n' 'playPhrase(0) function draw() end' '--[[sound' 'phrase 0' 'C4 - - -' ']]' >tone.cart
  SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw "$DUSK8" tone.cart --frames 30
  [ "$(tr -d '\0' <sound.raw | wc -c)" -gt 2000 ]
}

@test "without a display, the message names --headless" {
  run -2 env -u DISPLAY -u WAYLAND_DISPLAY XDG_RUNTIME_DIR="$PWD" "$DUSK8" echo.cart
  [[ $output == *--headless* ]]
}

frame_ran_twice() {
  [ -n "$(cut -d' ' -f1 out | sort | uniq -d)" ]
}

rewind_until_it_shows() {
  xdotool keydown r sleep 0.15 keyup r
  frame_ran_twice
}

@test "a recording made across a rewind replays the frame that the window showed" {
  open_window walker.cart --record run.input
  xdotool keydown Right
  eventually grep -q right out
  logged "[4-9]0 right"
  xdotool keyup Right
  eventually rewind_until_it_shows
  xdotool key F6 F7 F8
  eventually grep -q walker-1.input err
  logged "$(($(wc -l <out) + 2))" # a new frame, so it is not closed in mid-rewind
  close_window
  [ "$status" = 0 ]
  [ "$(head -c 6 walker-1.gif)" = GIF89a ]
  # The last line logged for each frame is the final timeline's.
  awk '{ line[$1] = $0; last = $1 } END { for (i = 1; i <= last; i++) print line[i] }' out >final
  run -0 "$DUSK8" run walker.cart --headless --input run.input
  [ "$output" = "$(cat final)" ]
  run -0 --separate-stderr "$DUSK8" run walker.cart --headless --input walker-1.input
  [ -z "$stderr" ]
}

@test "an input file gives the same frames and hash as it does headless" {
  printf 'seed 3\n2 right\n9\n' >run.input
  options=(--input run.input --frames 20 --hash)
  expected=$("$DUSK8" run walker.cart --headless "${options[@]}" --screenshot headless.png)
  run -0 --separate-stderr "$DUSK8" walker.cart "${options[@]}" --screenshot window.png
  [ "$output" = "$expected" ]
  cmp headless.png window.png
}

@test "an error shows in the window, is reported once, can be rewound, and sets the exit status" {
  open_window echo.cart
  logged "frame 10"
  xdotool key space
  eventually pixel_is 2 2 816271
  xdotool keydown r
  eventually pixel_is 2 2 F6D6BD
  xdotool keyup r key Return
  logged startPressed
  close_window
  [ "$status" = 1 ]
  [ "$(grep -c "echo.cart:27: select was pressed" err)" = 1 ]
}

@test "a save is in the data folder, and only live play sees it" {
  open_window echo.cart
  xdotool key x
  logged bPressed
  close_window
  [ -f data/dusk8/saves/echo.save ]
  echo 1 >idle.input
  [ "$("$DUSK8" echo.cart --frames 1 --record run.input)" = "save 7" ]
  [ "$("$DUSK8" echo.cart --frames 1 --headless)" = "save nil" ]
  [ "$("$DUSK8" echo.cart --frames 1 --input idle.input)" = "save nil" ]
  [ "$("$DUSK8" echo.cart --headless --input run.input)" = "save 7" ]
}

@test "the launcher plays a cart from the folder, and the menu quits" {
  open_window
  eventually title_is dusk8
  xdotool key --delay 100 Down z
  eventually title_is "echo - dusk8"
  xdotool key Escape
  eventually pixel_is 2 2 997577
  xdotool key --delay 100 Up Return
  eventually test ! -e "/proc/$process/fd/1"
  wait_for_exit
  [ "$status" = 0 ]
  grep -qx "recent $(pwd -P)/echo.cart" data/dusk8/settings.txt
}

@test "closing the terminal ends the run in good order, with its recording" {
  printf 'function update() log("playing") end\n' >chatty.cart
  open_window chatty.cart --record run.input
  logged playing
  kill -HUP "$process"
  wait_for_exit
  [ "$status" -eq 0 ]
  "$DUSK8" chatty.cart --headless --input run.input
}
