-- The title: the controls, a choice of level, and an eraser that plays by itself.

local Eraser = require("eraser")
local Level = require("level")
local Stage = require("stage")
local levels = require("levels")
local picture = require("art.picture")
local progress = require("progress")
local sounds = require("sounds")
local text = require("art.text")

local MEADOW = Level.build({
  name = "Title",
  width = 128,
  ground = { 0, 68, 24, 73, 64, 75, 104, 73, 128, 68 },
  checkpoints = { { x = 44, y = 74 } },
})
local DEMO_START = 70 -- frames
local DEMO_PERIOD = 420 -- frames to push the organism across and back
local CONTROLS = {
  { icon = 20, button = "a", action = "big eraser" },
  { icon = 21, button = "b", action = "small eraser" },
  { button = "start", action = "try again" },
  { button = "select", action = "flood fill demo" },
}
local CONTROLS_Y = 82
local MENU_Y, MENU_LEFT, MENU_STEP, MENU_HEIGHT = 118, 4, 10, 10

local title = {}

---@param game Game
function title.enter(game)
  game.level, game.playFrames, game.regrown = progress.next(#levels), 0, 0
  game.stage = Stage.new(MEADOW, Eraser.new())
  playSong("theme", true)
end

---Pushes from the left, lifts the eraser over, and pushes from the right.
---@param stage Stage
local function demonstrate(stage)
  local turn = (stage.frame - DEMO_START) / DEMO_PERIOD * 2
  local along = turn % 1
  local x = 14 + math.min(along * 1.4, 1) * 50
  local y = 58 + math.sin(stage.frame / 7) * 10
  local radius = (turn >= 0 and along < 0.8) and Eraser.BIG or 0
  stage.eraser:moveTo(turn % 2 < 1 and x or screen.width - x, y, radius)
end

---@param eraser Eraser It follows the mouse.
---@return integer? level The one whose number is under it.
local function pointedLevel(eraser)
  local level = (eraser.mouseX - MENU_LEFT) // MENU_STEP + 1
  return eraser.mouseY >= MENU_Y - 1 and levels[level] and level or nil
end

---@param game Game
---@param input Input
---@return string?
function title.update(game, input)
  demonstrate(game.stage)
  game.stage:update()

  local step = (input.rightPressed and 1 or 0) - (input.leftPressed and 1 or 0)
  if step ~= 0 then
    game.level = (game.level + step - 1) % #levels + 1
    sounds.play("choose", game.frame)
  end
  if input.mouseLeftReleased or input.mouseRightReleased then
    game.level = pointedLevel(game.eraser) or game.level
    return "play"
  end
  if input.aReleased or input.startPressed or input.selectPressed then
    return "play"
  end
end

---Finished levels are light, and the one that a button or a click would start has a frame.
---@param game Game
local function drawMenu(game)
  local chosen = pointedLevel(game.eraser) or game.level
  for level = 1, #levels do
    local x, isFinished = MENU_LEFT + (level - 1) * MENU_STEP, progress.best(level) ~= nil
    rectFill(x + 1, MENU_Y + 1, MENU_STEP - 1, MENU_HEIGHT - 2, isFinished and 1 or 5)
    print(x + (MENU_STEP + 2 - textWidth(level)) // 2, MENU_Y + 2, level, isFinished and 7 or 2)
    if level == chosen then
      rectStroke(x, MENU_Y, MENU_STEP + 1, MENU_HEIGHT, game.frame % 60 < 40 and 0 or 2)
    end
  end

  local best = progress.best(chosen)
  print(MENU_LEFT, MENU_Y - 7, levels[chosen].name, 0)
  local note = best and "best " .. progress.clock(best) or "click or " .. buttonName("a")
  print(screen.width - MENU_LEFT - textWidth(note) + 1, MENU_Y - 7, note, 1)
end

---@param game Game
function title.draw(game)
  picture.draw(game.stage)
  if game.stage.eraser.radius > 0 then
    game.stage.eraser:draw()
  end
  text.centered(12, "MUSHROOM", 0, 3)
  text.centered(30, "Erase it. It grows back.", 1)
  rectFill(0, CONTROLS_Y - 3, screen.width, screen.height, 7)
  for row, control in ipairs(CONTROLS) do
    local y, key = CONTROLS_Y + (row - 1) * 7, buttonName(control.button)
    if control.icon then
      sprite(4, y - 1, control.icon)
    end
    print(control.icon and 13 or 4, y, control.icon and "or " .. key or key, 1)
    print(52, y, control.action, 2)
  end
  drawMenu(game)
end

return title
