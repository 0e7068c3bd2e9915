-- Everything that is drawn.

local duel = require("duel")
local ground = require("ground")
local shell = require("shell")

local view = {}

local SCREEN = ground.SIZE
local NAMES = { "west", "east" }
local WRECK = 3 -- sprites 1 and 2 are the tanks
local MENU_TOP, MENU_ROW = 100, 8
local FLASH_FRAMES = 14
local CEILING = 17 -- a shell that is higher shows here, under the status bar
local EARTH = {
  colors = { [ground.TURF] = 5, [ground.SOIL] = 6, [ground.STONE] = 7, [ground.BEDROCK] = 5 },
  lit = { [ground.TURF] = 1, [ground.SOIL] = 4, [ground.STONE] = 4 },
}

---The sky never changes, so it is painted once. Its values are colours.
---@return Grid
local function paintSky()
  local sky = Grid.new(SCREEN, SCREEN, 5)
  drawTo(sky)
  for step = 1, 12 do
    dither((step - 1) % 4 / 4 + 0.25)
    rectFill(0, 10 + step * 5, SCREEN, SCREEN, 4 - (step - 1) // 4)
  end
  dither()
  circFill(72, 62, 16, 1)
  circFill(72, 62, 13, 0)
  for x = 0, SCREEN - 1 do
    line(x, 82 + 7 * math.sin(x / 11) + 3 * math.sin(x / 4.3), x, SCREEN, 3)
    line(x, 97 + 6 * math.sin(x / 17 + 2) + 2 * math.sin(x / 5), x, SCREEN, 4)
  end
  drawTo()
  return sky
end

local SKY = paintSky()

---@param tank Tank
---@param number integer
local function drawTank(tank, number)
  if tank.health > 0 then
    local x, y = shell.along(tank, tank.angle, shell.BARREL - 1)
    line(tank.x, tank.y - 4, x, y, 0)
  end
  sprite(tank.x - 4, tank.y - 8, tank.health > 0 and number or WRECK)
end

---@param round Duel
local function drawShot(round)
  for _, point in ipairs(round.trail) do
    setPixel(point[1], point[2], 1)
  end
  local shot = round.shot
  if shot and round.phase == "fly" then
    local y = math.max(shot.y, CEILING)
    circFill(shot.x, y, 2, shot.y < CEILING and 2 or 0)
    setPixel(shot.x, y, 7) -- so that it shows against the sun
  elseif shot and round.timer < FLASH_FRAMES then
    dither(1.3 - round.timer / FLASH_FRAMES)
    circFill(shot.x, shot.y, 7 + round.timer / 2, round.timer // 5)
    dither()
  end
  for _, bit in ipairs(round.debris) do
    setPixel(bit.x, bit.y, bit.life > 30 and 0 or 7)
  end
end

---@param round Duel
function view.field(round)
  SKY:draw(0, 0, { transparent = false })
  if round.phase == "settle" and round.shot and round.timer < FLASH_FRAMES then
    camera(0, -(round.timer // 2 % 2))
  end
  round.land.cells:draw(0, 0, EARTH)
  for _, clod in ipairs(round.land.clods) do
    clod.grid:draw(clod.x, clod.y, EARTH)
  end
  for number, tank in ipairs(round.tanks) do
    drawTank(tank, number)
  end
  drawShot(round)
  camera()
end

---@param y number
---@param text string
---@param color integer
---@param scale? integer
local function banner(y, text, color, scale)
  local left = SCREEN / 2 - textWidth(text, scale) // 2
  print(left, y + 1, text, 7, scale)
  print(left, y, text, color, scale)
end

---The sight and the power gauge, with a notch at the last shot's power.
---@param round Duel
local function drawAim(round)
  local tank = round.tanks[round.turn]
  for distance = 11, 19, 4 do
    local x, y = shell.along(tank, tank.angle, distance)
    setPixel(x, y, 0)
  end
  rectFill(13, 18, 102, 4, 7)
  rectFill(14, 19, round.power or 0, 2, 0)
  if tank.lastPower then
    line(14 + tank.lastPower, 17, 14 + tank.lastPower, 22, 2)
  elseif not tank.spread then
    banner(26, "←→ aim, hold " .. buttonName("a", round.turn) .. " to fire", 1)
  end
end

---@param match Match
---@param number integer
local function drawSide(match, number)
  local round, left = match.duel, number == 1 and 2 or 86
  local tank, color = round.tanks[number], round.turn == number and 0 or 3
  print(left, 2, NAMES[number] .. " " .. 90 - math.abs(90 - tank.angle), color)
  rectFill(left, 10, 40, 3, 5)
  rectFill(left, 10, math.ceil(40 * tank.health / duel.HEALTH), 3, color)
  for win = 1, 2 do
    circFill(left + 29 + win * 4, 4, 2, match.wins[number] >= win and 0 or 5)
  end
end

---@param match Match
function view.status(match)
  local round = match.duel
  rectFill(0, 0, SCREEN, 15, 7)
  drawSide(match, 1)
  drawSide(match, 2)
  banner(2, "wind", 3)
  local tip = 64 + round.wind * 2
  line(64, 11, tip, 11, 1)
  line(tip - clamp(round.wind, -1, 1), 10, tip - clamp(round.wind, -1, 1), 12, 1)
  if match.champion then
    banner(20, NAMES[match.champion] .. " wins!", 0, 3)
    banner(40, "press " .. buttonName("a"), 1)
  elseif round.phase == "over" then
    banner(26, round.winner and "round to " .. NAMES[round.winner] or "a draw", 0, 2)
  elseif round.phase == "aim" then
    drawAim(round)
  end
end

---@param modes { name: string }[]
---@param chosen integer
function view.title(modes, chosen)
  banner(10, "SALVO", 0, 4)
  banner(36, "↑↓ choose, " .. buttonName("a") .. " starts", 1)
  rectFill(0, MENU_TOP, SCREEN, SCREEN, 7)
  for i, mode in ipairs(modes) do
    local text = i == chosen and "> " .. mode.name .. " <" or mode.name
    banner(MENU_TOP + 3 + (i - 1) * MENU_ROW, text, i == chosen and 0 or 2)
  end
end

---@param y number
---@param count integer
---@return integer? mode The one on that row of the title screen.
function view.modeAt(y, count)
  return y >= MENU_TOP and clamp((y - MENU_TOP - 2) // MENU_ROW + 1, 1, count) or nil
end

return view
