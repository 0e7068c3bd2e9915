-- A bridge on a hinge, held up by a rope. The eraser cuts the rope, and it falls across the gap.

local Eraser = require("eraser")
local Plank = require("props.plank")
local sounds = require("sounds")

local TIE = 0.9 -- how far along the bridge the rope is tied
local STRANDS = 12 -- places along the rope where it can be cut
local GHOST_SHARE = 0.25 -- of the way along the rope
local SIGHT = 60 -- pixels before the gap from which the camera looks ahead
local LOOK_AHEAD = 30

---@class DrawbridgePlan
---@field plank PlankPlan Pinned to the far bank, and leaning over the gap.
---@field hook Point Where the rope is tied to the rock.

---@class Drawbridge
---@field plank Plank
---@field rope? Joint Until it is cut.
local Drawbridge = {}
Drawbridge.__index = Drawbridge

---@param plan DrawbridgePlan
---@param stage Stage
---@return Drawbridge
function Drawbridge.new(plan, stage)
  local plank, hook = Plank.new(plan.plank, stage.world), plan.hook
  local x, y = plank:placeAt(-TIE * plan.plank.left)
  local ends = { a = plank.body, ax = x, ay = y, bx = hook.x, by = hook.y, rope = true }
  return setmetatable({ plank = plank, rope = stage.world:link(ends) }, Drawbridge)
end

---@param rope Joint
---@param share number Of the way from the bridge to the hook.
---@return number x
---@return number y
local function along(rope, share)
  local x1, y1, x2, y2 = rope:ends()
  return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
end

---@param rope Joint
---@param stage Stage
---@return boolean
local function isRubbed(rope, stage)
  for strand = 1, STRANDS do
    local x, y = along(rope, strand / STRANDS)
    if stage.eraser:covers(x - stage.cameraX, y - stage.cameraY) then
      return true
    end
  end
  return false
end

---@param stage Stage
function Drawbridge:update(stage)
  local rope = self.rope
  if rope and isRubbed(rope, stage) then
    for strand = 1, STRANDS do
      stage.particles:add("husk", along(rope, strand / STRANDS))
    end
    sounds.play("boing", stage.frame)
    stage.world:remove(rope)
    self.rope = nil
  end
end

---@param x number
---@return number
function Drawbridge:focus(x)
  local plan = self.plank.plan
  return self.rope and x > plan.x - plan.left - SIGHT and x + LOOK_AHEAD or x
end

function Drawbridge:drawBehind()
  if self.rope then
    local x1, y1, x2, y2 = self.rope:ends()
    line(x1, y1 + 1, x2, y2 + 1, 3)
    line(x1, y1, x2, y2, 0)
  end
  self.plank:draw()
end

---@param stage Stage
function Drawbridge:drawInFront(stage)
  if self.rope then
    local x, y = along(self.rope, GHOST_SHARE)
    Eraser.drawGhost(x, y + 6 * math.sin(stage.frame / 12), 1)
  end
end

return Drawbridge
