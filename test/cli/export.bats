#!/usr/bin/env bats
# dusk8 export, with a stand-in for the player. test/web/ plays the real one.

bats_require_minimum_version 1.5.0

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  install -D "$DUSK8" prefix/bin/dusk8
  installed=$PWD/prefix/bin/dusk8 player=$PWD/prefix/share/dusk8/web/player.html
  mkdir -p "${player%/*}" snake
  printf '%s\n' '{{title}}' '{{author}}' '{{cart}}' >"$player"
  echo 'require("body") function draw() end' >snake/main.lua
  echo 'return {}' >snake/body.lua
}

@test "the page holds the packed cart, and is named after a cart without a title" {
  env -C snake "$installed" export . -o ../game.html
  [ "$(head -n 1 game.html)" = snake ]
  "$installed" pack snake -o snake.cart
  tail -n 1 game.html | base64 -d |
    /usr/bin/python3 -c 'import sys, zlib; sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read()))' |
    cmp - snake.cart
}

@test "a title and an author stay text" {
  printf '%s\n' $'-- title: </title>&{{author}}\e[2J' "-- author: \"'>" >odd.cart
  "$installed" export odd.cart -o game.html
  [ "$(sed -n 1p game.html)" = '&#60;/title&#62;&#38;{{author}}\x1b[2J' ]
  [ "$(sed -n 2p game.html)" = '&#34;&#39;&#62;' ]
}

@test "an output that is any of the inputs is refused" {
  cp snake/main.lua one.cart
  ln -s one.cart link.html
  cp -r snake before
  for case in 'one.cart one.cart' 'one.cart link.html' 'snake snake/' 'snake snake/main.lua' \
    'snake ./snake/body.lua' "snake $player"; do
    run -2 "$installed" export "${case%% *}" -o "${case#* }"
    [[ $output == *": refusing to "* ]]
  done
  diff -r before snake
  cmp one.cart snake/main.lua
}

@test "a failure leaves the old page whole, and nothing beside it" {
  mkdir out
  echo '<meta name="generator" content="dusk8" />' | tee before >out/game.html
  head -c 20000 /dev/zero | tr '\0' x >>"$player"
  # shellcheck disable=SC2016
  run -2 bash -c 'trap "" XFSZ; ulimit -f 4; "$0" export snake -o out/game.html' "$installed"
  [[ $output == "out/game.html: "* ]]
  echo 'return {' >snake/body.lua
  run -1 "$installed" export snake -o out/game.html
  [[ $output == body.lua:* ]]
  [ "$(ls -A out)" = game.html ]
  cmp out/game.html before
}

@test "without a whole player, export names make web" {
  run -2 "$installed" export snake
  [[ $output == *"missing -o"* ]]
  echo '<html>' >"$player"
  run -2 "$installed" export snake -o game.html
  [[ $output == *"make web"* ]]
  rm "$player"
  run -2 "$installed" export snake -o game.html
  [[ $output == *"make web"* ]]
  [ ! -e game.html ]
}
