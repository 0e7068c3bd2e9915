-- What is written over the game: the score, the depth marks and the result.
local pen = require("pen")
local rules = require("rules")

local hud = {}

local MARK_SPRITE, CROWN_SPRITE, KEY_A_SPRITE = 9, 14, 13
local SCORE_Y, BANNER_Y = 116, 20
local BANNER_FRAMES, FRAMES_PER_LETTER = 170, 3
local PANEL = { x = 22, y = 27, width = 84, height = 72 }
local PANEL_SLIDE = 0.75 -- the share of its way that is left after each frame

---Draws a crown and a score, ending at `right`.
---@param right number
---@param y number
---@param best integer
function hud.drawBest(right, y, best)
  local x = right - textWidth(best)
  pen.panel(x - 11, y - 2, right - x + 12, 9, 7)
  sprite(x - 9, y, CROWN_SPRITE)
  print(x, y, best, 0)
end

---@param game Game
---@param best integer
local function drawMarks(game, best)
  local y = game.landing + rules.PLAYER_RADIUS - math.floor(game.view.y)
  if best > game.score then
    dither("##.. ##.. ##.. ##..")
    line(0, y + best, rules.WIDTH, y + best, 0)
    dither()
    hud.drawBest(rules.WIDTH - 7, y + best + 3, best)
  end
  sprite(0, y + game.score - 3, MARK_SPRITE)
  sprite(rules.WIDTH - 8, y + game.score - 3, MARK_SPRITE, 0, true)
end

---Types out the name of a stratum that has just been reached.
---@param game Game
local function drawBanner(game)
  local age = game.frame - game.stratumFrame
  if age < BANNER_FRAMES then
    local text = game.stratum:sub(1, age // FRAMES_PER_LETTER + 1)
    local width = textWidth(text) + 7
    pen.panel((rules.WIDTH - width) // 2, BANNER_Y - 3, width, 11, 7)
    pen.centered(BANNER_Y, text, 0)
  end
end

---@param game Game
---@param best integer the score to beat
function hud.draw(game, best)
  if game.landing then
    drawMarks(game, best)
  end
  if game.stratumFrame then
    drawBanner(game)
  end
  local width = textWidth(game.score, 2) + 4
  pen.panel(-1, SCORE_Y - 2, width + 1, rules.HEIGHT, 7)
  print(3, SCORE_Y, game.score, game.score > best and 0 or 1, 2)
end

---@param game Game
---@param best integer the score that there was to beat
---@param age integer frames since the result appeared
function hud.drawResult(game, best, age)
  local x, y, width, height = PANEL.x, PANEL.y, PANEL.width, PANEL.height
  local blink = age // 20 % 2
  camera(0, -math.floor(rules.HEIGHT * PANEL_SLIDE ^ age))
  pen.panel(x, y, width, height, 7)
  rectStroke(x + 2, y + 2, width - 4, height - 4, 3)
  pen.centered(y + 7, "DEPTH", 2)
  pen.centered(y + 15, game.score, 0, 3)
  pen.centered(y + 34, game.stratum, 2)
  if game.score > best then
    pen.centered(y + 45, "NEW BEST!", blink)
  else
    hud.drawBest((rules.WIDTH + textWidth(best) + 9) // 2, y + 45, best)
  end
  sprite(x + 17, y + 57 + blink, KEY_A_SPRITE)
  print(x + 29, y + 59, "DIG AGAIN", 1)
  camera()
end

return hud
