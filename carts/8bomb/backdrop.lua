-- The scenery behind the game: layers that are painted once, and slide at different speeds.
-- A ridge of hills hides the line where the sky gives way to the caverns.
local pen = require("pen")
local rules = require("rules")

local backdrop = {}

local WIDTH, HEIGHT = rules.WIDTH, rules.HEIGHT

-- How fast each layer moves, as a share of the camera's speed.
local SKY_SPEED, PEAKS_SPEED, RIDGE_SPEED = 0.15, 0.28, 0.45
local FAR_CAVE_SPEED, NEAR_CAVE_SPEED = 0.2, 0.45

local SKY_TOP, CLOUDS_TOP, PEAKS_TOP, RIDGE_TOP = -24, 52, 36, 44
local CLOUDS_HEIGHT, RIDGE_HEIGHT = 24, 72
local RIDGE_WAIST = 32 -- a row of the ridge that is solid from side to side
local CAVE_HEIGHT = 192 -- the caverns repeat after this many rows
local CLOUD_DRIFT = 0.04

---Each colour of the sky, and the row at which it starts.
local SKY_BANDS = { { 6, 0 }, { 5, 32 }, { 4, 50 }, { 3, 64 }, { 2, 76 } }
local SUN_X, SUN_Y, SUN_RADIUS = 94, 79, 12
local STARS = 40

---The summit of each mountain, from the back to the front.
local PEAKS = { { 16, 2 }, { 48, 9 }, { 121, 12 }, { 70, 18 } }
local PEAK_WIDTH, PEAK_HEIGHT = 44, 36 -- from its summit to its foot

local function paintSky()
  for _, band in ipairs(SKY_BANDS) do
    local color, top = band[1], band[2]
    for step = 1, 4 do
      dither(step / 4)
      rectFill(0, top - 8 + 2 * step, WIDTH, HEIGHT * 2, color)
    end
  end
  for _ = 1, STARS do
    setPixel(random(0, WIDTH - 1), random(0, 48), random(1, 4))
  end
  dither(0.5)
  pen.disc(SUN_X, SUN_Y, SUN_RADIUS + 5, 2)
  dither()
  -- Stripes keep the sun from passing for ground, which has the same colour.
  pen.disc(SUN_X, SUN_Y, SUN_RADIUS, 2)
  dither("#### .... #### ....")
  pen.disc(SUN_X, SUN_Y, SUN_RADIUS, 1)
  clip(0, 0, WIDTH, SUN_Y - 2)
  pen.disc(SUN_X, SUN_Y, SUN_RADIUS, pen.LIGHTEST)
  dither(".... #### .... ####")
  pen.disc(SUN_X, SUN_Y, SUN_RADIUS, 1)
  clip()
  dither()
end

local function paintClouds()
  for i = 0, 3 do
    local x, y, length = i * 30 + random(0, 6), random(2, 16), random(14, 26)
    rectFill(x + 4, y - 1, length // 2, 1, 3)
    rectFill(x, y, length, 1, 3)
    rectFill(x + 2, y + 1, length + 4, 1, 2)
  end
end

---@param top integer
---@param x number
local function paintPeak(top, x)
  local foot = top + PEAK_HEIGHT
  polyFill({ x, top, x + PEAK_WIDTH, foot, x - PEAK_WIDTH, foot }, 5)
  local sunlitSide = {
    { x, top },
    { x + PEAK_WIDTH, foot },
    { x + 14, foot },
    { x + 5, top + 19 },
    { x + 7, top + 14 },
    { x + 1, top + 8 },
  }
  polyFill(sunlitSide, 4)
end

local function paintPeaks()
  for _, peak in ipairs(PEAKS) do
    pen.wrapped(paintPeak, peak[2], peak[1], PEAK_WIDTH)
  end
  pen.hills(29, 2, HEIGHT, 5)
end

---A pine tree, a stalagmite or, with a negative height, a stalactite.
---@param x number
---@param y number
---@param height number
---@param color integer
local function paintSpike(x, y, height, color)
  local half = 2.5 + math.abs(height) / 10
  for middle = x % WIDTH - WIDTH, WIDTH + half, WIDTH do
    polyFill({ middle - half, y, middle, y - height, middle + half, y }, color)
  end
end

local function paintRidge()
  pen.hills(23, 2, RIDGE_WAIST + 6, 6)
  for x = 0, WIDTH - 1, 4 do
    paintSpike(x, RIDGE_WAIST + 5, -random(3, 9) * random(1, 3), 6)
    if math.sin(x / 9) > 0 then
      paintSpike(x, 26, random(9, 17), 6)
    end
  end
end

---Columns of rock that swell and narrow, with stalactites under their overhangs.
---@param count integer
---@param girth number half of a column's mean width
---@param color integer
local function paintColumns(count, girth, color)
  for i = 1, count do
    local middle, phase = i * WIDTH // count + random(-6, 6), random(0, CAVE_HEIGHT)
    for y = 0, CAVE_HEIGHT - 1 do
      local turn = (y + phase) / CAVE_HEIGHT * math.pi * 2
      local x = middle + 5 * math.sin(turn + i)
      local half = girth * (1 + 0.7 * math.sin(2 * turn)) + 1.5 * math.sin(11 * turn)
      rectFill(x - half, y, 2 * half, 1, color)
      rectFill(x - half - WIDTH, y, 2 * half, 1, color)
      if y % 5 == 0 and math.sin(2 * turn - 0.5) > 0.6 then
        for row = y - CAVE_HEIGHT, y, CAVE_HEIGHT do
          paintSpike(x - half + 3, row, -random(8, 26), color)
          paintSpike(x + half - 3, row, -random(8, 26), color)
        end
      end
    end
  end
end

local function paintFarCave()
  clear(5)
  dither(0.5)
  paintColumns(4, 8, 6)
  dither()
  for _ = 1, STARS do
    setPixel(random(0, WIDTH - 1), random(0, CAVE_HEIGHT - 1), random(3, 4))
  end
end

local function paintNearCave()
  paintColumns(2, 13, 6)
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
    clouds = newLayer(CLOUDS_HEIGHT, paintClouds),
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
    self.clouds:draw(frame * CLOUD_DRIFT, skyY + CLOUDS_TOP, { wrap = true })
    self.peaks:draw(0, PEAKS_TOP - cameraY * PEAKS_SPEED)
  end
  clip(0, horizon, WIDTH, HEIGHT - horizon)
  drawRepeating(self.farCave, cameraY * FAR_CAVE_SPEED)
  drawRepeating(self.nearCave, cameraY * NEAR_CAVE_SPEED)
  clip()
  self.ridge:draw(0, ridgeY)
end

return backdrop
