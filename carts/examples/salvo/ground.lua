-- The hills: a grid of cells. Whatever a blast cuts loose falls, and becomes ground again.

local ground = { SIZE = 128, TURF = 1, SOIL = 2, STONE = 3, BEDROCK = 4 }

local BEDROCK_TOP = 124
local FALL_GRAVITY = 0.08
local SEARCH_BUDGET = 4000 -- cells a frame

---@class Clod
---@field grid Grid
---@field x integer
---@field y integer
---@field vy number

---@class Ground
---@field cells Grid
---@field watcher DynamicFill
---@field clods Clod[]

---@return Ground
function ground.new()
  local cells = Grid.new(ground.SIZE, ground.SIZE)
  local bumps = Grid.new(ground.SIZE, 2)
  bumps:noise({ seed = random(9999), size = 28, octaves = 2, low = 0, high = 36 })
  local peak = random(16, 34)
  for x = 0, ground.SIZE - 1 do
    local middle = math.sin(x / ground.SIZE * math.pi) ^ 6
    local top = math.floor(112 - bumps:get(x, 0) - peak * middle)
    cells:fill(ground.TURF, x, top, 1, 3)
    cells:fill(ground.SOIL, x, top + 3, 1, ground.SIZE)
    cells:fill(ground.STONE, x, top + 14 + x * x % 3, 1, ground.SIZE)
  end
  for _ = 1, 90 do
    local x, y = cells:randomCell(ground.SOIL)
    cells:fill(ground.STONE, x or 0, y or 0, random(1, 2), 1)
  end
  cells:fill(ground.BEDROCK, 0, BEDROCK_TOP, ground.SIZE, ground.SIZE)
  return { cells = cells, watcher = DynamicFill.new(cells, { anchor = "bottom" }), clods = {} }
end

---The row of the first cell in a column, from `y` down, that is not empty.
---@param land Ground
---@param x number
---@param y number
---@return integer
function ground.floor(land, x, y)
  local row = math.floor(y)
  while row < BEDROCK_TOP and land.cells:get(x, row) == 0 do
    row = row + 1
  end
  return row
end

---@param land Ground
---@param clod Clod
---@return boolean
local function isSupported(land, clod)
  local below = land.cells:clone(clod.x, clod.y + 1, clod.grid.width, clod.grid.height)
  below:copy(clod.grid, 0, 0, { mode = "mask" })
  return below:count() > 0
end

---@param land Ground
---@param clod Clod
---@return boolean landed
local function drop(land, clod)
  clod.vy = clod.vy + FALL_GRAVITY
  for _ = 1, math.ceil(clod.vy) do
    if isSupported(land, clod) then
      land.cells:copy(clod.grid, clod.x, clod.y, { mode = "under" })
      return true
    end
    clod.y = clod.y + 1
  end
  return false
end

---@param land Ground
---@return boolean moving
function ground.update(land)
  for _, piece in ipairs(land.watcher:step(SEARCH_BUDGET)) do
    table.insert(land.clods, { grid = piece.grid, x = piece.x, y = piece.y, vy = 0 })
  end
  for i = #land.clods, 1, -1 do
    if drop(land, land.clods[i]) then
      table.remove(land.clods, i)
    end
  end
  return #land.clods > 0 or land.watcher:busy()
end

return ground
