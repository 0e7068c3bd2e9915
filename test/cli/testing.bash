# shellcheck shell=bash

# Works in an empty folder, with dusk8 on the PATH.
enter_empty_folder() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir bin
  ln -s "$DUSK8" bin/dusk8
  PATH=$PWD/bin:$PATH
}

# A square that `right` moves. With a second argument, `update` ends with that code.
write_cart() {
  mkdir -p "$(dirname "$1")"
  cat >"$1" <<LUA
initialState = { x = 0 }
function update(state, input)
  if input.right then state.x = state.x + 1 end
  ${2-}
end
function draw(state)
  clear()
  rectFill(state.x % 128, 60, 8, 8)
end
LUA
}

# What follows the first "LABEL: " in the last command's output.
noted() {
  # shellcheck disable=SC2154 # bats sets it
  sed -n "s/^ *$1: //p" <<<"$output" | head -n 1
}
