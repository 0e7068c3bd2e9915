-- One street: a band of the map, with its lamps, door, beetles and loose slates.

local tiles = require("tiles")

local level = { COUNT = 3, ROWS = 16, NAMES = { "tanner's row", "the chimneys", "old slates" } }

local COLUMNS = 128
local SLATE, CRACKED_SLATE, LIT_LAMP, OPEN_DOOR = 7, 8, 10, 13
local SLATE_HOLDS, SLATE_RETURNS = 24, 150 -- frames after it is stepped on
local BEETLE_SPEED = 0.3
local SPARK_GRAVITY = 0.04

---@class Lamp: Box
---@field litFor? integer Frames since it was lit.

---@class Beetle: Box
---@field vx number

---@class Level
---@field number integer
---@field top integer Where its first row is, in pixels.
---@field width integer
---@field startX number Where the hero starts, or starts again.
---@field startY number
---@field lamps Lamp[]
---@field unlit integer
---@field door Box
---@field beetles Beetle[]
---@field slates { column: number, row: number, age: integer }[] Those that have been stepped on.
---@field sparks { x: number, y: number, vx: number, vy: number, life: integer }[]

---Turns the markers in a cell of the map into things.
---@param street Level
---@param column integer
---@param row integer
local function populate(street, column, row)
  local x, y = column * tiles.SIZE, row * tiles.SIZE
  local kind = tiles.at(x, y)
  if kind == tiles.WALL then
    street.width = math.max(street.width, x + tiles.SIZE)
  elseif kind == tiles.LAMP then
    table.insert(street.lamps, { x = x, y = y, width = 8, height = 16 })
  elseif kind == tiles.DOOR then
    street.door = { x = x + 3, y = y, width = 2, height = 8 }
  elseif kind == tiles.START then
    street.startX, street.startY = x, y
    setTile(column, row, nil)
  elseif kind == tiles.BEETLE then
    table.insert(street.beetles, { x = x, y = y + 3, width = 8, height = 5, vx = -BEETLE_SPEED })
    setTile(column, row, nil)
  end
end

---@param number integer
---@return Level
function level.load(number)
  resetMap()
  local firstRow = (number - 1) * level.ROWS
  local street = { number = number, top = firstRow * tiles.SIZE, width = 0 }
  street.lamps, street.beetles, street.slates, street.sparks = {}, {}, {}, {}
  for column = 0, COLUMNS - 1 do
    for row = firstRow, firstRow + level.ROWS - 1 do
      populate(street, column, row)
    end
  end
  street.unlit = #street.lamps
  return street
end

---@param street Level
---@param x number
---@param y number
---@param count integer
function level.sparkle(street, x, y, count)
  for _ = 1, count do
    local angle, speed = random(2 * math.pi), random(0.3, 1.2)
    local vx, vy = math.cos(angle) * speed, math.sin(angle) * speed - 0.4
    table.insert(street.sparks, { x = x, y = y, vx = vx, vy = vy, life = random(15, 35) })
  end
end

---The hero starts again from the last lamp with none unlit before it, so one that was missed can
---always be reached.
---@param street Level
---@param lamp Lamp
function level.light(street, lamp)
  lamp.litFor = 0
  street.unlit = street.unlit - 1
  for _, passed in ipairs(street.lamps) do
    if not passed.litFor then
      break
    end
    street.startX, street.startY = passed.x, passed.y + tiles.SIZE
  end
  setTile(lamp.x // tiles.SIZE, lamp.y // tiles.SIZE, LIT_LAMP)
  level.sparkle(street, lamp.x + 4, lamp.y + 4, 16)
  playPhrase(street.unlit > 0 and "lamp" or "open")
  if street.unlit == 0 then
    setTile(street.door.x // tiles.SIZE, street.door.y // tiles.SIZE, OPEN_DOOR)
  end
end

---Cracks the slate under a point, if there is a whole one.
---@param street Level
---@param x number
---@param y number
function level.tread(street, x, y)
  local column, row = x // tiles.SIZE, y // tiles.SIZE
  local tile = getTile(column, row)
  if tile and tile.number == SLATE then
    setTile(column, row, CRACKED_SLATE)
    table.insert(street.slates, { column = column, row = row, age = 0 })
    playPhrase("crack")
  end
end

---@param street Level
local function ageSlates(street)
  for i = #street.slates, 1, -1 do
    local slate = street.slates[i]
    slate.age = slate.age + 1
    if slate.age == SLATE_HOLDS then
      setTile(slate.column, slate.row, nil)
      level.sparkle(street, slate.column * tiles.SIZE + 4, slate.row * tiles.SIZE + 4, 5)
    elseif slate.age == SLATE_RETURNS then
      setTile(slate.column, slate.row, SLATE)
      table.remove(street.slates, i)
    end
  end
end

---A beetle turns at a wall, at spikes and at the roof's edge.
---@param beetle Beetle
local function crawl(beetle)
  local blocked = tiles.moveX(beetle, beetle.vx)
  local nose = beetle.vx > 0 and beetle.x + beetle.width or beetle.x
  local atEdge = tiles.at(nose, beetle.y + beetle.height + 1) == 0
  if blocked or atEdge or tiles.at(nose, beetle.y) == tiles.SPIKES then
    beetle.vx = -beetle.vx
  end
end

---@param street Level
function level.update(street)
  ageSlates(street)
  for _, beetle in ipairs(street.beetles) do
    crawl(beetle)
  end
  for _, lamp in ipairs(street.lamps) do
    lamp.litFor = lamp.litFor and lamp.litFor + 1
  end
  for i = #street.sparks, 1, -1 do
    local spark = street.sparks[i]
    spark.x, spark.y, spark.vy = spark.x + spark.vx, spark.y + spark.vy, spark.vy + SPARK_GRAVITY
    spark.life = spark.life - 1
    if spark.life == 0 then
      table.remove(street.sparks, i)
    end
  end
end

return level
