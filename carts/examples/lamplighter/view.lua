-- Everything that is drawn.

local level = require("level")

local view = {}

local SCREEN = 128
local STANDING, RUNNING, LEAPING, BEETLE, LAMP_OFF, LAMP_ON = 16, 17, 19, 20, 9, 10
local SKY = { { y = 0, color = 5 }, { y = 34, color = 4 }, { y = 66, color = 3 } }
local GLOW_RADIUS = 17

local function sky()
  for _, band in ipairs(SKY) do
    for step = 1, 4 do
      dither(step / 4)
      rectFill(0, band.y + (step - 4) * 4, SCREEN, SCREEN, band.color)
    end
  end
  dither()
  for star = 1, 18 do
    setPixel(star * star * 37 % SCREEN, 10 + star * 29 % 38, star % 3 + 1)
  end
  circFill(102, 27, 8, 1)
  circFill(101, 26, 7, 0)
end

---A row of houses far away, which scrolls more slowly than the street.
---@param scroll number
---@param top number
---@param color integer
local function skyline(scroll, top, color)
  local width = 14
  for house = scroll // width, (scroll + SCREEN) // width do
    local x, y = math.floor(house * width - scroll), top + (house * house * 7 + top) % 23
    polyFill({ x, SCREEN, x, y, x + width / 2, y - 6, x + width, y, x + width, SCREEN }, color)
    rectFill(x + 2, y - 7, 2, 6, color)
    rectFill(x + 4 + house % 5, y + 5, 1, 2, house % 3 == 0 and 1 or color - 1)
  end
end

---@param lamp Lamp
---@param clock integer
local function glow(lamp, clock)
  local radius = math.min(lamp.litFor, GLOW_RADIUS) + math.sin(clock / 9 + lamp.x)
  for ring = 1, 3 do
    dither(ring * ring / 10)
    circFill(lamp.x + 4, lamp.y + 4, radius * (4 - ring) / 3 + 1, ring < 3 and 2 or 1)
  end
  dither()
end

---@param me Hero
---@param clock integer
local function drawHero(me, clock)
  local pose = STANDING
  if me.airborne > 0 then
    pose = LEAPING
  elseif me.vx ~= 0 then
    pose = RUNNING + clock // 6 % 2
  end
  sprite(me.x - 2, me.y, pose, 0, me.facingLeft)
end

---@param game Game
function view.world(game)
  local street = game.level
  local scroll = clamp(math.floor(game.hero.x) - SCREEN // 2, 0, street.width - SCREEN)
  camera()
  sky()
  skyline(scroll / 4, 70, 4)
  skyline(scroll / 2, 92, 5)
  camera(scroll, street.top)
  for _, lamp in ipairs(street.lamps) do
    if lamp.litFor then
      glow(lamp, game.clock)
    end
  end
  map()
  for _, beetle in ipairs(street.beetles) do
    sprite(beetle.x, beetle.y - 3, BEETLE + game.clock // 10 % 2, 0, beetle.vx > 0)
  end
  if game.hero.away == 0 and game.leaving == 0 then
    drawHero(game.hero, game.clock)
  end
  for _, spark in ipairs(street.sparks) do
    setPixel(spark.x, spark.y, spark.life > 10 and 0 or 2)
  end
  camera()
end

---@param frames integer
---@return string
local function duration(frames)
  return string.format("%d:%02d.%d", frames // 3600, frames // 60 % 60, frames // 6 % 10)
end

---@param y number
---@param text string
---@param color integer
---@param scale? integer
local function centered(y, text, color, scale)
  local x = (SCREEN - textWidth(text, scale)) / 2
  print(x + 1, y + 1, text, 7, scale)
  print(x, y, text, color, scale)
end

---@param game Game
function view.status(game)
  rectFill(0, 0, SCREEN, 9, 7)
  for i, lamp in ipairs(game.level.lamps) do
    sprite(i * 7 - 7, 0, lamp.litFor and LAMP_ON or LAMP_OFF, lamp.litFor and 0 or 2)
  end
  centered(2, level.NAMES[game.level.number], 2)
  local time = duration(game.time)
  print(SCREEN - textWidth(time), 2, time, 1)
end

---@param game Game
function view.title(game)
  local best = loadRecord("time")
  centered(38, "lamplighter", 0, 2)
  centered(54, "light every lamp", 1)
  centered(62, "←→ run, " .. buttonName("a") .. " jumps", 1)
  if game.clock % 60 < 40 then
    centered(74, "press " .. buttonName("a"), 0)
  end
  if best then
    centered(4, "best " .. duration(best), 2)
  end
end

---@param game Game
function view.result(game)
  local best = loadRecord("time") or game.time
  rectFill(16, 27, 96, 77, 7)
  rectStroke(17, 28, 94, 75, 4)
  centered(34, "good night", 0, 2)
  centered(56, "time " .. duration(game.time), 1)
  centered(65, "best " .. duration(best), best == game.time and 0 or 2)
  centered(74, "falls " .. game.falls, 1)
  centered(92, buttonName("a") .. " to play again", 0)
end

---@param share number From 0 for none to 1 for black.
function view.fade(share)
  dither(share)
  rectFill(0, 0, SCREEN, SCREEN, 7)
  dither()
end

return view
