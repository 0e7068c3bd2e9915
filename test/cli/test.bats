#!/usr/bin/env bats
# dusk8 test: finding carts, running their checks, and what a failure leaves.

bats_require_minimum_version 1.5.0
load testing

setup() {
  enter_empty_folder
}

@test "finds carts, tests and input files, each once and in order" {
  write_cart "carts/b é.cart"
  write_cart carts/a.cart
  write_cart carts/a.b.cart
  write_cart carts/deep/game/main.lua
  write_cart carts/.hidden/c.cart
  ln -s .. carts/deep/loop
  mkdir -p carts/deep/game/test/helpers
  echo 'return 7' >carts/deep/game/test/helpers/seven.lua
  echo 'test.case("loads", function() test.equal(test.load("helpers/seven.lua"), 7) end)' \
    >carts/deep/game/test/any.lua
  printf '\xef\xbb\xbftest.case("one", function() end)\r\n' >carts/a.test.lua
  echo "5 right" | tee carts/a.input carts/a.walk.input carts/a.b.input >carts/deep/game/test/x.input
  run -0 dusk8 test ./carts/ carts/a.cart --jobs 4
  diff - <(grep -v ' input$' <<<"$output") <<'TEXT'
ok   carts/a.b.cart: replay a.b.input
ok   carts/a.cart: a.test.lua: one
ok   carts/a.cart: replay a.input
ok   carts/a.cart: replay a.walk.input
ok   carts/deep/game: any.lua: loads
ok   carts/deep/game: replay x.input
14 passed, 0 failed
TEXT
  run -0 dusk8 test carts/a.test.lua carts/deep/game/test/any.lua
  [ "${lines[-1]}" = "2 passed, 0 failed" ]
  cd carts/deep/game
  run -0 dusk8 test .
  [ "${lines[-1]}" = "4 passed, 0 failed" ]
}

@test "testing nothing is a failure, and a wrong command line is status 2" {
  mkdir empty
  run -1 dusk8 test empty
  [[ $output == *"no carts found"*"0 passed, 0 failed" ]]
  write_cart a.cart
  run -1 dusk8 test a.cart --filter nothing
  run -2 dusk8 test missing
  for wrong in --shard={0/2,3/2,1,1/0,a/b} --jobs=0 --monkey=-1 --input=missing --junit=a.cart/x; do
    run -2 dusk8 test a.cart "$wrong"
  done
}

@test "a test file that is empty, broken or without a cart fails" {
  write_cart a.cart
  echo '-- nothing yet' >a.test.lua
  printf '\ntest.case(' >a.more.test.lua
  echo 'test.case("x", function() end)' >renamed.test.lua
  run -1 dusk8 test .
  [[ $output == *"a.more.test.lua:2: unexpected symbol"*"a.test.lua: no tests"*"no cart of the same"* ]]
  [ "${lines[-1]}" = "2 passed, 3 failed" ]
}

@test "a cart that cannot load or start fails once" {
  echo 'function _draw() end' >pico.cart
  echo 'test.case("x", function() end)' >pico.test.lua
  printf -- '--[[sprites\n@1\n9\n]]\n' >torn.cart
  run -1 dusk8 test .
  [[ $output == *"pico.cart:1:"*"_draw"*"torn.cart:3:"* ]]
  [ "${lines[-1]}" = "0 passed, 2 failed" ]
}

@test "shards share the carts out, and a filter picks by name" {
  for name in a b c d e; do write_cart $name.cart; done
  for shard in 1/3 2/3 3/3; do dusk8 test . --shard $shard | grep '^ok'; done | sort >sharded
  dusk8 test . | grep '^ok' | diff - sharded
  run -0 dusk8 test . --shard 6/6
  run -0 dusk8 test . --filter 'c.cart: random'
  [ "$output" = $'ok   c.cart: random input\n1 passed, 0 failed' ]
}

@test "the report keeps its order when the first cart is the slowest" {
  write_cart a.cart 'for _ = 1, 5000 do end'
  write_cart b.cart 'assert(state.x < 9)'
  write_cart c.cart
  run -1 dusk8 test . --jobs 1
  one=$output
  run -1 dusk8 test . --jobs 3
  [ "$output" = "$one" ]
}

@test "a cart whose process dies fails alone" {
  write_cart a.cart
  write_cart b.cart
  echo 'test.case("spins", function() test.step(2000000000) end)' >a.test.lua
  # The system ends any one process that takes a second.
  run -1 bash -c 'ulimit -c 0 -t 1; dusk8 test a.cart b.cart'
  [[ $output == *"FAIL a.cart: a.test.lua: spins"*"ended by signal"*"ok   b.cart: random"* ]]
  [ "${lines[-1]}" = "4 passed, 1 failed" ]
}

@test "a failure leaves its line, log, frame, input and a command that repeats it" {
  write_cart "it's.cart" 'if state.x == 30 then log("far") error("too far") end'
  run -1 dusk8 test .
  [[ $output == *"it's.cart:4: too far"*"log: far"* ]]
  frame=$(noted frame) input=$(noted input) watch=$(noted watch)
  run -1 eval "$watch --headless"
  [[ $output == *"it's.cart:4: too far"* ]]
  [ "$(identify -format %wx%h "$frame")" = 128x128 ]
  cp "$input" "it's.far.input"
  write_cart "it's.cart"
  run -0 dusk8 test .
  [[ $output == *"replay it's.far.input"* && ! -e $frame && ! -e $input ]]
}

@test "an error in a test, or in a frame that it runs, names both lines" {
  write_cart a.cart 'assert(not (input.a and state.x == 0 and state.armed), "boom")'
  cat >a.test.lua <<'LUA'
test.case("arms", function()
  state.armed = true
  test.press("a")
end)
test.case("counts", function() test.equal(state.x, 1) end)
LUA
  run -1 dusk8 test a.test.lua
  [[ $output == *"a.cart:4: boom"*"a.test.lua:3: in the test"*"a.test.lua:5: test.equal: expected 1"* ]]
  run -1 eval "$(noted rerun)"
  [ "${lines[-1]}" = "0 passed, 1 failed" ]
}

@test "golden frames are written by --update, and a change leaves three pictures" {
  write_cart a.cart
  echo 'test.case("moved", function() test.hold("right", 3) test.golden("moved") end)' >a.test.lua
  run -1 dusk8 test .
  [[ $output == *"a.test.lua:1: there is no golden frame a.moved.png"* && ! -e a.moved.png ]]
  run -0 dusk8 test . --update
  [[ $output == *"wrote a.moved.png"* ]]
  run -0 dusk8 test . --update
  [[ $output != *wrote* ]]
  sed -i 's/state.x + 1/state.x + 2/' a.cart
  run -1 dusk8 test .
  [[ $output == *"in 48 pixels, the first at 3,60"* ]]
  cmp "$(noted expected)" a.moved.png
  [ "$(compare -metric AE "$(noted frame)" a.moved.png null: 2>&1 | cut -d ' ' -f 1)" = 48 ]
  [ "$(convert "$(noted difference)" txt:- | grep -c F6D6BD)" = 48 ]
  [ "$(grep -c '<figure>' build/test-results/index.html)" = 3 ]
}

@test "a replay that drifts names the frames, and --update keeps the rest of the file" {
  write_cart a.cart
  printf '1 right\n50\n' | tee a.typed.input >typed
  dusk8 run a.cart --headless --input typed --record recorded
  { echo "# walks to the middle" && cat recorded; } >a.input
  run -0 dusk8 test a.cart
  write_cart a.cart 'if state.x == 25 then state.x = 26 end'
  run -1 dusk8 test a.cart
  [[ $output == *"a.input: "*"frames 21 to 30: the cart has changed"* ]]
  cp a.input before
  run -0 dusk8 test a.cart --update
  run -0 dusk8 test a.cart
  diff <(grep -v '^c' before) <(grep -v '^c' a.input)
  grep -q '^check' a.input
  cmp typed a.typed.input
}

@test "invariants and work limits reach smoke runs and replays" {
  write_cart a.cart 'if input.b then for _ = 1, 10000 do end end'
  echo 'test.invariant("stays near", function(state) return state.x < 5 end)' >a.test.lua
  echo "1 right
9" >a.input
  run -1 dusk8 test a.cart
  [ "${lines[-1]}" = "1 passed, 2 failed" ]
  run -1 eval "$(noted rerun)"
  [[ $output == *'a.test.lua:1: the invariant "stays near" is broken'* ]]
  echo 'test.limitWork(9000)' >a.test.lua
  run -1 dusk8 test a.cart
  [[ $output == *"FAIL a.cart: random input"*"a.test.lua:1: "*"over the limit of 9000"* ]]
  [ "${lines[-1]}" = "2 passed, 1 failed" ]
}

@test "a slow cart or an endless test is stopped at the cap" {
  write_cart slow.cart 'for _ = 1, 100000 do end'
  write_cart endless.cart
  echo 'test.case("steps", function() while true do test.step(0) end end)' >endless.test.lua
  run -1 dusk8 test . --work-cap 20000000
  [ "$(grep -c 'too slow' <<<"$output")" = 2 ]
  [ "${lines[-1]}" = "2 passed, 2 failed" ]
}

@test "the collector's work counts towards the cap" {
  write_cart a.cart 'state.text = state.text or ("a"):rep(1e5)
    state.keep = state.keep or range(2e5)
    state.garbage = state.text .. "b"'
  # The cart's own work in 600 frames is about 7,000,000, and the collector's as much again.
  run -0 dusk8 test a.cart --filter 'no input' --work-cap 30000000
  run -1 dusk8 test a.cart --filter 'no input' --work-cap 12000000
  [[ $output == *"too slow"* ]]
}

@test "tests and coverage change nothing that a cart can see" {
  write_cart a.cart 'state[{}] = random(99)
    local order = tostring(update) .. tostring({})
    for key, value in pairs(state) do order = order .. tostring(key) .. value end
    for name in pairs(_G) do order = order .. name end
    log(order:sub(1, 200), #order)'
  cat >a.test.lua <<'LUA'
test.invariant("meddles", function()
  local junk = { [{}] = random(9), [function() end] = tostring({}) }
  mine = junk
  math.randomseed(5)
end)
LUA
  dusk8 run a.cart --headless --frames 20 >alone
  dusk8 test a.cart --frames 20 --filter 'no input' --verbose --coverage lcov |
    sed -n 's/^  log: //p' | diff alone -
}

@test "the test API's examples pass" {
  for name in $(dusk8 help tests | grep -oE 'test\.[a-zA-Z]+' | sort -u); do
    printf -- '-- id: example\nfunction draw() end\n' >"$name.cart"
    dusk8 help "$name" | sed -n '/^Example:/,$ s/^  //p' >"$name.test.lua"
  done
  mkdir helpers
  echo 'return { start = function() test.press("start") end }' >helpers/moves.lua
  echo "5 a" >solution.input
  run -0 dusk8 test . --update --frames 1
  [ "$(grep -c 'test.lua: ' <<<"$output")" -ge 15 ]
}

@test "coverage leaves a frame's work as it was" {
  write_cart a.cart 'for i = 1, 50 do state[i] = { i .. "" } end'
  echo 'test.case("works", function() test.step(9) log(test.work()) end)' >a.test.lua
  run -0 dusk8 test a.test.lua --verbose
  plain=$(noted log)
  run -0 dusk8 test a.test.lua --verbose --coverage lcov
  [[ $plain -gt 50 && $(noted log) == "$plain" ]]
}

@test "the manual's test file passes on the manual's cart" {
  load markdown
  extract_lua_blocks "$BATS_TEST_DIRNAME/../../docs/testing.md" .
  mv "$(grep -l '^function draw' testing-*)" game.cart
  mv testing-*.cart game.test.lua
  run -0 dusk8 test game.cart --update --monkey 2000
  [[ ${lines[-1]} == "5 passed, 0 failed" && -f game.wall.png ]]
}

@test "a test cannot load a file that is not Lua, by name or through a link" {
  write_cart a.cart
  echo 'KEY="hidden"' >settings.env
  ln -s settings.env link.lua
  for name in settings.env "$PWD/settings.env" link.lua; do
    echo "test.load('$name') error(KEY)" >a.test.lua
    run -1 dusk8 test a.cart
    [[ $output == *"$name: refused: it is not a .lua file"* && $output != *hidden* ]]
  done
  ln -sf settings.env a.test.lua
  run -1 dusk8 test a.cart
  [[ $output == *"a.test.lua: refused: it is not a .lua file"* ]]
}
