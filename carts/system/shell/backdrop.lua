-- The evening sky behind the launcher, and the console's name.

local ui = require("ui")

local backdrop = {}

local HORIZON = 100
---Where each colour of the sky ends, from the top down. It fades into the next on the way.
local BANDS = { { 7, 26 }, { 6, 48 }, { 5, 68 }, { 4, 84 }, { 3, 94 }, { 2, HORIZON } }
local FADE_STEPS, FADE_ROWS = 3, 2
local STAR_COUNT, TWINKLE_TICKS = 26, 24
local LOGO_SPRITE, LOGO_WIDTH, LOGO_ROW = 1, 7, 16

local stars = {}
for i = 1, STAR_COUNT do
  stars[i] = { x = random(ui.SIZE - 1), y = random(56) }
end

local function drawSky()
  local top = 0
  for _, band in ipairs(BANDS) do
    local color, bottom = band[1], band[2]
    rectFill(0, top, ui.SIZE, bottom - top, color)
    for step = 1, FADE_STEPS do
      dither(step / (FADE_STEPS + 1))
      rectFill(0, bottom - (FADE_STEPS - step + 1) * FADE_ROWS, ui.SIZE, FADE_ROWS, color - 1)
    end
    dither()
    top = bottom
  end
end

---@param height number
---@param phase number
---@param color integer
local function drawHills(height, phase, color)
  for x = 0, ui.SIZE - 1 do
    local rise = math.sin(x / 11 + phase) * 0.3 + math.sin(x / 4.3 + phase * 2) * 0.08 + 0.6
    rectFill(x, HORIZON - rise * height, 1, ui.SIZE, color)
  end
end

function backdrop.draw()
  drawSky()
  local twinkling = ui.ticks // TWINKLE_TICKS % STAR_COUNT + 1
  for i, star in ipairs(stars) do
    setPixel(star.x, star.y, i == twinkling and ui.PLAIN or ui.EDGE - i % 3 // 2)
  end
  drawHills(14, 0.6, ui.SHADE)
  drawHills(6, 3.9, ui.NIGHT)
end

---@param y integer
function backdrop.drawLogo(y)
  local left = ui.MIDDLE - LOGO_WIDTH * 4
  for column = 0, LOGO_WIDTH - 1 do
    sprite(left + column * 8, y, LOGO_SPRITE + column)
    sprite(left + column * 8, y + 8, LOGO_SPRITE + LOGO_ROW + column)
  end
end

return backdrop
