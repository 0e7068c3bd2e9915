#!/usr/bin/env bash
# thousand_carts.sh DUSK8 FOLDER: writes 1,000 small carts, and prints the seconds that testing takes.
set -euo pipefail
dusk8=$1 folder=$2

mkdir -p "$folder/carts"
for number in {1000..1999}; do
  cat >"$folder/carts/$number.cart" <<LUA
-- title: catch $number
initialState = { x = 64, score = 0, drops = {} }

function update(state, input)
  state.x = clamp(state.x + (input.right and 2 or 0) - (input.left and 2 or 0), 8, 120)
  if random($((number % 10 + 5))) == 0 then
    table.insert(state.drops, { x = random(127), y = 0 })
  end
  for i = #state.drops, 1, -1 do
    local drop = state.drops[i]
    drop.y = drop.y + 1
    if drop.y > 116 then
      state.score = state.score + (math.abs(drop.x - state.x) < 10 and 1 or 0)
      table.remove(state.drops, i)
    end
  end
end

function draw(state)
  clear()
  for _, drop in ipairs(state.drops) do
    circFill(drop.x, drop.y, 3, $((number % 4)))
  end
  rectFill(state.x - 8, 118, 16, 4)
  print(2, 2, "score " .. state.score)
end
LUA
done

TIMEFORMAT=%R
{ time "$dusk8" test "$folder/carts" --jobs 2 --output "$folder/results" >"$folder/report.txt"; } 2>&1
[ "$(tail -n 1 "$folder/report.txt")" = "2000 passed, 0 failed" ]
