-- Paints a level's rock once: a lit crust, dark depths, and plants wherever it faces the sky.

local CLEAR = 255 -- the picture uses colour 0, so it needs another value for "nothing"
local CRUST = { 2, 3, 4, 6, 6, 6, 6, 6, 6 } -- colours by depth
local DEEP, VEIN, RIM = 7, 6, 5
local PLANTS = { first = 32, last = 39, spacing = 7 }
local STONES = { first = 40, last = 43, spacing = 9 }
local VINES = { first = 44, last = 46, spacing = 6 }

local terrain = {}

---The rock's colours, each plus 1 so that 0 can mean empty.
---@param rock Grid
---@return Grid
local function shade(rock)
  local shades = Grid.new(rock.width, rock.height)
  shades:noise({ seed = rock.width, size = 7, octaves = 2, low = VEIN + 1.55, high = DEEP + 1.8 })
  local air = Grid.new(rock.width, rock.height, 1)
  air:copy(rock, 0, 0, { mode = "subtract" })
  for _, offset in ipairs({ { -1, 0 }, { 1, 0 }, { 0, -1 } }) do
    shades:copy(air, offset[1], offset[2], { transparent = 0, value = RIM + 1 })
  end
  drawTo(shades)
  for depth = #CRUST, 1, -1 do
    -- Where the colour changes, dithering blends it into the next.
    dither(depth > 2 and CRUST[depth] ~= CRUST[depth + 1] and 0.5 or 1)
    air:draw(0, depth, { colors = CRUST[depth] + 1 })
  end
  dither()
  drawTo()
  shades:copy(rock, 0, 0, { mode = "mask" })
  return shades
end

---Calls `place` with a random sprite of a kind in columns all along the level.
---@param width integer
---@param kind {first: integer, last: integer, spacing: integer}
---@param place fun(x: integer, sprite: integer)
local function scatter(width, kind, place)
  for x = 0, width - kind.spacing, kind.spacing do
    place(x + random(kind.spacing - 1), random(kind.first, kind.last))
  end
end

---@param level Level
---@return Grid
function terrain.paint(level)
  local rock = level.rock
  local shades, picture = shade(rock), Grid.new(rock.width, rock.height, CLEAR)
  local lavaTop = level.lava[1] and level.lava[1].top or rock.height
  drawTo(picture)
  scatter(rock.width, PLANTS, function(x, plant)
    for y = 1, lavaTop do
      if rock:get(x, y) > 0 and rock:count(nil, x - 1, y - 20, 3, 19) == 0 then
        sprite(x - 4, y - 7, plant)
        break
      end
    end
  end)
  scatter(rock.width, VINES, function(x, vine)
    for y = 1, level.roof and lavaTop or 0 do
      if rock:get(x, y - 1) > 0 and rock:count(nil, x, y, 1, 20) == 0 then
        sprite(x - 4, y - 1, vine)
      end
    end
  end)
  shades:draw(0, 0, { colors = range(8) })
  scatter(rock.width, STONES, function(x, stone)
    local y = random(rock.height)
    if rock:count(nil, x, y - 8, 8, 18) == 8 * 18 then
      sprite(x, y, stone)
    end
  end)
  drawTo()
  return picture
end

local LOOK = { transparent = CLEAR }

---@param level Level
function terrain.draw(level)
  level.picture:draw(0, 0, LOOK)
end

return terrain
