-- The endless ground. Only a window of it exists, which slides down as the player does.
local materials = require("materials")
local pen = require("pen")
local rules = require("rules")
local soil = require("soil")
local strata = require("strata")

local ground = {}

local WIDTH, BAND, CELL = rules.WIDTH, strata.BAND, soil.CELL
local ROWS = 8 * BAND
local FIRST_TOP = -2 * BAND
local MOST_ROWS_ABOVE = 4 * BAND -- the player. Bombs drop from higher, so none starts underground.
local CAVE_SIZE, CAVE_SHARPNESS = 13, 2400
local LODE_SIZE = 11
local WELD_RADIUS, PILLAR_RADIUS, PILLAR_SWAY = 2, 4, 9 -- in samples
local WRAP = { wrap = true }
local LOOK = { lit = { [materials.WATER] = 3, [materials.LAVA] = 0 } }
local SEETHING = { "#... .... ..#. ....", ".... .#.. .... ...#", "..#. .... #... ...." }
local FRAMES_PER_SEETHE = 8

---@class Ground
---@field top integer the world's row at the top of the window
---@field density Grid the shape: a sample for every `soil.CELL` pixels
---@field paint Grid the colour that each pixel has while it is solid
---@field stone Grid the part of `density` that the next blast will only crack
---@field pixels Grid those, and whatever flows: what is drawn, and what bodies collide with
---@field flow Flow
---@field fill DynamicFill finds what is no longer joined to the window's bottom row
---@field world World
---@field caveSeed integer

---Brings the pixels between two rows of the world up to date.
---@param self Ground
---@param from number
---@param to number
local function render(self, from, to)
  -- A change alters the light on the rows near it, and their light depends on rows further off.
  local margin = soil.RIM + CELL
  local top, height = math.floor(from) - self.top - margin, math.ceil(to - from) + 2 * margin
  local paint = self.paint:clone(0, top - margin, WIDTH, height + 2 * margin)
  local rows = soil.render(self.density, paint, top - margin, true)
  self.pixels:remap(materials.ONLY_LOOSE, 0, top, WIDTH, height)
  self.pixels:copy(rows, 0, top, { y = margin, height = height, transparent = 0 })
end

---Steep noise for some rows of samples: solid nearly everywhere, but for its dips.
---@param top integer the world's row at which they start
---@param rows integer
---@param seed integer
---@param size number
---@param dips number from 0, for none, to 1
---@return Grid
local function steepNoise(top, rows, seed, size, dips)
  local field, low = Grid.new(WIDTH // CELL, rows), soil.LEVEL + 1 - CAVE_SHARPNESS * dips
  field:noise({
    offsetY = top // CELL,
    seed = seed,
    size = size,
    octaves = 2,
    low = low,
    high = low + CAVE_SHARPNESS,
    wrap = true,
  })
  return field
end

---Caves that met all round the world would bring down everything above them. So a pillar winds
---through them.
---@param caves Grid
---@param top integer the world's row at which they start
local function addPillar(caves, top)
  for row = 0, caves.height - 1 do
    local y = top + row * CELL
    local x = PILLAR_SWAY * (math.sin(y / 41) + math.sin(y / 17) / 2) + y / 5
    caves:brush(x, row, PILLAR_RADIUS, soil.SOLID, WRAP)
  end
end

---@param self Ground
---@param top integer
---@param lode Lode
local function addLode(self, top, lode)
  -- One more row of samples, since pixels are drawn between them.
  local field = steepNoise(top, BAND // CELL + 1, self.caveSeed + 1, LODE_SIZE, 1 - lode.share)
  if lode.isHard then
    self.stone:copy(field, 0, (top - self.top) // CELL, { height = BAND // CELL })
  end

  local shape, paint = Grid.new(WIDTH, BAND), Grid.new(WIDTH, BAND)
  drawTo(shape)
  field:march(0, 0, CELL, soil.SOLID, { level = soil.LEVEL, wrap = true })
  drawTo(paint)
  lode.paint(WIDTH, BAND)
  paint:copy(shape, 0, 0, { mode = "mask" })
  self.paint:copy(paint, 0, top - self.top, { transparent = 0 })
end

---@param self Ground
---@param top integer
---@param filling integer[]
local function fillCaves(self, top, filling)
  local mixture = Grid.new(WIDTH, BAND)
  mixture:noise({ seed = top, size = 1, low = 0.5, high = #filling + 0.49 })
  mixture:remap(filling)
  -- The band's last row of pixels is not drawn until the next band is made.
  self.pixels:copy(mixture, 0, top - self.top, { height = BAND - 1, mode = "under" })
end

---Makes the band of new ground that starts at a row of the world.
---@param self Ground
---@param top integer
local function addBand(self, top)
  local stratum, first = strata.at(top), math.max(top, rules.SURFACE)
  local rows = (top + BAND - first) // CELL
  local caves = steepNoise(first, rows, self.caveSeed, CAVE_SIZE, stratum.hollowness)
  addPillar(caves, first)
  self.density:copy(caves, 0, (first - self.top) // CELL)

  drawTo(self.paint)
  camera(0, self.top)
  strata.paint(top)
  local painted = top - self.top - strata.OVERLAP
  self.paint:remap({ [0] = pen.LIGHTEST }, 0, painted, WIDTH, BAND + strata.OVERLAP)
  if stratum.lode then
    addLode(self, top, stratum.lode)
  end

  render(self, top - strata.OVERLAP, top + BAND)
  if stratum.filling then
    fillCaves(self, top, stratum.filling)
  end
end

---@param self Ground
local function placeTerrain(self)
  self.world:terrain(self.pixels, { y = self.top, materials = materials.PHYSICS })
end

---Makes the ground, and gives it to the world as its terrain.
---@param world World
---@return Ground
function ground.new(world)
  local density, pixels = Grid.new(WIDTH // CELL, ROWS // CELL), Grid.new(WIDTH, ROWS)
  local flowing = { world = world, reactions = materials.REACTIONS, wrap = true }
  local joined = { level = soil.LEVEL, diagonal = true, wrap = true, anchor = "bottom" }
  local self = {
    top = FIRST_TOP,
    density = density,
    paint = Grid.new(WIDTH, ROWS, strata.at(0).color),
    stone = density:clone(),
    pixels = pixels,
    flow = Flow.new(pixels, materials.FLOWING, flowing),
    fill = DynamicFill.new(density, joined),
    world = world,
    caveSeed = random(1 << 30),
  }
  for top = rules.SURFACE // BAND * BAND, ground.bottom(self) - BAND, BAND do
    addBand(self, top)
  end
  placeTerrain(self)
  return self
end

---The world's row just below the window.
---@param self Ground
---@return integer
function ground.bottom(self)
  return self.top + ROWS
end

---Slides the window down to keep up with a depth: forgets a band above, and makes one below.
---@param self Ground
---@param y number
function ground.follow(self, y)
  while y - self.top > MOST_ROWS_ABOVE do
    self.density:scroll(0, -BAND // CELL)
    self.stone:scroll(0, -BAND // CELL)
    self.paint:scroll(0, -BAND)
    self.pixels:scroll(0, -BAND)
    self.top = self.top + BAND
    addBand(self, ground.bottom(self) - BAND)
    placeTerrain(self)
  end
end

---@param self Ground
---@param x number
---@param y number
---@return integer value
function ground.at(self, x, y)
  return self.pixels:get(x % WIDTH, y - self.top)
end

---@param self Ground
---@param x number
---@param y number
---@return boolean
function ground.isSolid(self, x, y)
  return materials.isSolid(ground.at(self, x, y))
end

---Gives the stone within a crater the look of stone that has been hit once.
---@param self Ground
---@param x number
---@param y number in the window
local function crackPaint(self, x, y)
  local top = math.floor(y) - rules.CRATER_RADIUS
  local outside = self.paint:clone(0, top, WIDTH, 2 * rules.CRATER_RADIUS)
  outside:dig(x, y - top, rules.CRATER_RADIUS, WRAP)
  self.paint:remap(materials.CRACKED, 0, top, WIDTH, outside.height)
  self.paint:copy(outside, 0, top, { transparent = 0 })
end

---Takes out all that is within a crater's radius, but for stone that is still whole.
---@param self Ground
---@param x number
---@param y number
function ground.crater(self, x, y)
  local row = y - self.top
  self.stone:copy(self.density, 0, 0, { mode = "min" }) -- some may have fallen away
  soil.carve(self.density, x, row, true)
  self.density:copy(self.stone, 0, 0, { mode = "max" })
  soil.carve(self.stone, x, row, true)
  crackPaint(self, x, row)

  self.pixels:dig(x, row, rules.CRATER_RADIUS, WRAP)
  render(self, y - rules.CRATER_RADIUS - CELL, y + rules.CRATER_RADIUS + CELL)
end

---Takes the sand out of a circle.
---@param self Ground
---@param x number
---@param y number
---@param radius number
function ground.sweep(self, x, y, radius)
  self.pixels:dig(x, y - self.top, radius, { keep = materials.UNSWEPT, wrap = true })
end

---@class Lump
---@field x integer with `y`, its top left corner in the world
---@field y integer
---@field density Grid
---@field paint Grid

---Takes out the ground that has been cut loose.
---@param self Ground
---@param budget integer how many samples the search may visit
---@return Lump[]
function ground.takeLoose(self, budget)
  local lumps = {}
  for i, piece in ipairs(self.fill:step(budget)) do
    local x, y = piece.x * CELL, piece.y * CELL + self.top
    local paint = Grid.new(piece.grid.width * CELL, piece.grid.height * CELL)
    drawTo(paint)
    self.paint:draw(-x, self.top - y, { wrap = true })
    paint:remap(materials.CRACKED)
    render(self, y, y + paint.height)
    lumps[i] = { x = x, y = y, density = piece.grid, paint = paint }
  end
  return lumps
end

---Turns a chunk back into ground, just as it lies.
---@param self Ground
---@param chunk Chunk
function ground.absorb(self, chunk)
  local body = chunk.body
  local x, y = body:toWorld(-0.5, -0.5) -- its first sample is at the centre of its first pixel
  local smoothly = { smooth = true, mode = "max", wrap = true }
  x, y = soil.sample(x) + 0.5, soil.sample(y - self.top) + 0.5
  self.density:stamp(chunk.density, x, y, body.angle, smoothly)

  -- Touching is not enough to join the samples, so a little soil is packed in where it rests.
  for _, contact in ipairs(body:contacts()) do
    if materials.isFirm(contact.value) then
      x, y = soil.sample(contact.x), soil.sample(contact.y - self.top)
      self.density:brush(x, y, WELD_RADIUS, soil.SOLID, { softness = 1, wrap = true })
    end
  end

  chunk.paint:copy(body.grid, 0, 0, { mode = "mask" })
  self.paint:stamp(chunk.paint, body.x, body.y - self.top, body.angle, { wrap = true })
  local reach = body.radius + WELD_RADIUS * CELL
  render(self, body.centerY - reach, body.centerY + reach)
end

---Turns a chunk into sand, where it lies.
---@param self Ground
---@param chunk Chunk
function ground.crumble(self, chunk)
  local body, asSand = chunk.body, { value = materials.SAND, mode = "under", wrap = true }
  self.pixels:stamp(body.grid, body.x, body.y - self.top, body.angle, asSand)
end

---@param self Ground
---@param viewTop number the world's row at the top of the screen
---@param frame integer
function ground.draw(self, viewTop, frame)
  self.pixels:draw(0, self.top, LOOK)

  local row = math.floor(viewTop) - self.top
  if self.pixels:count(materials.LAVA, 0, row, WIDTH, rules.HEIGHT) > 0 then
    local lava = self.pixels:clone(0, row, WIDTH, rules.HEIGHT)
    lava:remap(materials.ONLY_LAVA)
    dither(SEETHING[frame // FRAMES_PER_SEETHE % #SEETHING + 1])
    lava:draw(0, row + self.top, { colors = 0 })
    dither()
  end
end

return ground
