-- A wall of beams across the cart's track. Each ram breaks one, but only after a run-up.

local materials = require("level.materials")
local sounds = require("sounds")

local BEAMS, BEAM_WIDTH = 3, 6
local RUN_UP = 24 -- pixels
local REACH = 3 -- a beam breaks when the cart, or a cell that it pushes, is this near
local SPLINTERS = 16
local BOLT_SPACING = 12

---@class BarricadePlan
---@field x integer With `top`, the first beam's corner.
---@field top integer
---@field height integer

---@class Barricade
---@field plan BarricadePlan
---@field broken integer Beams.
---@field hasRunUp boolean The cart has been far enough away since its last ram.
local Barricade = {}
Barricade.__index = Barricade

---@param plan BarricadePlan
---@param stage Stage
---@return Barricade
function Barricade.new(plan, stage)
  stage.rock:fill(materials.ROCK, plan.x, plan.top, BEAMS * BEAM_WIDTH, plan.height)
  return setmetatable({ plan = plan, broken = 0, hasRunUp = true }, Barricade)
end

---@return boolean
function Barricade:isStanding()
  return self.broken < BEAMS
end

---@return boolean
function Barricade:needsRunUp()
  return self:isStanding() and not self.hasRunUp
end

---@param stage Stage
---@param front number The cart's.
function Barricade:update(stage, front)
  local plan = self.plan
  local x = plan.x + self.broken * BEAM_WIDTH
  local isHit = x - front < REACH
    or stage.organism:countIn(x - REACH, 0, REACH, plan.top + plan.height) > 0
  if x - front > RUN_UP then
    self.hasRunUp = true
  elseif isHit and self.hasRunUp and self:isStanding() then
    self.broken, self.hasRunUp = self.broken + 1, false
    stage.rock:fill(0, x, plan.top, BEAM_WIDTH, plan.height)
    for splinter = 1, SPLINTERS do
      stage.particles:add("spore", x, plan.top + plan.height * splinter / SPLINTERS)
    end
    sounds.play("shut", stage.frame)
    stage:noteProgress()
  end
end

---Draw it before the rock and the lava, which hide its ends.
function Barricade:draw()
  local plan = self.plan
  for beam = self.broken, BEAMS - 1 do
    local x = plan.x + beam * BEAM_WIDTH
    rectFill(x, plan.top - 8, BEAM_WIDTH, plan.height + 8, 7)
    rectFill(x + 1, plan.top - 8, BEAM_WIDTH - 1, plan.height + 8, 2)
    rectFill(x + 1, plan.top - 8, 1, plan.height + 8, 1)
    for y = plan.top + beam * 4, plan.top + plan.height, BOLT_SPACING do
      rectFill(x + 3, y, 2, 2, 4)
    end
  end
end

return Barricade
