-- The title: the controls, a choice of level, and an eraser that plays by itself.

local Eraser = require("eraser")
local Level = require("level")
local Stage = require("stage")
local levels = require("levels")
local picture = require("art.picture")
local sounds = require("sounds")
local text = require("art.text")

local MEADOW = Level.build({
  name = "Title",
  width = 128,
  ground = { 0, 72, 24, 77, 64, 79, 104, 77, 128, 72 },
  checkpoints = { { x = 44, y = 78 } },
})
local DEMO_START = 70 -- frames
local DEMO_PERIOD = 420 -- frames to push the organism across and back
local CONTROLS = {
  { icon = 20, keys = "or A", action = "big eraser" },
  { icon = 21, keys = "or B", action = "small eraser" },
  { icon = 22, keys = "or arrows", action = "move it" },
  { keys = "start/enter", action = "try again" },
  { keys = "select/space", action = "see the flood fill" },
}
local MENU_Y, MENU_LEFT, MENU_STEP = 121, 76, 10

local title = {}

---@param game Game
function title.enter(game)
  game.level, game.playFrames, game.regrown = 1, 0, 0
  game.stage = Stage.new(MEADOW, Eraser.new())
  playSong(sounds.THEME, true)
end

---Pushes from the left, lifts the eraser over, and pushes from the right.
---@param stage Stage
local function demonstrate(stage)
  local turn = (stage.frame - DEMO_START) / DEMO_PERIOD * 2
  local along = turn % 1
  local x = 14 + math.min(along * 1.4, 1) * 50
  local y = 62 + math.sin(stage.frame / 7) * 10
  local radius = (turn >= 0 and along < 0.8) and Eraser.BIG or 0
  stage.eraser:moveTo(turn % 2 < 1 and x or screen.width - x, y, radius)
end

---@param input Input
---@return integer? level The one whose number is under the mouse.
local function pointedLevel(input)
  local level = (input.mouseX - MENU_LEFT + 3) // MENU_STEP + 1
  return input.mouseY >= MENU_Y - 3 and levels[level] and level or nil
end

---@param game Game
---@param input Input
---@return string?
function title.update(game, input)
  demonstrate(game.stage)
  game.stage:update()

  local step = (input.rightPressed and 1 or 0) - (input.leftPressed and 1 or 0)
  local level = pointedLevel(input) or clamp(game.level + step, 1, #levels)
  if level ~= game.level then
    game.level = level
    sounds.play("choose", game.frame)
  end
  if input.mouseLeftReleased or input.aReleased or input.startPressed then
    return "play"
  end
end

---@param game Game
local function drawMenu(game)
  text.shadowed(4, MENU_Y, "Click or A: level", game.frame % 60 < 40 and 0 or 2)
  for level = 1, #levels do
    local x = MENU_LEFT + (level - 1) * MENU_STEP
    local isChosen = level == game.level
    rectFill(x - 2, MENU_Y - 2, 7, 9, isChosen and 0 or 5)
    print(x, MENU_Y, tostring(level), isChosen and 7 or 2)
  end
end

---@param game Game
function title.draw(game)
  picture.draw(game.stage)
  if game.stage.eraser.radius > 0 then
    game.stage.eraser:draw()
  end
  text.centered(13, "MUSHROOM", 0, 3)
  text.centered(31, "Erase it. It grows back.", 1)
  rectFill(0, 89, screen.width, 39, 7)
  for row, control in ipairs(CONTROLS) do
    local y = 77 + row * 7
    if control.icon then
      sprite(4, y - 1, control.icon)
    end
    print(control.icon and 13 or 4, y, control.keys, 1)
    print(56, y, control.action, 2)
  end
  drawMenu(game)
end

return title
