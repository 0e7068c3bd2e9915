#!/usr/bin/env bats
# dusk8.exe in a real window under Wine.
# shellcheck disable=SC2034 # window.bash reads $window

bats_require_minimum_version 1.5.0
load ../window/window

export DISPLAY=$WINE_DISPLAY

find_window() {
  window=$(xdotool search --onlyvisible --name "${title:-dusk8}\$" 2>/dev/null)
}

data_folder() {
  echo "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/dusk8
}

@test "an exported game plays from any folder under its own title, and saves as Linux does" {
  mkdir "Zoë's games"
  cat >saver.cart <<'LUA'
-- title: Café
-- id: windows-saver
function update(_, input)
  if input.aPressed then
    saveData({ text = "é\n", third = 1 / 3 })
    log("saved")
  end
end
function draw() clear(1) end
LUA
  rm -rf "$(data_folder)"
  "$DUSK8" export saver.cart -o "Zoë's games/game.exe"
  title=Café
  DUSK8=$WINE open_window "Zoë's games/game.exe"
  eventually pixel_is 100 100 C3A38A
  xdotool key z
  logged saved
  eventually test -s "$(data_folder)/saves/windows-saver.save"

  title=dusk8
  (DUSK8=$NATIVE_DUSK8 open_window saver.cart && xdotool key z && logged saved && close_window)
  # A save also notes where its owner is.
  without_place() { sed -E '/^owner at /d; s/^(owner \w+) \w+/\1/' "$1/saves/windows-saver.save"; }
  cmp <(without_place data/dusk8) <(without_place "$(data_folder)")
}

@test "dev reloads a cart that an editor has saved" {
  open_window dev tuned.cart
  logged "dim 1 after 0"
  xdotool key z
  logged "dim 1 after 1"
  sed -i 's/"dim"/"bright"/' tuned.cart
  logged "bright 1 after 1"
}

@test "a sprite that is drawn in the studio reaches its file" {
  "$NATIVE_DUSK8" new "gäme"
  open_window dev '.\gäme'
  eventually title_is "gäme - dusk8"
  xdotool key ctrl+2 3 space
  corner_is_drawn() { [[ $(convert "gäme/sprites.png[1x1+0+0]" -depth 8 txt:-) == *"#816271"* ]]; }
  eventually corner_is_drawn
}
