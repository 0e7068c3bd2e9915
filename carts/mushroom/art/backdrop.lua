-- The dusk sky, and two forests of giant mushrooms that scroll more slowly than the level.

local SCREEN = 128
local FOREST_WIDTH, FOREST_HEIGHT = 256, 110
local SKY_BANDS = {
  { y = 0, color = 6 },
  { y = 22, color = 5 },
  { y = 44, color = 4 },
  { y = 68, color = 3 },
}
local BLEND_ROWS = 4 -- for each of the three steps between two bands
local STARS, MOTES = 26, 12

local backdrop = {}

---@return Grid
local function paintSky()
  local sky = Grid.new(SCREEN, SCREEN)
  drawTo(sky)
  for _, band in ipairs(SKY_BANDS) do
    for step = 3, 0, -1 do
      dither(1 - step / 4)
      rectFill(0, band.y - step * BLEND_ROWS, SCREEN, SCREEN, band.color)
    end
  end
  for _ = 1, STARS do
    setPixel(random(SCREEN), random(44), random(2, 4))
  end
  dither(0.25)
  circFill(94, 58, 19, 3)
  dither()
  circFill(94, 58, 15, 3)
  circFill(94, 58, 13, 2)
  drawTo()
  return sky
end

---@param x number
---@param y number The underside of the cap.
---@param radius number
---@param color integer
local function paintGiant(x, y, radius, color)
  local footX, footY, stem = x + random(-5, 5), FOREST_HEIGHT, radius / 7 + 0.5
  polyFill({ x - stem, y, x + stem, y, footX + stem * 2, footY, footX - stem * 2, footY }, color)
  local cap = { { x, y + radius / 6 } }
  for degrees = 0, 180, 15 do
    local angle = math.rad(degrees)
    table.insert(cap, { x + math.cos(angle) * radius, y - math.sin(angle) * radius * 0.62 })
  end
  polyFill(cap, color)
end

---@param color integer
---@param giants integer
---@param size number The radius of the largest cap.
---@param floor number The height of the ground under them.
---@return Grid
local function paintForest(color, giants, size, floor)
  local forest = Grid.new(FOREST_WIDTH, FOREST_HEIGHT)
  drawTo(forest)
  for x = 0, FOREST_WIDTH - 1 do
    local turn = x / FOREST_WIDTH * 2 * math.pi
    rectFill(x, floor + math.sin(turn * 2 + color) * 4 + math.sin(turn * 5) * 2, 1, SCREEN, color)
  end
  for number = 1, giants do
    local radius = size * (0.4 + math.random() * 0.6)
    local x = (number - 0.5) * FOREST_WIDTH / giants + random(-4, 4)
    paintGiant(x, floor - radius * 3, radius, color)
  end
  drawTo()
  return forest
end

local sky = paintSky()
local forests = {
  { grid = paintForest(4, 9, 11, 50), parallax = 0.15 },
  { grid = paintForest(5, 5, 20, 80), parallax = 0.4 },
}
local REPEATED = { wrap = true }

---@param cameraX number
---@param cameraY number
---@param frame integer
function backdrop.draw(cameraX, cameraY, frame)
  screen:copy(sky)
  for _, forest in ipairs(forests) do
    forest.grid:draw(-cameraX * forest.parallax, 38 - cameraY * forest.parallax, REPEATED)
  end
  for mote = 1, MOTES do
    local x = mote * 47 + math.sin(frame / 70 + mote) * 6 - cameraX * 0.7
    local y = mote * mote * 13 - frame * (0.04 + mote / 150)
    setPixel(x % SCREEN, y % SCREEN, 2 + mote % 2)
  end
end

return backdrop
