-- A studded plank that turns on a pin: the see-saw, and the drawbridge.

local CELL = 2
local THICKNESS = 3 -- cells
local MASS, DRAG, FRICTION = 12, 0.015, 1.2 -- the whole organism weighs 18
local BOARD, STUD = 1, 2
local STUD_SPACING = 6
local LOOK = { colors = { [BOARD] = 6, [STUD] = 2 }, lit = 1, shaded = 7 }

---@class PlankPlan
---@field x number With `y`, the pin.
---@field y number
---@field left integer The length of the left arm.
---@field right integer
---@field angle number At first.

---@class Plank
---@field plan PlankPlan
---@field body Body
local Plank = {}
Plank.__index = Plank

---@param plan PlankPlan
---@param world World
---@return Plank
function Plank.new(plan, world)
  local grid = Grid.new((plan.left + plan.right) // CELL, THICKNESS, BOARD)
  for x = 2, grid.width - 1, STUD_SPACING do
    grid:set(x, 1, STUD)
  end
  local body = world:piece({ grid = grid, cell = CELL, angle = plan.angle })
  body.mass, body.drag, body.friction = MASS, DRAG, FRICTION

  local plank = setmetatable({ plan = plan, body = body }, Plank)
  local pinX, pinY = plank:placeAt(0)
  body.x, body.y = plan.x - pinX, plan.y - pinY
  world:pin({ a = body, x = plan.x, y = plan.y })
  return plank
end

---@param distance number Along it from the pin. The left arm's are negative.
---@return number x
---@return number y
function Plank:placeAt(distance)
  return self.body:toWorld((self.plan.left + distance) / CELL, THICKNESS / 2)
end

function Plank:draw()
  local x, y = self.plan.x, self.plan.y
  self.body:draw(LOOK)
  circFill(x, y, 4, 7)
  circFill(x, y, 3, 2)
  setPixel(x, y, 7)
end

return Plank
