#!/usr/bin/env bats

bats_require_minimum_version 1.5.0

setup() {
  top=$PWD
  cd "$BATS_TEST_TMPDIR" || return
}

headless() {
  "$DUSK8" run --headless "$@"
}

write_noise() {
  echo 'function update(_, input) setPixel(math.random(127), input.a and 1 or 2, 0) end' >noise.cart
}

@test "a run is 600 frames, or the input's, or what --frames says" {
  echo 'local n = 0 function draw() n = n + 1 log(n) end' >count.cart
  printf '5 a\n90\n' >short.input
  [ "$(headless count.cart | tail -n 1)" = 600 ]
  [ "$(headless count.cart --input short.input | tail -n 1)" = 90 ]
  [ "$(headless count.cart --input short.input --frames 7 | tail -n 1)" = 7 ]
}

@test "the hash follows the seed and the input, but not the cart's path" {
  write_noise
  mkdir "é dir" && cp noise.cart "é dir/other name.cart"
  printf 'seed 3\n600\n' >seeded.input
  printf '9 a\n600\n' >held.input
  plain=$(headless noise.cart --hash)
  [[ $plain =~ ^[0-9a-f]{16}$ ]]
  [ "$(headless "é dir/other name.cart" --hash)" = "$plain" ]
  [ "$(headless noise.cart --hash --input held.input)" != "$plain" ]
  [ "$(headless noise.cart --hash --input seeded.input)" != "$plain" ]
  [ "$(headless noise.cart --hash --input seeded.input --seed 0)" = "$plain" ]
}

@test "a recording replays to the same hash, and says so when it drifts" {
  write_noise
  printf '9 a\n20\n40\n' >held.input
  first=$(headless noise.cart --hash --seed 5 --input held.input --record run.input)
  run --separate-stderr headless noise.cart --hash --input run.input
  [ "$output" = "$first" ] && [ -z "$stderr" ]
  echo 'function draw() clear(1) end' >>noise.cart
  run -0 --separate-stderr headless noise.cart --input run.input
  [[ $stderr == "run.input: warning: "* ]]
}

@test "an error gives the file, the line and the cart's functions, and keeps the last frame" {
  printf 'local function move(ball)\n  ball.x = 1\nend\nfunction update()\n  log("so far")\n  move()\nend\n' >bad.cart
  run -1 --separate-stderr headless bad.cart --hash --screenshot last.png
  [ "$output" = "so far" ]
  [ "$stderr" = "bad.cart:2: attempt to index a nil value (local 'ball')
  bad.cart:2: in move
  bad.cart:6: in update" ]
  [ -s last.png ]
}

@test "errors that carry no place get one" {
  for case in 'error({})|error raised with a table value' 'error("plain", 0)|plain' \
    'coroutine.wrap(function() error("inner") end)()|inner' 'x = = 1|unexpected symbol'; do
    printf '\n%s\n' "${case%|*}" >bad.cart
    run -1 headless bad.cart
    [[ ${lines[0]} == "bad.cart:2: ${case#*|}"* ]]
  done
}

@test "a callback or an initialState of the wrong type is named" {
  echo 'update = 3' >bad.cart
  run -1 headless bad.cart
  [ "$output" = "bad.cart: the global 'update' must be a function, not a number" ]
  echo 'initialState = "start"' >bad.cart
  run -1 headless bad.cart
  [[ $output == *"'initialState' must be a table, not a string" ]]
}

@test "modules run once, and a circle of them is named" {
  mkdir game
  echo 'log(require("a") == require("a")) require("b")' >game/main.lua
  echo 'log("loading") return {}' >game/a.lua
  echo 'require("c")' >game/b.lua
  echo 'require("b")' >game/c.lua
  run -1 --separate-stderr headless game
  [ "$output" = $'loading\ntrue' ]
  [[ $stderr == "c.lua:1: require: 'b' is still loading"* ]]
}

@test "an endless loop is stopped under the real limit" {
  run -1 headless "$top/test/misbehaving/endless-clears.cart"
  [[ ${lines[0]} == *"endless-clears.cart:1: too much work"* ]]
}

@test "a heavy but honest cart is not stopped" {
  cat >heavy.cart <<'END'
for _ = 1, 1e6 do clear() end
local heights = {}
for i = 1, 2e6 do heights[i % 4096] = math.sin(i) * 3 + i // 7 end
function update() log(Grid.new(2048, 2048):flood(0, 0, 1)) end
END
  run -0 headless heavy.cart --frames 2
  [ "${lines[1]}" = 4194304 ]
}

@test "terminal escapes in logs and errors come out as text" {
  printf '%s\n' 'log("\27[2J\u{9b}é") error("\27]0;title\7")' >escapes.cart
  run -1 headless escapes.cart
  [ "${lines[0]}" = '\x1b[2J\xc2\x9bé' ]
  [ "${lines[1]}" = 'escapes.cart:1: \x1b]0;title\x07' ]
}

@test "a wrong command line or a missing file is status 2" {
  write_noise
  for case in 'missing.cart|missing.cart: cannot open' 'noise.cart --input none|none: cannot open' \
    'noise.cart --frames -1|--frames needs a whole number' 'noise.cart --seed|a value must follow' \
    'noise.cart --fast|unknown option --fast' 'noise.cart more|unexpected argument more' \
    '|missing CART' 'noise.cart --wav no/such.wav|no/such.wav: cannot write'; do
    read -ra words <<<"${case%|*}"
    run -2 headless "${words[@]}"
    [[ $output == *"${case#*|}"* ]]
  done
  run -2 "$DUSK8" tset
  [[ $output == *"dusk8 test"* ]]
}

@test "an output that is an input is refused, with nothing overwritten" {
  write_noise
  mkdir game && cp noise.cart game/main.lua && cp noise.cart before
  echo 5 >run.input
  run -2 headless noise.cart --screenshot ./noise.cart
  run -2 headless game --record game/main.lua
  run -2 headless noise.cart --input run.input --record run.input
  run -2 headless noise.cart --gif same --wav same
  cmp noise.cart before && cmp game/main.lua before && [ "$(cat run.input)" = 5 ]
}

@test "a write that fails leaves the old file whole" {
  write_noise
  headless noise.cart --frames 1 --wav sound.wav
  cp sound.wav before
  limited() { ulimit -f 8 && headless "$@"; }
  run -2 limited noise.cart --wav sound.wav
  [[ $output == "sound.wav: cannot write"* ]]
  cmp sound.wav before
  [ "$(echo sound.wav*)" = sound.wav ]
}
