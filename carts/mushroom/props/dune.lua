-- Sand, which the eraser digs too, and a boulder that stands on some of it.

local Eraser = require("eraser")
local materials = require("level.materials")
local sounds = require("sounds")

local BOULDER_MASS = 400 -- the whole organism weighs 18
local BOULDER_FRICTION = 0.1 -- so that no cell can wedge it
local KEPT = { keep = materials.ROCK }
local LOOK = { colors = { [materials.SAND] = 1 }, lit = 0, shaded = 2 }

---@class DunePlan
---@field sand number[][] Outlines.
---@field lesson Point Where a ghost of the eraser rubs, while there is sand there.
---@field boulder {x: number, y: number, radius: number}

---@class Dune: Prop
---@field plan DunePlan
---@field flow Flow
---@field boulder Body
local Dune = {}
Dune.__index = Dune

---@param plan DunePlan
---@param stage Stage
---@return Dune
function Dune.new(plan, stage)
  local sand = Grid.new(stage.rock.width, stage.rock.height)
  drawTo(sand)
  polyFill(plan.sand, materials.SAND)
  drawTo()
  stage.rock:copy(sand, 0, 0, { mode = "under" })

  local x, y, radius = plan.boulder.x, plan.boulder.y, plan.boulder.radius
  local boulder = stage.world:circle({ x = x, y = y, radius = radius, rolls = true })
  boulder.mass, boulder.friction = BOULDER_MASS, BOULDER_FRICTION
  local flow = Flow.new(stage.rock, { [materials.SAND] = "powder" }, { world = stage.world })
  return setmetatable({ plan = plan, flow = flow, boulder = boulder }, Dune)
end

---@param stage Stage
function Dune:update(stage)
  local eraser = stage.eraser
  local x, y = eraser.x + stage.cameraX, eraser.y + stage.cameraY
  if next(stage.rock:dig(x, y, eraser.radius, KEPT)) then
    sounds.play("dig", stage.frame)
  end
  self.flow:step()
end

---@param stage Stage
function Dune:drawBehind(stage)
  stage:drawLoose(LOOK)
  local boulder = self.boulder
  circFill(boulder.x, boulder.y, boulder.radius + 1, 7)
  circFill(boulder.x, boulder.y, boulder.radius, 3)
  circFill(boulder.x + 1, boulder.y + 2, boulder.radius - 2, 4)
  for _, pit in ipairs({ { -6, -5, 3 }, { 7, 1, 4 }, { -3, 8, 2 } }) do
    local x, y = boulder:toWorld(pit[1], pit[2])
    circFill(x, y, pit[3], 5)
  end
end

---@param stage Stage
function Dune:drawInFront(stage)
  local boulder = self.plan.boulder
  local footing = { x = boulder.x, y = boulder.y + 2 * boulder.radius }
  for _, place in ipairs({ self.plan.lesson, footing }) do
    if stage.rock:get(place.x, place.y) == materials.SAND then
      Eraser.drawGhost(place.x + 6 * math.sin(stage.frame / 12), place.y, 7)
    end
  end
end

return Dune
