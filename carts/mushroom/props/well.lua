-- A pond, and a dry well. The switch, in a niche at the bottom of the well, opens a spout, and the
-- water lifts the organism out.

local materials = require("level.materials")
local sounds = require("sounds")
local switch = require("props.switch")

local SPOUT_WIDTH = 6
local LOOK_BACK = 26 -- the camera looks this far back for the switch
local LOOK = { colors = { [materials.WATER] = 4 }, lit = 1 }

---@class WellPlan
---@field pond {left: integer, right: integer, top: integer}
---@field switch Point
---@field spout Point
---@field brim Point The water stops once it has risen to here.

---@class Well: Prop
---@field plan WellPlan
---@field flow Flow
---@field isOpen boolean
local Well = {}
Well.__index = Well

---@param plan WellPlan
---@param stage Stage
---@return Well
function Well.new(plan, stage)
  local pond = plan.pond
  local water = Grid.new(pond.right - pond.left, stage.rock.height, materials.WATER)
  stage.rock:copy(water, pond.left, pond.top, { mode = "under" })
  local flow = Flow.new(stage.rock, { [materials.WATER] = "liquid" })
  return setmetatable({ plan = plan, flow = flow, isOpen = false }, Well)
end

---@param stage Stage
function Well:update(stage)
  local plan = self.plan
  if not self.isOpen and switch.depth(plan.switch, stage.organism) == 1 then
    self.isOpen = true
    sounds.play("open", stage.frame)
  end
  if self.isOpen and stage.rock:get(plan.brim.x, plan.brim.y) == 0 then
    stage.rock:fill(materials.WATER, plan.spout.x, plan.spout.y, SPOUT_WIDTH, 1)
    sounds.play("pour", stage.frame)
    stage:noteProgress()
  end
  self.flow:step()
end

---@param x number
---@return number
function Well:focus(x)
  local isInWell = x > self.plan.brim.x
  return isInWell and not self.isOpen and x - LOOK_BACK or x
end

---@param stage Stage
function Well:drawBehind(stage)
  local spout = self.plan.spout
  line(spout.x - 1, spout.y, spout.x - 1, self.plan.switch.y, 3)
  stage:drawLoose(LOOK)
  rectFill(spout.x - 1, spout.y - 12, SPOUT_WIDTH + 2, 10, 3)
  rectFill(spout.x - 2, spout.y - 2, SPOUT_WIDTH + 4, 3, self.isOpen and 1 or 2)
end

---@param stage Stage
function Well:draw(stage)
  local place, spout = self.plan.switch, self.plan.spout
  local wireY = place.y + 4
  line(place.x, wireY, spout.x - 1, wireY, 3)
  line(spout.x - 1, wireY, spout.x - 1, place.y, 3)
  switch.draw(place, self.isOpen and 1 or switch.depth(place, stage.organism), stage.frame)
end

return Well
