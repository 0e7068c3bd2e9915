-- The ending: the organism fruits, and the meadow fills with mushrooms.

local Eraser = require("eraser")
local Level = require("level")
local Stage = require("stage")
local picture = require("art.picture")
local progress = require("progress")
local text = require("art.text")

local GROUND = 136
local CLEARING = Level.build({
  name = "Ending",
  width = 128,
  ground = { 0, GROUND, 128, GROUND },
  checkpoints = { { x = 64, y = GROUND } },
})
local SPROUTS = { 30, 100, 10, 120 } -- the x of each, in the order that they come up
local SPROUT_FRAMES, SPROUT_HEIGHT = 60, 44
local FADE_FRAMES = 30
local READING_FRAMES = 150 -- before a button leaves

local ending = {}

---@param game Game
function ending.enter(game)
  game.stage = Stage.new(CLEARING, Eraser.new())
  playSong("finale", true)
end

---@param game Game
---@param input Input
---@return string?
function ending.update(game, input)
  game.stage:update()
  if game.frame % 6 == 0 then
    game.stage.particles:add("spore", random(screen.width), GROUND - random(40))
  end
  local isLeaving = input.mouseLeftReleased or input.aReleased or input.startPressed
  isLeaving = isLeaving or input.selectPressed
  return isLeaving and game.frame > READING_FRAMES and "title" or nil
end

---@param game Game
function ending.draw(game)
  picture.draw(game.stage)
  local ground = math.floor(GROUND - game.stage.cameraY)
  clip(0, 0, screen.width, ground + 1)
  for number, x in ipairs(SPROUTS) do
    local buried = 1 - clamp(game.frame / SPROUT_FRAMES - number, 0, 1)
    picture.drawGoal(x, ground + buried * SPROUT_HEIGHT + (number > 2 and 10 or 0), game.frame)
  end
  clip()

  text.centered(8, "Home at last", 0, 2)
  text.centered(26, "Not one cell of it is the\nsame as when it set out.", 1)
  local tally = ("%d cells grown in %s"):format(game.regrown, progress.clock(game.playFrames))
  text.centered(46, tally, 0)
  text.centered(112, "After Mushroom 11, by Untame", 2)
  if game.frame > READING_FRAMES then
    text.centered(120, "Click, or press " .. buttonName("a"), 1)
  end
  picture.fade(1 - game.frame / FADE_FRAMES)
end

return ending
