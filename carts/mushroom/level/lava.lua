-- Pools of lava, which kill the cells that touch them.

local TOUCH = 1.5 -- from a cell's centre to its edge
local DEPTH = 40
local BUBBLE_SPACING, BUBBLE_FRAMES = 9, 70

---@class Pool
---@field left integer
---@field right integer
---@field top integer

local lava = {}

---Whether a cell with its centre at a point touches a pool.
---@param pools Pool[]
---@param x number
---@param y number
---@return boolean
function lava.covers(pools, x, y)
  for index = 1, #pools do
    local pool = pools[index]
    if y + TOUCH > pool.top and x > pool.left and x < pool.right then
      return true
    end
  end
  return false
end

---Sparks that rise from fixed places, each on a beat of its own.
---@param pool Pool
---@param frame integer
local function drawSparks(pool, frame)
  for x = pool.left + 4, pool.right - 4, BUBBLE_SPACING do
    local life = (frame + x * x) % BUBBLE_FRAMES / BUBBLE_FRAMES
    if life < 0.25 then
      circStroke(x, pool.top, 1 + life * 12, 0)
    else
      setPixel(x + math.sin(life * 9 + x) * 2, pool.top - (life - 0.2) * 28, life * 3.5)
    end
  end
end

---Draw it before the rock, which hides its square corners.
---@param pool Pool
---@param frame integer
function lava.draw(pool, frame)
  local width = pool.right - pool.left
  for band = 4, 1, -1 do
    dither(0.5 / band)
    rectFill(pool.left, pool.top - band * 3, width, 3, 2)
  end
  dither()
  drawSparks(pool, frame)
  rectFill(pool.left, pool.top + 1, width, DEPTH, 1)
  dither(0.5)
  rectFill(pool.left, pool.top + 6, width, DEPTH, 2)
  dither()
  rectFill(pool.left, pool.top + 11, width, DEPTH, 2)
  for x = pool.left, pool.right - 2, 2 do
    rectFill(x, pool.top + math.sin(x / 4 + frame / 14) * 0.9, 2, 3, 0)
  end
end

return lava
