-- Turns a density field and its paint into pixels. The ground and its loose chunks both use this.
local materials = require("materials")
local pen = require("pen")
local rules = require("rules")

local soil = {}

---The pixels between two samples of density.
soil.CELL = 2
---Samples above this are solid.
soil.LEVEL = 128
soil.SOLID = 255
---How deep the light and the shadow reach in from an edge.
soil.RIM = 3

local CRATER_SOFTNESS = 4 -- pixels over which the density falls to nothing
local LIGHTER = { 1, 1, 2, 3 }
local DARKER = { 2, 3, 4, 5, [pen.LIGHTEST] = 1 }

---Recolours the pixels that have open air `dy` rows away.
---@param pixels Grid
---@param dy integer
---@param colors table<integer, integer>
local function tintRim(pixels, dy, colors)
  local tinted = pixels:clone()
  tinted:remap(colors)
  tinted:copy(pixels, 0, -dy, { transparent = 0, value = 0 })
  pixels:copy(tinted, 0, 0, { transparent = 0 })
end

---Draws the solid part of a density field in its paint, lit from above.
---@param density Grid
---@param paint Grid decides the size of the result
---@param top integer the row of the field, in pixels, that `paint` starts at
---@param wrap boolean
---@return Grid
function soil.render(density, paint, top, wrap)
  local flat = Grid.new(paint.width, paint.height)
  drawTo(flat)
  density:march(0, -top, soil.CELL, soil.SOLID, { level = soil.LEVEL, wrap = wrap })
  flat:copy(paint, 0, 0, { mode = "min" })

  local tinted = flat:clone()
  tintRim(tinted, soil.RIM, DARKER)
  tintRim(tinted, -soil.RIM, LIGHTER)
  drawTo(flat)
  tinted:draw(0, 0, { lit = materials.LIT })
  drawTo()
  return flat
end

---Takes a crater out of a density field.
---@param density Grid
---@param x number in pixels from the field's corner
---@param y number
---@param wrap boolean
function soil.carve(density, x, y, wrap)
  -- The outline runs through the middle of the brush's soft rim.
  local radius = (rules.CRATER_RADIUS + CRATER_SOFTNESS / 2) / soil.CELL
  local options = { softness = CRATER_SOFTNESS / soil.CELL, wrap = wrap }
  density:brush(soil.sample(x), soil.sample(y), radius, -soil.SOLID, options)
end

---Cuts a density field in two, with a jagged line across the middle of its longer side.
---@param density Grid
function soil.crack(density)
  local isTall = density.height > density.width
  local middle = math.max(density.width, density.height) // 2
  for along = 0, math.min(density.width, density.height) - 1 do
    local across = middle + math.floor(2 * math.sin(along / 3) + math.sin(along / 1.3))
    -- Two samples at a time, so that none stay joined by their corners.
    density:fill(0, isTall and along or across, isTall and across or along, 2, 2)
  end
end

---Where a coordinate lies among the samples, each of which is at the centre of a pixel.
---@param pixels number
---@return number
function soil.sample(pixels)
  return (pixels - 0.5) / soil.CELL
end

return soil
