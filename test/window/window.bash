# shellcheck shell=bash

# A real window, driven with xdotool. Every wait is for a condition, never for a time.

setup() {
  cp test/window/*.cart "$BATS_TEST_TMPDIR"
  cd "$BATS_TEST_TMPDIR" || return
  export HOME=$PWD XDG_DATA_HOME=$PWD/data SDL_AUDIODRIVER=dummy
  # Xvfb's OpenGL is emulated, slow to start, and leaks under the sanitizers.
  export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
  # SDL never shuts D-Bus down.
  echo "leak:libdbus-1" >known-leaks
  export LSAN_OPTIONS=suppressions=$PWD/known-leaks:print_suppressions=0
  mkdir -p data/dusk8
  echo "hints off" >data/dusk8/settings.txt
}

teardown() {
  if [[ ${process:-} ]]; then
    kill -CONT "$process" && kill "$process" && wait "$process"
  fi 2>/dev/null || true
  tail -n 20 out err 2>/dev/null || true
}

eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "never came true: $*"
      return 1
    fi
    sleep 0.03
  done
}

find_window() {
  window=$(xdotool search --all --onlyvisible --pid "$process" --name dusk8 2>/dev/null)
}

# Starts dusk8 with these arguments, and gives it the keyboard.
open_window() {
  "$DUSK8" "$@" >out 2>err 3>&- &
  process=$!
  eventually find_window
  xdotool windowfocus --sync "$window"
}

# Asks it to quit, and leaves its exit status in $status.
close_window() {
  kill "$process"
  wait_for_exit
}

# shellcheck disable=SC2034
wait_for_exit() {
  status=0
  wait "$process" || status=$?
  process=
}

logged() {
  eventually grep -qx -- "$1" out
}

title_is() {
  [[ $(xdotool getwindowname "$window") == "$1" ]]
}

# The colour at X, Y of the window is RRGGBB.
pixel_is() {
  [[ $(import -silent -window "$window" -crop "1x1+$1+$2" -depth 8 txt:- 2>/dev/null) == *"#$3"* ]]
}

# The window shows exactly this picture.
shows() {
  import -silent -window "$window" shot.png && compare -metric AE shot.png "$1" null: 2>/dev/null
}
