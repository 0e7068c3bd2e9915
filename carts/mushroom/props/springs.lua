-- Pads on springs. One sinks while the whole organism rests on it, and then throws it. Rubbing
-- takes weight off it, and it rises again.

local Eraser = require("eraser")
local Organism = require("organism")
local sounds = require("sounds")
local switch = require("props.switch")

local WIDTH, THICKNESS, MASS = 60, 4, 40 -- wider than its pit, so that no cell jams it
local AIM = -62 -- degrees: up, and a little forwards
local SINK, THROW = 7, 16 -- pixels of travel, below and above where it rests
local SINK_SPEED, THROW_SPEED, RETURN_SPEED = 0.07, 4.2, 0.4
local FULL_LOAD = 0.96 * Organism.TOTAL
local LOAD_HEIGHT = 50
local COILS = 6
local GAUGE_WIDTH, GAUGE_DROP = 40, 19

---@class Pad
---@field place Point The middle of its top, at rest.
---@field body Body
---@field slider Joint
---@field isThrowing boolean

---@class Springs: Prop
---@field pads Pad[]
local Springs = {}
Springs.__index = Springs

---@param plan {pads: Point[]}
---@param stage Stage
---@return Springs
function Springs.new(plan, stage)
  local pads = {}
  for number, place in ipairs(plan.pads) do
    local body = stage.world:box({
      x = place.x,
      y = place.y + THICKNESS / 2,
      width = WIDTH,
      height = THICKNESS,
      layer = stage.SUNKEN_LAYER,
    })
    body.mass, body.friction = MASS, 2
    local slider = stage.world:slider({ a = body, angle = AIM, low = -SINK, high = THROW })
    pads[number] = { place = place, body = body, slider = slider, isThrowing = false }
  end
  return setmetatable({ pads = pads }, Springs)
end

---@param pad Pad
---@return number pixels Above where it rests.
local function travelOf(pad)
  return (pad.body.y - THICKNESS / 2 - pad.place.y) / math.sin(math.rad(AIM))
end

---@param piece Piece
---@param pad Pad
---@return boolean
local function isOver(piece, pad)
  return math.abs(piece.body.centerX - pad.place.x) < WIDTH / 2
end

---@param pad Pad
---@param stage Stage
local function work(pad, stage)
  local body, travel = pad.body, travelOf(pad)
  local load = stage.organism:countIn(body.x - WIDTH / 2, body.y - LOAD_HEIGHT, WIDTH, LOAD_HEIGHT)
  if pad.isThrowing then
    pad.isThrowing = travel < THROW - 0.5
  elseif travel < 0.5 - SINK then
    pad.isThrowing = true
    sounds.play("boing", stage.frame)
  end

  if pad.isThrowing then
    pad.slider.motor = THROW_SPEED
  elseif load >= FULL_LOAD and travel < 1 then
    pad.slider.motor = -SINK_SPEED
  else
    pad.slider.motor = clamp(-travel, -RETURN_SPEED, RETURN_SPEED)
  end
end

---@param stage Stage
function Springs:update(stage)
  for _, pad in ipairs(self.pads) do
    work(pad, stage)
  end
end

---A bar that fills as the pad sinks.
---@param pad Pad
local function drawGauge(pad)
  local x, y = pad.place.x - GAUGE_WIDTH // 2, pad.place.y + GAUGE_DROP
  rectFill(x, y, GAUGE_WIDTH, 3, 4)
  rectFill(x, y, GAUGE_WIDTH * clamp(-travelOf(pad) / SINK, 0, 1), 3, 0)
end

---@param stage Stage
function Springs:draw(stage)
  for _, pad in ipairs(self.pads) do
    local body, footX, footY = pad.body, pad.place.x - 8, pad.place.y + 20
    local lastX, lastY = footX, footY
    for coil = 1, COILS do
      local share = coil / COILS
      local x = footX + (body.x - footX) * share + (coil % 2 * 2 - 1) * 9
      local y = footY + (body.y - footY) * share
      line(lastX, lastY + 1, x, y + 1, 3)
      line(lastX, lastY, x, y, 1)
      lastX, lastY = x, y
    end
    body:draw({ colors = { 1 }, lit = 0, shaded = 3 })
    drawGauge(pad)
    switch.point(body.x, pad.place.y - 6, stage.frame)
  end
end

---Once the leading piece is on a pad, a ghost of the eraser rubs at those that are not.
---@param stage Stage
function Springs:drawInFront(stage)
  local leader = stage.organism:leader()
  for _, pad in ipairs(self.pads) do
    for _, piece in ipairs(stage.organism.pieces) do
      if leader and isOver(leader, pad) and not isOver(piece, pad) then
        Eraser.drawGhost(piece.body.centerX + 6 * math.sin(stage.frame / 12), piece.body.centerY, 1)
      end
    end
  end
end

return Springs
