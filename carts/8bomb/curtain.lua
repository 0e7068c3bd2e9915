-- The circles that cover the screen at the end of a game, and shrink away at the start of the next.
local rules = require("rules")

local curtain = {}

local SMALLEST, LARGEST = 5, 20
local LIGHTEST, DARKEST = 4, 6
local GROWTH, SHRINKING = 0.1, 0.8
local BARE, CLAIMED = 0, 1

---@class Circle
---@field x integer
---@field y integer
---@field radius number
---@field target integer the radius that it grows towards
---@field color integer

---@class Curtain
---@field circles Circle[]
---@field claimed Grid the pixels that the circles will cover when they are full grown
---@field closed boolean whether they cover the whole screen now

---A circle never quite reaches its target, so it is drawn at the nearest whole radius.
---@param circle Circle
---@return integer
local function drawnRadius(circle)
  return math.floor(circle.radius + 0.5)
end

---@return Curtain
function curtain.new()
  return { circles = {}, claimed = Grid.new(rules.WIDTH, rules.HEIGHT, BARE), closed = false }
end

---Starts a circle on a pixel that none has claimed, if there is one.
---@param self Curtain
local function addCircle(self)
  local x, y = self.claimed:randomCell(BARE)
  if not x then
    return
  end
  local target, color = random(SMALLEST, LARGEST), random(LIGHTEST, DARKEST)
  table.insert(self.circles, { x = x, y = y, radius = 0, target = target, color = color })
  -- The same call that draws the circle claims its pixels, so none can be missed.
  drawTo(self.claimed)
  circFill(x, y, target, CLAIMED)
  drawTo()
end

---One frame of covering the screen.
---@param self Curtain
function curtain.close(self)
  addCircle(self)
  self.closed = true
  for _, circle in ipairs(self.circles) do
    circle.radius = circle.radius + (circle.target - circle.radius) * GROWTH
    self.closed = self.closed and drawnRadius(circle) == circle.target
  end
end

---One frame of uncovering it.
---@param self Curtain
function curtain.open(self)
  self.closed = false
  local left = {}
  for _, circle in ipairs(self.circles) do
    circle.radius = circle.radius * SHRINKING
    if drawnRadius(circle) > 0 then
      table.insert(left, circle)
    end
  end
  self.circles = left
end

---@param self Curtain
function curtain.draw(self)
  for _, circle in ipairs(self.circles) do
    circFill(circle.x, circle.y, drawnRadius(circle), circle.color)
  end
end

return curtain
