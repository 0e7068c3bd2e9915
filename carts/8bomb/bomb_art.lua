-- How bombs look, and how they warn the player.
local bombs = require("bombs")
local pen = require("pen")
local rules = require("rules")

local bombArt = {}

local WARNING_SPRITE, WARNING_BLINK = 8, 6
local CAP_DISTANCE, SHORTEST_FUSE, FUSE_LENGTH = 5, 7, 3
local STREAKING_SPEED = 3

local SHELL = Grid.parse([[
  ....111....
  ..1177722..
  .177447772.
  .174847772.
  17744777773
  17777777773
  27777777573
  .277777573.
  .277755773.
  ..2377733..
  ....333....
]])
local MIDDLE = SHELL.width // 2
local FLASHING = { colors = { 0, 0, 0, 0, 0, 0, 0 } }

---The dots of a circle of radius 1.
local RING = {}
for degrees = 0, 359, 15 do
  table.insert(RING, { x = math.cos(math.rad(degrees)), y = math.sin(math.rad(degrees)) })
end

---The fuse rolls round with the bomb, and burns down.
---@param bomb Bomb
---@param x number
---@param y number
local function drawFuse(bomb, x, y)
  local angle = math.rad(bomb.body.angle)
  local dx, dy = math.sin(angle), -math.cos(angle)
  local length = SHORTEST_FUSE + FUSE_LENGTH * bomb.interval / rules.FUSE
  local tipX, tipY = x + dx * length, y + dy * length
  line(x, y, tipX, tipY, 1)
  rectFill(x + dx * CAP_DISTANCE - 1, y + dy * CAP_DISTANCE - 1, 3, 3, 2)
  if bomb.lit then
    local twinkle = math.floor(bomb.countdown) // 2 % 3
    circFill(tipX, tipY, twinkle == 0 and 1 or 2, 0)
    setPixel(tipX + 2 * (twinkle - 1), tipY - 2 - twinkle % 2, 1)
  end
end

---Marks out the circle in which the blast will kill.
---@param bomb Bomb
---@param x number
---@param y number
local function drawDanger(bomb, x, y)
  local radius, color = rules.CRATER_RADIUS * rules.DEADLY_SHARE, bomb.flash > 0 and 0 or 3
  for _, dot in ipairs(RING) do
    setPixel(x + dot.x * radius, y + dot.y * radius, color)
  end
end

---@param bomb Bomb
---@param x number
local function drawBomb(bomb, x)
  local y = bomb.body.y
  if bombs.isImminent(bomb) then
    drawDanger(bomb, x, y)
  end
  if bomb.body.vy > STREAKING_SPEED then
    line(x - 3, y - 8, x - 3, y - 15, 2)
    line(x + 3, y - 8, x + 3, y - 19, 2)
  end
  drawFuse(bomb, x, y)
  SHELL:draw(x - MIDDLE, y - MIDDLE, bomb.flash > 0 and FLASHING or nil)
end

---Draws the bombs that are in view, and a warning of each that is about to fall into it.
---@param game Game
function bombArt.draw(game)
  local top = game.view.y
  for _, bomb in ipairs(game.bombs) do
    local body = bomb.body
    if body.y > top - body.radius then
      pen.wrapped(drawBomb, bomb, body.x, rules.CRATER_RADIUS)
    elseif not body.grounded then
      sprite(body.x - 3, top + 1, WARNING_SPRITE, -(game.frame // WARNING_BLINK % 2))
    end
  end
end

return bombArt
