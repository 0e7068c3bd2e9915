-- What is written over the game: the score, the depth marks and the result.
local pen = require("pen")
local rules = require("rules")

local hud = {}

---How long the result shows before it can be skipped, so that a late jump does not.
hud.RESULT_FRAMES = 70

local MARK_SPRITE, CROWN_SPRITE = 9, 14
local SCORE_Y, BANNER_Y = 116, 14
local BANNER_FRAMES, FRAMES_PER_LETTER = 220, 3
local BLINK_FRAMES = 10
local ARROWS = { Left = "←", Right = "→", Up = "↑" }
local KEY_MARGINS = 4
local PANEL = { x = 16, y = 20, width = 96, height = 86 }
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

---Draws keys and what they do, in the middle of a part of a row.
---@param middle number
---@param y number
---@param buttons string[] as `buttonName` takes them
---@param action string
function hud.drawPrompt(middle, y, buttons, action)
  local keys, width = {}, textWidth(action) + 1
  for _, button in ipairs(buttons) do
    local key = ARROWS[buttonName(button)] or buttonName(button)
    if key == "" then
      return
    end
    table.insert(keys, key)
    width = width + textWidth(key) + KEY_MARGINS
  end

  local x = middle - width // 2
  for _, key in ipairs(keys) do
    pen.panel(x, y - 1, textWidth(key) + KEY_MARGINS - 1, 9, 2)
    pen.panel(x, y - 2, textWidth(key) + KEY_MARGINS - 1, 9, 0)
    print(x + 2, y, key, 7)
    x = x + textWidth(key) + KEY_MARGINS
  end
  print(x + 2, y, action, 1)
end

---@param y number
---@param text string
---@param color integer
local function drawLabel(y, text, color)
  local width = textWidth(text) + 7
  pen.panel((rules.WIDTH - width) // 2, y - 3, width, 11, 7)
  pen.centered(y, text, color)
end

---Types out the name of a stratum that has just been reached, and then what is new about it.
---@param game Game
local function drawBanner(game)
  local age, stratum = game.frame - game.stratumFrame, game.stratum
  if age >= BANNER_FRAMES then
    return
  end
  local letters = age // FRAMES_PER_LETTER + 1
  drawLabel(BANNER_Y, stratum.name:sub(1, letters), 0)
  if stratum.hint and letters > #stratum.name then
    drawLabel(BANNER_Y + 9, stratum.hint, 1)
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
  -- It ends up still, and a rewind then skips it.
  local blink = age < hud.RESULT_FRAMES and age // BLINK_FRAMES % 2 or 0
  camera(0, -math.floor(rules.HEIGHT * PANEL_SLIDE ^ age))
  pen.panel(x, y, width, height, 7)
  rectStroke(x + 2, y + 2, width - 4, height - 4, 3)
  pen.centered(y + 7, "DEPTH", 2)
  pen.centered(y + 15, game.score, 0, 3)
  pen.centered(y + 34, game.stratum.name, 2)
  if game.score > best then
    pen.centered(y + 45, "NEW BEST!", blink)
  else
    hud.drawBest((rules.WIDTH + textWidth(best) + 9) // 2, y + 45, best)
  end
  if age >= hud.RESULT_FRAMES then
    hud.drawPrompt(rules.WIDTH // 2, y + 60, { "a" }, "DIG AGAIN")
  end
  hud.drawPrompt(rules.WIDTH // 2, y + 72, { "rewind" }, "HOLD TO REWIND")
  camera()
end

return hud
