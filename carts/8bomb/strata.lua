-- What the ground is made of at each depth, and how that is painted.
local materials = require("materials")
local pen = require("pen")
local rules = require("rules")

local strata = {}

---The ground is made in bands this high, as the player gets near them.
strata.BAND = 64
---A band's paint may reach this far up into the band before it.
strata.OVERLAP = 16

local THICKNESS = 2 * strata.BAND
local FIRST_TOP = strata.BAND
local SPRITE_SIZE = 8
local BRICK_WIDTH, BRICK_HEIGHT, BLOCK_SIZE = 16, 8, 8

local PEBBLE, STONE, GRIT, BOULDER, WORM, ROOT = 16, 17, 18, 19, 20, 21
local AMMONITE, SHELL, BONE, SKULL, FISH, URN, COIN = 22, 23, 24, 25, 26, 27, 28
local CLUSTER, GEM, GLINT = 29, 30, 31

---@class Stratum
---@field name string
---@field color integer
---@field accent integer the colour of its pattern
---@field pattern fun(stratum: Stratum, top: integer)
---@field finds integer[] the sprites that are scattered through it
---@field hollowness number from 0, for no caves, to 1
---@field hint? string what is new about it
---@field filling? integer[] the loose materials that its caves are full of
---@field lode? Lode
---@field song? string that starts here

---Masses of another material in a stratum.
---@class Lode
---@field share number from 0 to 1
---@field paint fun(width: integer, height: integer)
---@field isHard? boolean it takes two blasts

---Faint drifts of a second soil.
---@param stratum Stratum
---@param top integer
local function drifts(stratum, top)
  for y = top + 14, top + strata.BAND - 20, 26 do
    dither(0.125)
    pen.hills(y, 4, top + strata.BAND, stratum.accent)
    dither()
    pen.hills(y + 9, 4, top + strata.BAND, stratum.color)
  end
end

---Layer upon layer of sediment.
---@param stratum Stratum
---@param top integer
local function beds(stratum, top)
  for y = top + 2, top + strata.BAND - 14, 16 do
    dither(0.5)
    pen.hills(y, 2, top + strata.BAND, stratum.accent)
    dither()
    pen.hills(y + 3, 2, top + strata.BAND, stratum.accent)
    pen.hills(y + 7, 3, top + strata.BAND, stratum.color)
  end
end

---@param stratum Stratum
---@param top integer
local function bricks(stratum, top)
  for y = top, top + strata.BAND - 1, BRICK_HEIGHT do
    local stagger = y // BRICK_HEIGHT % 2 * BRICK_WIDTH // 2
    for x = -stagger, rules.WIDTH - 1, BRICK_WIDTH do
      line(x, y, x + BRICK_WIDTH, y, stratum.accent)
      line(x, y, x, y + BRICK_HEIGHT - 1, stratum.accent)
      line(x + 2, y + 1, x + random(3, BRICK_WIDTH - 4), y + 1, stratum.color - 1)
    end
  end
end

---Jagged seams that run through the rock.
---@param stratum Stratum
---@param top integer
local function veins(stratum, top)
  for _ = 1, 9 do
    local x, y = random(0, rules.WIDTH), top + random(0, strata.BAND - 26)
    local lean = random(-6, 6)
    for _ = 1, 5 do
      local nextX, nextY = x + lean + random(-5, 5), y + random(1, 5)
      line(x, y + 1, nextX, nextY + 1, (stratum.accent + stratum.color + 1) // 2)
      line(x, y, nextX, nextY, stratum.accent)
      x, y = nextX, nextY
    end
  end
end

---Great blocks.
---@param width integer
---@param height integer
local function masonry(width, height)
  clear(materials.STONE + 7)
  for y = 0, height - 1, BLOCK_SIZE do
    for x = y // BLOCK_SIZE % 2 * -BLOCK_SIZE // 2, width - 1, BLOCK_SIZE do
      rectFill(x, y, BLOCK_SIZE - 1, BLOCK_SIZE - 1, materials.STONE + 3)
      rectFill(x + 1, y + 1, BLOCK_SIZE - 2, BLOCK_SIZE - 2, materials.STONE + 4)
    end
  end
end

---A bright face, with slanting streaks.
---@param width integer
---@param height integer
local function glaze(width, height)
  clear(materials.ICE)
  for _ = 1, 70 do
    local x, y, length = random(0, width), random(0, height), random(2, 7)
    line(x, y, x - length, y + length, materials.ICE + 1)
  end
end

---From the surface down. After the last, all but the topsoil come round again.
---@type Stratum[]
local STRATA = {
  {
    name = "TOPSOIL",
    color = 1,
    accent = 2,
    pattern = drifts,
    finds = { PEBBLE, PEBBLE, STONE, GRIT, GRIT, GRIT, BOULDER, WORM, ROOT },
    hollowness = 0,
  },
  {
    name = "OLD SEA BED",
    hint = "SAND POURS IN",
    color = 2,
    accent = 1,
    pattern = beds,
    finds = { PEBBLE, GRIT, GRIT, STONE, AMMONITE, SHELL },
    hollowness = 0.35,
    filling = { materials.PALE_SAND, materials.SAND, materials.SAND },
  },
  {
    name = "BONE YARD",
    hint = "BOMBS FLOAT",
    color = 2,
    accent = 3,
    pattern = drifts,
    finds = { PEBBLE, GRIT, STONE, BONE, BONE, SKULL, FISH },
    hollowness = 0.36,
    filling = { materials.WATER },
  },
  {
    name = "LOST CITY",
    hint = "STONE TAKES TWO BLASTS",
    color = 2,
    accent = 4,
    pattern = bricks,
    finds = { GRIT, GRIT, PEBBLE, URN, COIN },
    hollowness = 0.3,
    lode = { share = 0.47, paint = masonry, isHard = true },
    song = "deep",
  },
  {
    name = "CRYSTAL CAVES",
    hint = "ICE GIVES NO GRIP",
    color = 3,
    accent = 4,
    pattern = beds,
    finds = { CLUSTER, GEM, GLINT, GLINT },
    hollowness = 0.2,
    lode = { share = 0.6, paint = glaze },
  },
  {
    name = "THE EMBERS",
    hint = "JUMP OUT OF LAVA",
    color = 4,
    accent = 2,
    pattern = veins,
    finds = { GLINT, PEBBLE, STONE },
    hollowness = 0.37,
    filling = { materials.LAVA },
  },
}

local FINDS_PER_BAND = 22

---@param y number in the world
---@return Stratum
function strata.at(y)
  local passed = (math.floor(y) - FIRST_TOP) // THICKNESS
  return STRATA[passed < 1 and 1 or 2 + (passed - 1) % (#STRATA - 1)]
end

---@param find {sprite: integer, y: integer, flipped: boolean}
---@param x number
local function drawFind(find, x)
  sprite(x - SPRITE_SIZE / 2, find.y, find.sprite, 0, find.flipped)
end

---Paints one band on the current drawing target, in the world's coordinates.
---@param top integer
function strata.paint(top)
  local stratum, bottom = strata.at(top), top + strata.BAND
  if stratum == strata.at(top - 1) then
    rectFill(0, top, rules.WIDTH, strata.BAND, stratum.color)
  else
    dither(0.5)
    pen.hills(top - 10, 4, bottom, stratum.color)
    dither()
    pen.hills(top - 5, 4, bottom, stratum.color)
  end
  stratum.pattern(stratum, top)
  for i = 1, FINDS_PER_BAND do
    local find = {
      sprite = stratum.finds[random(1, #stratum.finds)],
      y = top - SPRITE_SIZE + i * strata.BAND // FINDS_PER_BAND,
      flipped = random(1) == 1,
    }
    pen.wrapped(drawFind, find, random(0, rules.WIDTH - 1), SPRITE_SIZE)
  end
end

return strata
