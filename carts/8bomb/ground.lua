-- The endless ground. Only a window of it exists, which slides down as the player does.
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
local WELD_RADIUS = 2 -- in samples

---@class Ground
---@field top integer the world's row at the top of the window
---@field density Grid the shape: a sample for every `soil.CELL` pixels
---@field paint Grid the colour that each pixel has while it is solid
---@field pixels Grid made from those two: what is drawn, and what bodies collide with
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
  self.pixels:copy(rows, 0, top, { y = margin, height = height })
end

---Makes the band of new ground that starts at a row of the world.
---@param self Ground
---@param top integer
local function addBand(self, top)
  local first = math.max(top, rules.SURFACE)
  local row, rows = (first - self.top) // CELL, (top + BAND - first) // CELL
  -- Steep noise is solid nearly everywhere, and its dips are the caves.
  local low = soil.LEVEL + 1 - CAVE_SHARPNESS * strata.at(top).hollowness
  self.density:noise({
    y = row,
    height = rows,
    offsetY = self.top // CELL,
    seed = self.caveSeed,
    size = CAVE_SIZE,
    octaves = 2,
    low = low,
    high = low + CAVE_SHARPNESS,
    wrap = true,
  })

  drawTo(self.paint)
  camera(0, self.top)
  strata.paint(top)
  camera()
  local painted = top - self.top - strata.OVERLAP
  self.paint:remap({ [0] = pen.LIGHTEST }, 0, painted, WIDTH, BAND + strata.OVERLAP)
  render(self, top - strata.OVERLAP, top + BAND)
end

---Makes the ground, and gives it to the world as its terrain.
---@param world World
---@return Ground
function ground.new(world)
  local density = Grid.new(WIDTH // CELL, ROWS // CELL)
  local joined = { level = soil.LEVEL, diagonal = true, wrap = true, anchor = "bottom" }
  local self = {
    top = FIRST_TOP,
    density = density,
    paint = Grid.new(WIDTH, ROWS, strata.at(0).color),
    pixels = Grid.new(WIDTH, ROWS),
    fill = DynamicFill.new(density, joined),
    world = world,
    caveSeed = random(1 << 30),
  }
  for top = rules.SURFACE // BAND * BAND, ground.bottom(self) - BAND, BAND do
    addBand(self, top)
  end
  world:terrain(self.pixels, { y = self.top })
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
    self.paint:scroll(0, -BAND)
    self.pixels:scroll(0, -BAND)
    self.top = self.top + BAND
    addBand(self, ground.bottom(self) - BAND)
    self.world:terrain(self.pixels, { y = self.top })
  end
end

---@param self Ground
---@param x number
---@param y number
---@return boolean
function ground.isSolid(self, x, y)
  return self.pixels:get(x % WIDTH, y - self.top) ~= 0
end

---@param self Ground
---@param x number
---@param y number
function ground.crater(self, x, y)
  soil.carve(self.density, x, y - self.top, true)
  render(self, y - rules.CRATER_RADIUS - CELL, y + rules.CRATER_RADIUS + CELL)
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
    if not contact.b then
      x, y = soil.sample(contact.x), soil.sample(contact.y - self.top)
      self.density:brush(x, y, WELD_RADIUS, soil.SOLID, { softness = 1, wrap = true })
    end
  end

  chunk.paint:copy(body.grid, 0, 0, { mode = "mask" })
  self.paint:stamp(chunk.paint, body.x, body.y - self.top, body.angle, { wrap = true })
  local reach = body.radius + WELD_RADIUS * CELL
  render(self, body.centerY - reach, body.centerY + reach)
end

---@param self Ground
function ground.draw(self)
  self.pixels:draw(0, self.top)
end

return ground
