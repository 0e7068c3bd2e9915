-- The beetle paces its pit, and eats what it finds on the floor. One spot on its back glows at a
-- time: smother all three, and it gives up, and the door opens.

local Door = require("props.door")
local art = require("art.beetle")
local sounds = require("sounds")

local WIDTH, HEIGHT = art.WIDTH, art.HEIGHT
local SPEED, SPEED_PER_WOUND = 0.2, 0.08
local TURNING = 0.02 -- the most that its speed changes in a frame, so that a rider keeps its grip
local JAW_REACH, JAW_HEIGHT = 5, 9
local SPOT_REACH = 6
local SMOTHER_FRAMES = 50
local SLUMP, SLUMP_SPEED = 10, 0.1

---Where each spot is on the shell, in the order that they glow.
---@type Point[]
local SPOTS = { { x = WIDTH - 14, y = 3 }, { x = 14, y = 3 }, { x = WIDTH // 2, y = 0 } }

---@class BeetlePlan
---@field left integer With `right`, the ends of its beat.
---@field right integer
---@field floor integer
---@field door DoorPlan

---@class Beetle: Prop
---@field plan BeetlePlan
---@field body Body
---@field door Door
---@field heading integer -1 or 1.
---@field wounds integer
---@field smothered integer Frames for which the glowing spot has been covered.
local Beetle = {}
Beetle.__index = Beetle

---@param plan BeetlePlan
---@param stage Stage
---@return Beetle
function Beetle.new(plan, stage)
  local x, y = plan.right - WIDTH, plan.floor - HEIGHT
  local body = stage.world:piece({ grid = art.SHELL, x = x, y = y, fixed = true, friction = 2 })
  local door = Door.new(plan.door, stage)
  local beetle = { plan = plan, body = body, door = door, heading = -1, wounds = 0, smothered = 0 }
  return setmetatable(beetle, Beetle)
end

---@return Point? place In the level, of the spot that glows. There is none once it is beaten.
function Beetle:weakSpot()
  local spot = SPOTS[self.wounds + 1]
  return spot and { x = self.body.x + spot.x, y = self.body.y + spot.y }
end

function Beetle:pace()
  local body, plan = self.body, self.plan
  if body.x < plan.left then
    self.heading = 1
  elseif body.x + WIDTH > plan.right then
    self.heading = -1
  end
  local wanted = self.heading * (SPEED + SPEED_PER_WOUND * self.wounds)
  body.vx = body.vx + clamp(wanted - body.vx, -TURNING, TURNING)
end

---@param stage Stage
function Beetle:eat(stage)
  local left, right = self.body.x - JAW_REACH, self.body.x + WIDTH + JAW_REACH
  local top = self.plan.floor - JAW_HEIGHT
  stage:destroy(function(x, y)
    return y > top and x > left and x < right
  end)
end

---@param stage Stage
---@param spot Point
function Beetle:suffer(stage, spot)
  local size = 2 * SPOT_REACH
  local isCovered = stage.organism:countIn(spot.x - SPOT_REACH, spot.y - SPOT_REACH, size, size) > 1
  self.smothered = math.max(self.smothered + (isCovered and 1 or -1), 0)
  if self.smothered == SMOTHER_FRAMES then
    self.wounds, self.smothered = self.wounds + 1, 0
    stage.particles:burst(spot.x, spot.y, 24)
    stage:noteProgress()
    sounds.play(self.wounds == #SPOTS and "beaten" or "squeal", stage.frame)
  end
end

---@param stage Stage
function Beetle:update(stage)
  local body, spot = self.body, self:weakSpot()
  if spot then
    self:pace()
    self:eat(stage)
    self:suffer(stage, spot)
  else
    body.vx, body.vy = 0, body.y < self.plan.floor - HEIGHT + SLUMP and SLUMP_SPEED or 0
    self.door:move(stage, 1)
  end
end

---@param stage Stage
function Beetle:drawBehind(stage)
  self.door:draw()
  art.draw(self.body, self:weakSpot() and self.heading, stage.frame)
end

---@param stage Stage
function Beetle:drawInFront(stage)
  for number = self.wounds + 1, #SPOTS do
    local x, y = self.body.x + SPOTS[number].x, self.body.y + SPOTS[number].y
    local smothered = number == self.wounds + 1 and self.smothered / SMOTHER_FRAMES or nil
    art.drawSpot(x, y, smothered, stage.frame)
  end
end

return Beetle
