-- title: Falling stars
-- id: falling-stars

-- Catch the stars before they land. `dusk8 help` lists every call that a cart can make.

local HERO, STAR, GRASS = 0, 2, 3 -- in sprites.png
local CATCH_SOUND, MISS_SOUND = 0, 1 -- in sound.txt
local FLOOR = 112
local RUN_SPEED, FALL_SPEED = 1.5, 0.7 -- pixels a frame
local STAR_INTERVAL = 70 -- frames

---@class State
---@field x number
---@field facingLeft boolean
---@field stars { x: number, y: number }[]
---@field frame integer
---@field score integer Stars caught in a row.

---Runs once.
---@param state State
function init(state)
  state.x, state.facingLeft = 60, false
  state.stars, state.frame, state.score = {}, 0, 0
end

---@param state State
---@param caught boolean
local function count(state, caught)
  playPhrase(caught and CATCH_SOUND or MISS_SOUND)
  state.score = caught and state.score + 1 or 0
  saveRecord("best", state.score) -- it keeps only the highest
end

---Runs 60 times a second.
---@param state State
---@param input Input
function update(state, input)
  state.frame = state.frame + 1
  if input.left ~= input.right then
    state.facingLeft = input.left
    state.x = clamp(state.x + (input.left and -RUN_SPEED or RUN_SPEED), 0, 120)
  end
  if state.frame % STAR_INTERVAL == 1 then
    table.insert(state.stars, { x = random(8, 112), y = -8 })
  end
  -- Backwards, so that removing a star skips no other.
  for i = #state.stars, 1, -1 do
    local star = state.stars[i]
    star.y = star.y + FALL_SPEED
    local caught = star.y > FLOOR - 14 and math.abs(star.x - state.x) < 8
    if caught or star.y > FLOOR - 6 then
      count(state, caught)
      table.remove(state.stars, i)
    end
  end
end

---Runs after each update. Colours go from 0, the lightest, to 7, the darkest.
---@param state State
function draw(state)
  clear(6)
  for band = 1, 4 do
    dither(band / 4)
    rectFill(0, 40 + band * 12, 128, 128, 5)
  end
  dither()
  rectFill(0, FLOOR, 128, 16, 7)
  map() -- what you paint in the Map tab
  for x = 0, 120, 8 do
    sprite(x, FLOOR, GRASS)
  end
  for _, star in ipairs(state.stars) do
    sprite(star.x, star.y, STAR)
  end
  sprite(state.x, FLOOR - 8, HERO + state.x // 6 % 2, 0, state.facingLeft)
  print(2, 2, "stars " .. state.score, 0)
  print(2, 9, "best " .. (loadRecord("best") or 0), 2)
end
