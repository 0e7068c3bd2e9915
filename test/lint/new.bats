#!/usr/bin/env bats
# A new cart in an editor, with the settings that dusk8 new wrote.

bats_require_minimum_version 1.5.0
load ../cli/markdown

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  "$DUSK8" new "my game"
}

check_types() {
  "$LUALS" --check="$PWD/my game" --checklevel=Hint --logpath="$PWD/log" --metapath="$PWD/meta"
}

@test "neither checker reports anything on a new cart" {
  run -0 check_types
  [[ $output == *"no problems found"* ]]
  env -C "my game" luacheck .
}

@test "lua-language-server reports a misspelt call or method and an argument of the wrong type" {
  printf '%s\n' 'circFil(1, 2, 3)' 'sprite(1, 2, "hero")' 'screen:flod(1, 2, 3)' >>"my game/main.lua"
  run -1 check_types
  [[ $output == *"Undefined global"*circFil* ]]
  [[ $output == *"Cannot assign "?string?" to parameter "?number* ]]
  [[ $output == *"no such method"* && $output == *"3 problems"* ]]
}

@test "neither checker reports anything on the game from the tutorial" {
  extract_files "$BATS_TEST_DIRNAME/../../docs/tutorial.md" "my game" 99
  run -0 check_types
  env -C "my game" luacheck .
}

@test "a function on an object is accepted once it is declared" {
  printf '%s\n' '---@class Body' '---@field onHit function' '' 'World.new():bodies()[1]:onHit(1)' >"my game/hit.lua"
  run -0 check_types
}
