-- A cart that drives through lava, towards whichever end the organism leans on.

local Barricade = require("props.barricade")
local sounds = require("sounds")
local switch = require("props.switch")

local CELL, COLUMNS, ROWS = 2, 30, 4
local RADIUS, AXLE_OFFSET, AXLE_DROP = 8, 20, 12
local BODY_MASS, WHEEL_MASS = 60, 10
local DECK_FRICTION, TYRE_FRICTION = 1.2, 1.5
local STRENGTH, SPRING = 120, 22
local SPIN_PER_PIXEL, TOP_SPIN = 0.7, 6 -- degrees a frame, by how far it leans
local UNDER_WAY = 0.2 -- pixels a frame
local LEAST_LOAD = 70 -- cells
local LOOK = { colors = { 3, 2 }, lit = 1, shaded = 4 }

---@class Cart: Prop
---@field body Body
---@field axles Joint[]
---@field barricade Barricade
local Cart = {}
Cart.__index = Cart

---@param plan {x: integer, y: integer, barricade: BarricadePlan} From the left end of its deck.
---@param stage Stage
---@return Cart
function Cart.new(plan, stage)
  local tub = Grid.new(COLUMNS, ROWS, 1)
  tub:fill(0, 1, 0, COLUMNS - 2, 1)
  for x = 2, COLUMNS - 2, 5 do
    tub:set(x, 2, 2)
  end
  local body = stage.world:piece({ grid = tub, cell = CELL, x = plan.x, y = plan.y })
  body.mass, body.friction = BODY_MASS, DECK_FRICTION

  local axles = {}
  for side = -1, 1, 2 do
    local x, y = body.centerX + side * AXLE_OFFSET, plan.y + AXLE_DROP + RADIUS / 2
    local wheel = stage.world:circle({ x = x, y = y, radius = RADIUS, rolls = true })
    wheel.mass, wheel.friction = WHEEL_MASS, TYRE_FRICTION
    local axle = { a = wheel, b = body, spring = SPRING, motor = 0, strength = STRENGTH }
    table.insert(axles, stage.world:wheel(axle))
  end
  local barricade = Barricade.new(plan.barricade, stage)
  return setmetatable({ body = body, axles = axles, barricade = barricade }, Cart)
end

---How far the organism's weight is from the middle of the deck, or 0 if it is not aboard.
---@param organism Organism
---@return number
function Cart:lean(organism)
  local body, count, sum = self.body, 0, 0
  for _, piece in ipairs(organism.pieces) do
    for _, cell in ipairs(piece.cells) do
      local offset = cell.worldX - body.centerX
      if math.abs(offset) < COLUMNS * CELL / 2 and cell.worldY < body.centerY then
        count, sum = count + 1, sum + offset
      end
    end
  end
  return count >= LEAST_LOAD and sum / count or 0
end

---@param stage Stage
function Cart:update(stage)
  local spin = clamp(self:lean(stage.organism) * SPIN_PER_PIXEL, -TOP_SPIN, TOP_SPIN)
  for _, axle in ipairs(self.axles) do
    axle.motor = spin
  end
  if math.abs(self.body.vx) > UNDER_WAY then
    sounds.play("click", stage.frame)
  end
  self.barricade:update(stage, self.body.centerX + COLUMNS * CELL / 2)
end

function Cart:drawBehind()
  self.barricade:draw()
end

function Cart:draw()
  for _, axle in ipairs(self.axles) do
    local wheel = axle.a
    circFill(wheel.x, wheel.y, RADIUS + 1, 7)
    circStroke(wheel.x, wheel.y, RADIUS, 2)
    for _, spoke in ipairs({ { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }) do
      local x, y = wheel:toWorld(spoke[1] * (RADIUS - 2), spoke[2] * (RADIUS - 2))
      line(wheel.x, wheel.y, x, y, 3)
    end
  end
  self.body:draw(LOOK)
end

---Points at the end of the deck to lean on, until it is under way in that direction.
---@param stage Stage
function Cart:drawInFront(stage)
  local heading = self.barricade:needsRunUp() and -1 or 1
  if self.body.vx * heading < UNDER_WAY then
    switch.point(self.body.centerX + heading * AXLE_OFFSET, self.body.y - 2, stage.frame)
  end
end

return Cart
