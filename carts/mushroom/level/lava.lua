-- Pools of lava, which kill the cells that touch them.

local TOUCH = 1.5 -- from a cell's centre to its edge
local HEAT = 15 -- pixels above a pool
local DEPTH = 40
local CRUST_SPACING = 3
local BUBBLE_SPACING, BUBBLE_FRAMES = 9, 70

---@class Pool
---@field left integer
---@field right integer
---@field top integer

local lava = {}

---@param pools Pool[]
---@param x number
---@param y number
---@return boolean
local function isInPool(pools, x, y)
  for index = 1, #pools do
    local pool = pools[index]
    if y > pool.top and x > pool.left and x < pool.right then
      return true
    end
  end
  return false
end

---Whether a cell with its centre at a point touches a pool.
---@param pools Pool[]
---@param x number
---@param y number
---@return boolean
function lava.burns(pools, x, y)
  return isInPool(pools, x, y + TOUCH)
end

---Whether a point is too hot to grow in. This is why a bridge reaches across a pit, and not down.
---@param pools Pool[]
---@param x number
---@param y number
---@return boolean
function lava.heats(pools, x, y)
  return isInPool(pools, x, y + HEAT)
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
  for band = HEAT // 3, 1, -1 do
    dither(0.6 / band)
    rectFill(pool.left, pool.top - band * 3, width, 3, 2)
  end
  dither()
  drawSparks(pool, frame)
  rectFill(pool.left, pool.top + 1, width, DEPTH, 1)
  dither(0.5)
  rectFill(pool.left, pool.top + 2, width, 5, 0)
  rectFill(pool.left, pool.top + 16, width, DEPTH, 2)
  dither()
  for x = pool.left + 3, pool.right - 6, CRUST_SPACING do
    rectFill(x + math.sin(frame / 40 + x) * 3, pool.top + 4 + x * x % 17, 3, 1, x % 2 * 3)
  end
  for x = pool.left, pool.right - 2, 2 do
    rectFill(x, pool.top + math.sin(x / 4 + frame / 14) * 0.9, 2, 3, 0)
  end
end

return lava
