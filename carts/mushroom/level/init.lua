-- Turns a level's plan into rock to collide with and a picture to draw.

local materials = require("level.materials")
local terrain = require("art.terrain")

local HEIGHT = 160
local WALL = 2 -- an unseen frame keeps the organism inside the level
local BEVEL = 5 -- pixels cut from each side of a corner

---@class Point
---@field x integer
---@field y integer

---@class Hint
---@field x number Shown once the leading piece has passed this.
---@field text string `{b}` stands for the name of that button.

---@class LevelPlan
---@field name string
---@field width integer
---@field ground number[] The skyline from left to right: x1, y1, x2, y2, ...
---@field roof? number[] The outline of rock that hangs from the top.
---@field checkpoints Point[] On the ground. The first is the start.
---@field goal? Point
---@field hints? Hint[]
---@field lava? Pool[]
---@field prop? table The plan of its machinery, with the module that makes it as `kind`.

---@class Level: LevelPlan
---@field rock Grid
---@field picture Grid
---@field lava Pool[]

local Level = {}

---Cuts the corners off an outline.
---@param outline number[]
---@param bevel number
---@return number[]
local function rounded(outline, bevel)
  local points = {}
  for index = 1, #outline, 2 do
    local following = (index + 1) % #outline + 1
    local x, y = outline[index], outline[index + 1]
    local dx, dy = outline[following] - x, outline[following + 1] - y
    local cut = math.min(bevel / math.sqrt(dx * dx + dy * dy), 0.3)
    table.insert(points, { x + dx * cut, y + dy * cut })
    table.insert(points, { x + dx * (1 - cut), y + dy * (1 - cut) })
  end
  return flatten(points)
end

---This is too slow to do within a frame, so every level is built when the cart loads.
---@param plan LevelPlan
---@return Level
function Level.build(plan)
  local level = plan --[[@as Level]]
  local width, ground = plan.width, plan.ground
  local leftEdge = { -20, HEIGHT + 20, -20, ground[2] }
  local rightEdge = { width + 20, ground[#ground], width + 20, HEIGHT + 20 }

  level.lava, level.hints = plan.lava or {}, plan.hints or {}
  level.rock = Grid.new(width, HEIGHT)
  drawTo(level.rock)
  for _, outline in ipairs({ flatten({ leftEdge, ground, rightEdge }), plan.roof }) do
    polyFill(rounded(rounded(outline, BEVEL), BEVEL / 2), materials.ROCK)
  end
  drawTo()
  level.picture = terrain.paint(level)

  level.rock:fill(materials.ROCK, 0, 0, width, WALL)
  level.rock:fill(materials.ROCK, 0, 0, WALL, HEIGHT)
  level.rock:fill(materials.ROCK, width - WALL, 0, WALL, HEIGHT)
  return level
end

return Level
