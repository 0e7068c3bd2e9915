#!/usr/bin/env bats
# dusk8 dev in a real window, while its cart is edited.
# shellcheck disable=SC2154 # window.bash sets $window

bats_require_minimum_version 1.5.0
load window

PALETTE=(F6D6BD C3A38A 997577 816271 4E495F 20394F 0F2A3F 08141E)
ERROR_RED=FF6B6B

# The window is 1152 by 768, and the game is at 8,46, four times its size.
game_pixel_is() {
  eventually pixel_is $((8 + 4 * $1)) $((46 + 4 * $2)) "${PALETTE[$3]}"
}

shows_error() {
  import -silent -window "$window" -crop 2x500+1130+170 -depth 8 txt:- | grep -q "#$ERROR_RED"
}

shows_no_error() {
  ! shows_error
}

edit_in_place() {
  local text
  text=$(sed "$1" "$2")
  printf '%s\n' "$text" >"$2"
}

edit_by_rename() {
  sed "$1" "$2" >"$2.new"
  mv "$2" "$2~"
  mv "$2.new" "$2"
}

reported() {
  eventually grep -q -- "$1" err
}

develop_tuned() {
  open_window dev "$1"
  logged "dim 1 after 0"
  xdotool key z
  logged "dim 1 after 1"
}

@test "a method, a constant and a sprite change in the running game" {
  develop_tuned tuned.cart
  edit_in_place 's/"dim"/"bright"/' tuned.cart
  logged "bright 1 after 1"
  edit_by_rename 's/COLOR = 1/COLOR = 3/' tuned.cart
  logged "bright 3 after 1"
  game_pixel_is 100 100 3
  game_pixel_is 60 60 5
  edit_in_place 's/^55555555/05555555/' tuned.cart
  game_pixel_is 60 60 0
  xdotool key z
  logged "bright 3 after 2"
  close_window
  [ "$status" -eq 0 ]
}

@test "a module and a PNG change in a cart folder" {
  mkdir game
  sed '/^--\[\[sprites/,$d; s/COLOR = 1/COLOR = require("look").color/' tuned.cart >game/main.lua
  echo "return { color = 1 }" >game/look.lua
  convert -size 8x8 "xc:#${PALETTE[5]}" game/sprites.png
  develop_tuned game
  edit_by_rename 's/1/2/' game/look.lua
  logged "dim 2 after 1"
  game_pixel_is 100 100 2
  convert -size 8x8 "xc:#${PALETTE[0]}" game/sprites.png
  game_pixel_is 64 64 0
}

@test "a syntax error shows while the old code runs on, and the next good save carries on" {
  develop_tuned tuned.cart
  shows_no_error
  edit_in_place 's/COLOR = 1/COLOR = = 2/' tuned.cart
  reported "^tuned.cart:3: unexpected symbol"
  eventually shows_error
  xdotool key z
  logged "dim 1 after 2"
  edit_in_place 's/= = 2/= 2/' tuned.cart
  logged "dim 2 after 2"
  eventually shows_no_error
}

@test "a run-time error stops the game until a fix is saved" {
  develop_tuned tuned.cart
  edit_in_place 's/"dim"/self.bulb.word/' tuned.cart
  reported "^tuned.cart:9: attempt to index a nil value (field 'bulb')"
  eventually shows_error
  edit_by_rename 's/self.bulb.word/"fixed"/' tuned.cart
  logged "fixed 1 after 1"
}

@test "scrubbing to the start keeps the edit and takes back the play" {
  develop_tuned tuned.cart
  edit_in_place 's/COLOR = 1/COLOR = 4/' tuned.cart
  logged "dim 4 after 1"
  xdotool mousemove --window "$window" 20 708 click 1
  eventually pixel_is 1140 14 FFC857 # paused
  game_pixel_is 100 100 4
  xdotool key p
  logged "dim 4 after 0"
}

@test "8Bomb's gravity and jump are tuned live" {
  cp -r "$BATS_TEST_DIRNAME/../../carts/8bomb" bomb
  cat >>bomb/main.lua <<'LUA'
local plainUpdate, lastLine = update, nil
function update(state, input)
  local body = state.game.player.body
  local wasGrounded = body.grounded
  state.game.lull, state.game.bombs = 0, {} -- so that no bomb goes off
  plainUpdate(state, input)
  local line = ("%s, gravity %.2f"):format(state.scene, state.game.world.gravity)
  if wasGrounded and input.aPressed then
    log(("jump %.0f"):format(-body.vy))
  elseif line ~= lastLine then
    lastLine = line
    log(line)
  end
end
LUA
  jumps_at() {
    xdotool key z
    grep -qx "jump $1" out
  }
  open_window dev bomb --seed 1
  eventually jumps_at 2
  logged "playing, gravity 0.06"
  edit_in_place 's/GRAVITY = 0.06/GRAVITY = 0.25/' bomb/rules.lua
  logged "playing, gravity 0.25"
  edit_by_rename 's/JUMP_SPEED = 2/JUMP_SPEED = 4/' bomb/rules.lua
  eventually jumps_at 4
  [ "$(cat err)" = $'reloaded\nreloaded' ]
}

@test "a cart that cannot be opened is refused before any window" {
  run -2 "$DUSK8" dev missing.cart
  [[ $output == *missing.cart* ]]
}

@test "an error's line opens in the author's editor, as that editor expects it" {
  mkdir "my editors"
  printf '#!/bin/sh\nprintf "<%%s>" "$@" >>"%s/opened"\n' "$PWD" | tee "my editors/vi" >"my editors/code"
  chmod +x "my editors"/*
  printf '\nfunction update() error("stop") end\n' >"a \$b.cart"

  for editor in 'vi|<+2><FILE>' 'code|<-r><--goto><FILE:2>'; do
    VISUAL="'$PWD/my editors/${editor%|*}'$([[ $editor == code* ]] && echo ' -r' || true)"
    VISUAL=$VISUAL EDITOR=false open_window dev "a \$b.cart"
    eventually shows_error
    xdotool key ctrl+g
    expected=${editor#*|}
    eventually grep -qsF "${expected/FILE/$(pwd -P)/a \$b.cart}" opened
    close_window
  done
}
