-- A plank on a pin. Its left end is the longer, so it rests on that side until it is outweighed.

local CELL = 2
local THICKNESS = 3 -- cells
local MASS, DRAG, FRICTION = 12, 0.015, 1.2 -- the whole organism weighs 18
local BOARD, STUD = 1, 2
local STUD_SPACING = 6
local LOOK = { colors = { [BOARD] = 6, [STUD] = 2 }, lit = 1, shaded = 7 }

---@class SeeSawPlan
---@field x number With `y`, the pin.
---@field y number
---@field left number The length of the left arm.
---@field right number
---@field angle number At rest.

---@class SeeSaw: Prop
---@field plan SeeSawPlan
---@field body Body
local SeeSaw = {}
SeeSaw.__index = SeeSaw

---@param plan SeeSawPlan
---@param stage Stage
---@return SeeSaw
function SeeSaw.new(plan, stage)
  local world = stage.world
  local grid = Grid.new((plan.left + plan.right) // CELL, THICKNESS, BOARD)
  for x = 2, grid.width - 1, STUD_SPACING do
    grid:set(x, 1, STUD)
  end
  local body = world:piece({ grid = grid, cell = CELL, angle = plan.angle })
  body.mass, body.drag, body.friction = MASS, DRAG, FRICTION
  local pinX, pinY = body:toWorld(plan.left / CELL, THICKNESS / 2)
  body.x, body.y = plan.x - pinX, plan.y - pinY
  world:pin({ a = body, x = plan.x, y = plan.y })
  return setmetatable({ plan = plan, body = body }, SeeSaw)
end

function SeeSaw:drawBehind()
  local x, y = self.plan.x, self.plan.y
  local post = { x - 2, y, x + 2, y, x + 8, y + 60, x - 8, y + 60 }
  polyFill(post, 6)
  polyStroke(post, 7)
  self.body:draw(LOOK)
  circFill(x, y, 4, 7)
  circFill(x, y, 3, 2)
  setPixel(x, y, 7)
end

return SeeSaw
