-- A see-saw that works a ratchet. Each time that it is tipped the other way a lamp lights, and the
-- last lamp opens a door.

local Door = require("props.door")
local Plank = require("props.plank")
local sounds = require("sounds")
local switch = require("props.switch")

local LAMPS = 3 -- an odd number, so that the last tip is towards the door
local TIPPED = 7 -- degrees
local SEAT = 30 -- from the pin to where the arrow points
local LAMP_SPACING, LAMP_RISE = 12, 48

---@class SeeSaw: Prop
---@field plank Plank
---@field door Door
---@field lit integer Lamps.
local SeeSaw = {}
SeeSaw.__index = SeeSaw

---@param plan {plank: PlankPlan, door: DoorPlan} The longer left arm keeps it down at first.
---@param stage Stage
---@return SeeSaw
function SeeSaw.new(plan, stage)
  local plank, door = Plank.new(plan.plank, stage.world), Door.new(plan.door, stage)
  return setmetatable({ plank = plank, door = door, lit = 0 }, SeeSaw)
end

---@return integer side The one that must go down next: 1 for the right, and -1 for the left.
function SeeSaw:nextSide()
  return self.lit % 2 == 0 and 1 or -1
end

---@return boolean
function SeeSaw:isOpen()
  return self.lit == LAMPS
end

---@param stage Stage
function SeeSaw:update(stage)
  if not self:isOpen() and self.plank.body.angle * self:nextSide() > TIPPED then
    self.lit = self.lit + 1
    stage:noteProgress()
    sounds.play(self:isOpen() and "open" or "checkpoint", stage.frame)
  end
  self.door:move(stage, self:isOpen() and 1 or 0)
end

---The lamps hang on a wire that runs from the pin to the rock over the door.
function SeeSaw:drawLamps()
  local x, y = self.plank.plan.x, self.plank.plan.y
  local wireY = y - LAMP_RISE
  line(x, y, x, wireY, 5)
  line(x, wireY, self.door.plan.x, wireY, 5)
  for lamp = 1, LAMPS do
    circFill(x + lamp * LAMP_SPACING, wireY, 5, 7)
    circFill(x + lamp * LAMP_SPACING, wireY, 4, lamp <= self.lit and 0 or 4)
  end
end

function SeeSaw:drawBehind()
  local x, y = self.plank.plan.x, self.plank.plan.y
  local post = { x - 2, y, x + 2, y, x + 8, y + 60, x - 8, y + 60 }
  self:drawLamps()
  polyFill(post, 6)
  polyStroke(post, 7)
  self.plank:draw()
  self.door:draw()
end

---@param stage Stage
function SeeSaw:drawInFront(stage)
  if not self:isOpen() then
    local x, y = self.plank:placeAt(SEAT * self:nextSide())
    switch.point(x, y - 6, stage.frame)
  end
end

return SeeSaw
