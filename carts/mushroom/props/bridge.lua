-- A rope bridge: planks that hang from each other, and sag and sway under a load. A drawbridge
-- follows it.

local Drawbridge = require("props.drawbridge")

local PLANK, GAP, THICKNESS = 8, 2, 3
local MASS, DRAG, FRICTION = 1.5, 0.02, 1.2
local RAIL_HEIGHT = 9

---@class Span
---@field left integer With `right`, where the posts stand.
---@field right integer
---@field y integer
---@field sag number At the middle, with no load.

---@class Bridge: Prop
---@field span Span
---@field drawbridge Drawbridge
---@field ropes Joint[]
---@field planks Body[]
local Bridge = {}
Bridge.__index = Bridge

---@param span Span
---@param x number
---@return number
local function heightAt(span, x)
  return span.y + 1 + span.sag * math.sin(math.pi * (x - span.left) / (span.right - span.left))
end

---@param span Span
---@param world World
function Bridge:hang(span, world)
  local last, lastX = nil, span.left
  for number = 1, (span.right - span.left) // (PLANK + GAP) do
    local left = span.left + GAP + (number - 1) * (PLANK + GAP)
    local right = left + PLANK
    local leftY, rightY = heightAt(span, left), heightAt(span, right)
    local plank = world:box({
      x = (left + right) / 2,
      y = (leftY + rightY) / 2,
      width = PLANK,
      height = THICKNESS,
      angle = math.deg(math.atan(rightY - leftY, PLANK)),
    })
    plank.mass, plank.drag, plank.friction = MASS, DRAG, FRICTION
    table.insert(self.planks, plank)
    self:tie(world, plank, left, leftY, last, lastX, heightAt(span, lastX))
    last, lastX = plank, right
  end
  self:tie(world, assert(last), lastX, heightAt(span, lastX), nil, span.right, span.y + 1)
end

---@param world World
---@param a Body
---@param ax number
---@param ay number
---@param b Body|nil A post, if there is none.
---@param bx number
---@param by number
function Bridge:tie(world, a, ax, ay, b, bx, by)
  local ends = { a = a, ax = ax, ay = ay, b = b, bx = bx, by = by, rope = true, collide = false }
  table.insert(self.ropes, world:link(ends))
end

---@param plan {span: Span, drawbridge: DrawbridgePlan}
---@param stage Stage
---@return Bridge
function Bridge.new(plan, stage)
  local bridge = setmetatable({ span = plan.span, ropes = {}, planks = {} }, Bridge)
  bridge:hang(plan.span, stage.world)
  bridge.drawbridge = Drawbridge.new(plan.drawbridge, stage)
  return bridge
end

---@param stage Stage
function Bridge:update(stage)
  self.drawbridge:update(stage)
end

---@param x number
---@return number
function Bridge:focus(x)
  return self.drawbridge:focus(x)
end

function Bridge:drawBehind()
  local span = self.span
  rectFill(span.left - 3, span.y - RAIL_HEIGHT - 2, 3, 2 * RAIL_HEIGHT, 3)
  rectFill(span.right, span.y - RAIL_HEIGHT - 2, 3, 2 * RAIL_HEIGHT, 3)
  for _, rope in ipairs(self.ropes) do
    local x1, y1, x2, y2 = rope:ends()
    line(x1, y1, x2, y2, 2)
    line(x1, y1 - RAIL_HEIGHT, x2, y2 - RAIL_HEIGHT, 3)
  end
  for _, plank in ipairs(self.planks) do
    local x1, y1 = plank:toWorld(-PLANK / 2, 0)
    local x2, y2 = plank:toWorld(PLANK / 2, 0)
    line(x1, y1 - RAIL_HEIGHT, x2, y2 - RAIL_HEIGHT, 3)
    line(plank.x, plank.y, plank.x, plank.y - RAIL_HEIGHT, 4)
    plank:draw({ colors = { 2 }, lit = 1 })
  end
  self.drawbridge:drawBehind()
end

---@param stage Stage
function Bridge:drawInFront(stage)
  self.drawbridge:drawInFront(stage)
end

return Bridge
