-- The values in the ground's pixels. A value is drawn as its remainder by 8, so each material has a
-- range of its own and can still come in any colour. Plain soil is 1 to 8.
local pen = require("pen")

local materials = {}

---Add a colour to one of these.
materials.ICE, materials.STONE = 16, 24

---These flow, and so are not part of the ground's shape.
materials.PALE_SAND, materials.SAND, materials.CINDER, materials.WATER = 32, 33, 35, 36
materials.LAVA = 41

local FIRST_LOOSE = materials.PALE_SAND
local ICE_FRICTION = 0.1
-- A ball's pixels weigh about 0.02, and a bomb's 0.016.
local WATER_MASS, LAVA_MASS = 0.026, 0.04

materials.FLOWING = {
  [materials.PALE_SAND] = "powder",
  [materials.SAND] = "powder",
  [materials.CINDER] = "powder",
  [materials.WATER] = "liquid",
  [materials.LAVA] = "liquid",
}

-- Lava crusts over in the open, so no crater stays deadly for good.
materials.REACTIONS = {
  { a = materials.LAVA, b = materials.WATER, intoA = materials.CINDER, intoB = 0 },
  { a = materials.LAVA, b = 0, intoA = materials.CINDER, chance = 0.002 },
}

---For `world:terrain`.
---@type table<integer, Material>
materials.PHYSICS = {
  [materials.WATER] = { liquid = WATER_MASS, drag = 0.06 },
  [materials.LAVA] = { liquid = LAVA_MASS, drag = 0.15 },
}

---Tables for `Grid:remap`: each empties the values that its name leaves out.
---@type table<integer, integer>, table<integer, integer>, table<integer, integer>
materials.ONLY_LOOSE, materials.ONLY_FIRM, materials.ONLY_LAVA = {}, {}, {}

---All but the powders.
---@type integer[]
materials.UNSWEPT = {}

---What each firm value looks like where the light falls on it.
---@type table<integer, integer>
materials.LIT = {}

---What is left of stone after one blast.
---@type table<integer, integer>
materials.CRACKED = {}

for color = 0, 7 do
  local soil = color == 0 and pen.LIGHTEST or color
  local ice, stone = materials.ICE + color, materials.STONE + color
  materials.PHYSICS[ice] = { friction = ICE_FRICTION }
  materials.LIT[soil], materials.LIT[ice] = pen.LIGHTEST, materials.ICE
  materials.LIT[stone], materials.CRACKED[stone] = materials.STONE + 2, math.max(color - 1, 1)
end
for value = 1, materials.LAVA do
  local emptied = value < FIRST_LOOSE and materials.ONLY_LOOSE or materials.ONLY_FIRM
  emptied[value] = 0
  materials.ONLY_LAVA[value] = value == materials.LAVA and value or 0
  if materials.FLOWING[value] ~= "powder" then
    table.insert(materials.UNSWEPT, value)
  end
end

---@param value integer|nil
---@return boolean
function materials.isIce(value)
  return value ~= nil and value >= materials.ICE and value < materials.STONE
end

---Whether it is part of the ground's shape, and so can hold other ground up.
---@param value integer|nil
---@return boolean
function materials.isFirm(value)
  return value ~= nil and value > 0 and value < FIRST_LOOSE
end

---@param value integer
---@return boolean
function materials.isSolid(value)
  return value ~= 0 and materials.FLOWING[value] ~= "liquid"
end

return materials
