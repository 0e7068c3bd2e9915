#!/usr/bin/env bats
# dusk8 bench. Nothing here depends on how fast the machine is, only on where most of the time goes.

bats_require_minimum_version 1.5.0

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# The row after a heading, with single spaces.
first_row() { grep -A1 "$1\$" <<<"$output" | tail -1 | xargs; }

@test "it names the costliest function and call, in a module and inside a coroutine" {
  mkdir game
  cat >game/main.lua <<'LUA'
local job = coroutine.wrap(function()
  while true do coroutine.yield(require("heavy"):crunch()) end
end)
function update() log(job()) end
LUA
  cat >game/heavy.lua <<'LUA'
local heavy, ground = {}, Grid.new(128, 128)
function heavy:crunch()
  local sum = 0
  for i = 1, 100000 do sum = sum + i % 7 end
  ground:noise({ octaves = 4 })
  return "logged"
end
return heavy
LUA
  run -0 "$DUSK8" bench game --frames 10
  [[ $(first_row "Lua function") == *"% heavy:crunch heavy.lua:2" ]]
  [[ $(first_row "library call") == *"% Grid:noise heavy.lua:5" ]]
  [[ $output != *logged* ]]
  # The caller's total includes its coroutine.
  grep -E '(9[0-9]|100)\.[0-9]% +update +main.lua:4' <<<"$output"
}

@test "it follows --input and --seed, and finds the worst frame and the memory" {
  cat >spike.cart <<'LUA'
local lucky, kept = random(1e9), nil
function update(_, input)
  if input.aPressed then kept = Grid.new(2048, 1024) end
  if input.b then error("luck " .. lucky) end
end
LUA
  printf '7 a\n20\n' >spike.input
  run -0 "$DUSK8" bench spike.cart --input spike.input --top 1
  grep -E '^work .* 7$' <<<"$output"
  grep -E ' of 20\.' <<<"$output"
  grep -E 'Memory: 2[0-9]{3} KiB at most and 2[0-9]{3} KiB live' <<<"$output"
  echo '3 b' >fail.input
  run -1 "$DUSK8" run spike.cart --headless --input fail.input --seed 5
  expected=$output
  run -1 "$DUSK8" bench spike.cart --input fail.input --seed 5
  [ "$output" = "$expected" ]
}

@test "samples are safe while stacks move, coroutines die, errors fly and code is compiled" {
  cat >churn.cart <<'LUA'
local function dive(depth) return depth > 0 and 1 + dive(depth - 1) or error("bottom") end
function update()
  for i = 1, 50 do
    pcall(coroutine.wrap(dive), i * 20)
    load("return function(...) return select('#', ...) end")()(table.unpack(range(i)))
    table.sort(range(20), function(a, b) return a > b end)
  end
end
LUA
  run -0 "$DUSK8" bench churn.cart --frames 20 --top 99
  grep -E ' dive +churn.cart:1$' <<<"$output"
  # Recursion counts once, so no share is over 100%.
  run -1 grep -E '(10[1-9]|1[1-9][0-9]|[2-9][0-9]{2}|[0-9]{4})\.[0-9]% +dive' <<<"$output"
}

@test "no frames, too many, or no callbacks, is an error" {
  echo 2000000000 >endless.input
  run -2 "$DUSK8" bench dig --input endless.input
  run -2 "$DUSK8" bench dig --frames 0
  echo 'function _draw() end' >pico.cart
  run -1 "$DUSK8" bench pico.cart
  [[ $output == *"has '_draw'"* ]]
}

@test "a frame that waits for the processor is not blamed on the cart" {
  # About a millisecond a frame, and too many frames for a second run.
  echo 'function update() for i = 1, 200000 do end end' >steady.cart
  "$DUSK8" bench steady.cart --frames 600 >report 3>&- &
  local process=$!
  for _ in {1..8}; do
    sleep 0.03
    kill -STOP "$process"
    sleep 0.3
    kill -CONT "$process"
  done
  wait "$process"
  grep 'Frames over 16.7 ms: 0 of 600' report
  grep -E 'Other programs delayed [0-9]+ more' report
}
