#!/usr/bin/env bats
# The editors' Lua tests and the monkey, on the studio with a stand-in for its host.
# UPDATE=1 writes the golden frames again, and MONKEY=FRAMES searches for longer.

setup() {
  top=$PWD
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$top/carts/system/dev" studio
  mv studio/main.lua studio/studio.lua
  cp -r "$top/carts/system/ui.lua" "$top"/test/studio/* studio
}

# The editor's name, and its tab's digit.
check_editor() {
  echo "return $2" >studio/tab.lua
  "$DUSK8" test studio --filter "$1.lua" ${UPDATE:+--update}
  if [[ ${UPDATE:-} ]]; then cp studio/test/"$1".*.png "$top/test/studio/test"; fi
  "$DUSK8" test studio --filter ': monkey' --monkey "${MONKEY:-2000}"
}

@test "the sprite editor" {
  check_editor sprites 2
}

@test "the map editor" {
  check_editor map 3
}

@test "the sound editor" {
  check_editor sound 4
}
