-- A door that stays up only while cells rest on its switch.

local Door = require("props.door")
local sounds = require("sounds")
local switch = require("props.switch")

local SIGHT = 58 -- the farthest from the door that the camera still shows it

---@class Gate: Prop
---@field switch Point
---@field door Door
---@field pressed boolean
local Gate = {}
Gate.__index = Gate

---@param plan {door: DoorPlan, switch: Point}
---@param stage Stage
---@return Gate
function Gate.new(plan, stage)
  local door = Door.new(plan.door, stage)
  return setmetatable({ switch = plan.switch, door = door, pressed = false }, Gate)
end

---@param stage Stage
function Gate:update(stage)
  local pressed = switch.depth(self.switch, stage.organism) == 1
  if pressed ~= self.pressed then
    sounds.play(pressed and "open" or "shut", stage.frame)
    self.pressed = pressed
  end
  self.door:move(stage, pressed and 1 or 0)
end

---Keeps both the switch and the door in sight, until the organism is through.
---@param x number
---@return number
function Gate:focus(x)
  local doorX = self.door.plan.x
  return x < doorX + Door.WIDTH and doorX - SIGHT or x
end

function Gate:drawBehind()
  self.door:draw()
end

---@param stage Stage
function Gate:draw(stage)
  local plan = self.door.plan
  local middle, wireY = self.switch.x + switch.WIDTH // 2, plan.top + plan.height + 9
  local doorX, color = plan.x + Door.WIDTH // 2, self.pressed and 1 or 4
  line(middle, self.switch.y, middle, wireY, color)
  line(middle, wireY, doorX, wireY, color)
  line(doorX, wireY, doorX, plan.top + plan.height, color)
  if self.pressed then
    circFill(middle + stage.frame % (doorX - middle), wireY, 2, 0)
  end
  switch.draw(self.switch, switch.depth(self.switch, stage.organism), stage.frame)
end

return Gate
