-- The scenery behind the game: layers that are painted once, and slide at different speeds.
-- A ridge of hills hides the line where the sky gives way to the caverns.
local pen = require("pen")
local rules = require("rules")

local backdrop = {}

local WIDTH, HEIGHT = rules.WIDTH, rules.HEIGHT

-- How fast each layer moves, as a share of the camera's speed.
local SKY_SPEED, PEAKS_SPEED, RIDGE_SPEED = 0.1, 0.3, 0.6
local FAR_CAVE_SPEED, NEAR_CAVE_SPEED = 0.2, 0.45

local SKY_TOP, PEAKS_TOP, RIDGE_TOP = -24, 34, 44
local RIDGE_HEIGHT, RIDGE_WAIST = 84, 44 -- the waist is a row that is solid from side to side
local CAVE_HEIGHT = 256 -- the caverns repeat after this many rows
local CLOUD_DRIFT = 0.04

---Each colour of the sky, and the row at which it starts.
local SKY_BANDS = { { 6, 0 }, { 5, 32 }, { 4, 50 }, { 3, 64 }, { 2, 76 } }
local SUN_X, SUN_Y, SUN_RADIUS = 92, 74, 13

local function paintSky()
  for _, band in ipairs(SKY_BANDS) do
    local color, top = band[1], band[2]
    for step = 1, 4 do
      dither(step / 4)
      rectFill(0, top - 8 + 2 * step, WIDTH, HEIGHT * 2, color)
    end
  end
  for _ = 1, 40 do
    setPixel(random(0, WIDTH - 1), random(0, 48), random(1, 4))
  end
  dither(0.25)
  circFill(SUN_X, SUN_Y, SUN_RADIUS + 4, 2)
  dither()
  circFill(SUN_X, SUN_Y, SUN_RADIUS, 1)
  circFill(SUN_X, SUN_Y, SUN_RADIUS - 2, pen.LIGHTEST)
end

local function paintClouds()
  for i = 0, 3 do
    local x, y, length = i * 30 + random(0, 6), random(2, 20), random(14, 26)
    rectFill(x + 4, y - 1, length // 2, 1, 3)
    rectFill(x, y, length, 1, 3)
    rectFill(x + 2, y + 1, length + 4, 1, 2)
  end
end

---@param peak {top: integer, half: integer}
---@param x number
local function paintPeak(peak, x)
  local foot = peak.top + peak.half * 0.8
  polyFill({ x, peak.top, x + peak.half, foot, x - peak.half, foot }, 4)
  polyFill({ x, peak.top, x + peak.half, foot, x + 9, foot, x + 1, peak.top + 12, x + 3, peak.top + 7 }, 3)
end

local function paintPeaks()
  for _, place in ipairs({ { 44, 6 }, { 14, 0 }, { 122, 12 }, { 72, 17 }, { 98, 22 } }) do
    pen.wrapped(paintPeak, { top = place[2] + 4, half = 44 }, place[1], 44)
  end
  rectFill(0, 38, WIDTH, HEIGHT, 4)
  pen.hills(30, 4, HEIGHT, 5)
end

---A pine tree, a stalagmite or, with a negative height, a stalactite.
---@param spike {y: number, half: number, height: number, color: integer}
---@param x number
local function paintSpike(spike, x)
  polyFill({ x - spike.half, spike.y, x, spike.y - spike.height, x + spike.half, spike.y }, spike.color)
end

local function paintRidge()
  pen.hills(23, 2, RIDGE_WAIST + 12, 6)
  for x = 0, WIDTH - 1, 4 do
    local hanging = { y = RIDGE_WAIST + 11, half = random(3, 6), height = -random(4, 26), color = 6 }
    pen.wrapped(paintSpike, hanging, x, hanging.half)
    if math.sin(x / 9) > 0 then
      pen.wrapped(paintSpike, { y = 26, half = 3.5, height = random(10, 18), color = 6 }, x, 4)
    end
  end
end

---A shelf of rock with spikes above and below.
---@param shelf {y: integer, half: integer, color: integer, spikes: table[]}
---@param x number
local function paintShelf(shelf, x)
  for _, spike in ipairs(shelf.spikes) do
    paintSpike(spike, x + spike.offset)
  end
end

---@param color integer
---@param count integer
---@param size number
local function paintShelves(color, count, size)
  for i = 1, count do
    local y, spikes = 20 + (i - 1) * (CAVE_HEIGHT - 50) // (count - 1) * 0.95, {}
    for offset = -size, size, 3 do
      local fullness = 1.1 - math.abs(offset) / size
      local down, up = random(10, 38) * fullness, random(2, 7) * random(1, 3) * fullness
      table.insert(spikes, { offset = offset, y = y, half = 5, height = -down, color = color })
      table.insert(spikes, { offset = offset, y = y, half = 5, height = up, color = color })
    end
    pen.wrapped(paintShelf, { spikes = spikes }, (i * 53 + random(0, 16)) % WIDTH, size + 5)
  end
end

local function paintFarCave()
  clear(6)
  dither(0.5)
  paintShelves(5, 10, 24)
  dither()
  for _ = 1, 40 do
    setPixel(random(0, WIDTH - 1), random(0, CAVE_HEIGHT - 1), random(3, 5))
  end
end

local function paintNearCave()
  paintShelves(7, 5, 27)
end

---@param height integer
---@param paint function
---@return Grid
local function newLayer(height, paint)
  local layer = Grid.new(WIDTH, height)
  drawTo(layer)
  paint()
  drawTo()
  return layer
end

---@alias Backdrop table<string, Grid>

---@return Backdrop
function backdrop.new()
  return {
    sky = newLayer(HEIGHT - SKY_TOP, paintSky),
    clouds = newLayer(24, paintClouds),
    peaks = newLayer(HEIGHT, paintPeaks),
    ridge = newLayer(RIDGE_HEIGHT, paintRidge),
    farCave = newLayer(CAVE_HEIGHT, paintFarCave),
    nearCave = newLayer(CAVE_HEIGHT, paintNearCave),
  }
end

---@param layer Grid
---@param scrolled number
local function drawRepeating(layer, scrolled)
  local y = math.floor(-scrolled) % CAVE_HEIGHT
  layer:draw(0, y)
  layer:draw(0, y - CAVE_HEIGHT)
end

---@param self Backdrop
---@param cameraY number
---@param frame integer
function backdrop.draw(self, cameraY, frame)
  local ridgeY = math.floor(RIDGE_TOP - cameraY * RIDGE_SPEED)
  local horizon = ridgeY + RIDGE_WAIST
  if horizon > 0 then
    local skyY = math.min(SKY_TOP - cameraY * SKY_SPEED, 0)
    clip(0, 0, WIDTH, horizon)
    self.sky:draw(0, skyY)
    self.clouds:draw(frame * CLOUD_DRIFT, skyY + 52, { wrap = true })
    self.peaks:draw(0, PEAKS_TOP - cameraY * PEAKS_SPEED)
  end
  clip(0, horizon, WIDTH, HEIGHT - horizon)
  drawRepeating(self.farCave, cameraY * FAR_CAVE_SPEED)
  drawRepeating(self.nearCave, cameraY * NEAR_CAVE_SPEED)
  clip()
  self.ridge:draw(0, ridgeY)
end

return backdrop
