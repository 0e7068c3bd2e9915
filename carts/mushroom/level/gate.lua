-- A door that stays up only while cells rest on its switch.

local sounds = require("sounds")

local WIDTH = 8
local SWITCH_WIDTH = 20
local SWITCH_REACH = 5 -- pixels above the switch within which a cell presses it
local SPEED = 2 -- pixels a frame, which must divide the height
local PEEK = 4 -- pixels of an open door that are still drawn
local SIGHT = 60 -- the farthest from the door that the camera still shows it
local DOOR_SPRITE, ARROW_SPRITE = 16, 24

---@class GatePlan
---@field x integer With `top`, the closed door's corner.
---@field top integer
---@field height integer
---@field switchX integer With `switchY`, the switch's left end.
---@field switchY integer

---@class Gate
---@field plan GatePlan
---@field rock Grid The door is written into it, so it stops bodies and growth as rock does.
---@field length integer How much of the door is down.
---@field pressed boolean
local Gate = {}
Gate.__index = Gate

---@param plan GatePlan
---@param rock Grid
---@return Gate
function Gate.new(plan, rock)
  rock:fill(1, plan.x, plan.top, WIDTH, plan.height)
  return setmetatable({ plan = plan, rock = rock, length = plan.height, pressed = false }, Gate)
end

---@param organism Organism
---@param frame integer
function Gate:update(organism, frame)
  local plan = self.plan
  local pressed = organism:countIn(
    plan.switchX,
    plan.switchY - SWITCH_REACH,
    SWITCH_WIDTH,
    SWITCH_REACH
  ) > 0
  if pressed ~= self.pressed then
    sounds.play(pressed and "open" or "shut", frame)
    self.pressed = pressed
  end

  local bottom = plan.top + self.length
  if pressed and self.length > 0 then
    self.length = self.length - SPEED
    self.rock:fill(0, plan.x, bottom - SPEED, WIDTH, SPEED)
  elseif not pressed and self.length < plan.height then
    local isBlocked = organism:countIn(plan.x - 2, bottom - 2, WIDTH + 4, SPEED + 4) > 0
    if not isBlocked then
      self.length = self.length + SPEED
      self.rock:fill(1, plan.x, bottom, WIDTH, SPEED)
    end
  end
end

---Where the camera should look: ahead of the organism while that is needed to see the door.
---@param x number
---@return number
function Gate:focus(x)
  return self.pressed and math.max(x, self.plan.x - SIGHT) or x
end

---Draw it before the rock, into which it slides.
function Gate:drawDoor()
  local plan = self.plan
  for y = plan.top + math.max(self.length, PEEK) - 8, plan.top - 8, -8 do
    sprite(plan.x, y, DOOR_SPRITE, self.pressed and 1 or 0)
  end
end

---@param frame integer
function Gate:drawSwitch(frame)
  local plan = self.plan
  local x, y = plan.switchX, plan.switchY
  local middle, wireY = x + SWITCH_WIDTH // 2, y + 9
  local doorX, color = plan.x + WIDTH // 2, self.pressed and 1 or 4
  line(middle, y, middle, wireY, color)
  line(middle, wireY, doorX, wireY, color)
  line(doorX, wireY, doorX, plan.top + plan.height, color)
  if self.pressed then
    circFill(middle + frame % (doorX - middle), wireY, 2, 0)
  end
  local rise = self.pressed and 0 or 3
  rectFill(x - 1, y - rise - 1, SWITCH_WIDTH + 2, rise + 7, 7)
  rectFill(x, y - rise, SWITCH_WIDTH, rise + 3, 1)
  rectFill(x, y - rise, SWITCH_WIDTH, 1, 0)
  rectFill(x - 2, y + 3, SWITCH_WIDTH + 4, 2, 3)
  if not self.pressed then
    sprite(middle - 4, y - 15 + math.sin(frame / 10) * 2, ARROW_SPRITE)
  end
end

return Gate
