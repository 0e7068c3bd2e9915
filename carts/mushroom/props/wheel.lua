-- A treadwheel, sunk in the floor. Weight on its far side turns it, and winds up a door. A ratchet
-- keeps it from turning back.

local Door = require("props.door")
local sounds = require("sounds")
local switch = require("props.switch")

local MASS, GRIP = 30, 3
local SPIN, PICKUP = 0.7, 0.05 -- degrees a frame, and the share of the way to that in a frame
local TREAD = 0.7 -- how far from the top it can be trodden, in radii
local DEGREES_TO_OPEN = 240
local DEGREES_PER_CLICK = 15
local SPOKES = 8
local SIGHT = 58 -- the farthest from the door that the camera still shows it

---@class WheelPlan
---@field x number With `y`, the hub.
---@field y number
---@field radius integer
---@field door DoorPlan

---@class Wheel: Prop
---@field body Body
---@field pin Joint
---@field door Door
---@field turned number Degrees so far.
local Wheel = {}
Wheel.__index = Wheel

---@param plan WheelPlan
---@param stage Stage
---@return Wheel
function Wheel.new(plan, stage)
  local body = stage.world:circle({ x = plan.x, y = plan.y, radius = plan.radius, rolls = true })
  body.layer, body.mass, body.friction = stage.SUNKEN_LAYER, MASS, GRIP
  local pin = stage.world:pin({ a = body, motor = 0 })
  local door = Door.new(plan.door, stage)
  return setmetatable({ body = body, pin = pin, door = door, turned = 0 }, Wheel)
end

---@param stage Stage
function Wheel:update(stage)
  local spin, clicks = self.pin.motor, self.turned // DEGREES_PER_CLICK
  self.turned = self.turned + spin
  if self.turned // DEGREES_PER_CLICK > clicks then
    sounds.play("click", stage.frame)
    stage:noteProgress()
  end

  local leader, body = stage.organism:leader(), self.body
  local lean = leader and leader.body:touching(body) and leader.body.centerX - body.x or 0
  local isTrodden = lean > 0 and lean < TREAD * body.radius and self.turned < DEGREES_TO_OPEN
  self.pin.motor = spin + ((isTrodden and SPIN or 0) - spin) * PICKUP

  -- Thin cells get through any gap, so the door is slow to start.
  self.door:move(stage, math.min(self.turned / DEGREES_TO_OPEN, 1) ^ 3)
end

---@param x number
---@return number
function Wheel:focus(x)
  return x > self.body.x - self.body.radius and math.max(x, self.door.plan.x - SIGHT) or x
end

function Wheel:drawBehind()
  self.door:draw()
end

function Wheel:draw()
  local body, plan = self.body, self.door.plan
  local x, y, radius = body.x, body.y, body.radius
  circFill(x, y, radius + 1, 2)
  circFill(x, y, radius - 2, 7)
  for spoke = 1, SPOKES do
    local turn = 2 * math.pi * spoke / SPOKES
    local rimX, rimY = body:toWorld(math.cos(turn) * (radius - 2), math.sin(turn) * (radius - 2))
    line(x, y, rimX, rimY, 3)
    circFill(rimX, rimY, 2, 0)
  end

  -- The rope to the door, on which a bead shows how much has been wound.
  local doorX = plan.x + Door.WIDTH // 2
  line(x, y, doorX, y, 1)
  line(doorX, y, doorX, plan.top + plan.height, 1)
  circFill(doorX + (x - doorX) * math.min(self.turned / DEGREES_TO_OPEN, 1), y, 3, 0)
  circFill(x, y, 4, 2)
end

---@param stage Stage
function Wheel:drawInFront(stage)
  if self.turned < DEGREES_TO_OPEN then
    local body = self.body
    switch.point(body.x + TREAD * body.radius / 2, body.y - body.radius - 2, stage.frame)
  end
end

return Wheel
