-- A level, from its name fading in to its goal.

local Eraser = require("eraser")
local Organism = require("organism")
local SearchView = require("search_view")
local Stage = require("stage")
local levels = require("levels")
local picture = require("art.picture")
local progress = require("progress")
local sounds = require("sounds")
local text = require("art.text")

local FADE_FRAMES = 20
local NAME_FRAMES = 100
local VICTORY_FRAMES = 100
local STARVED_FRAMES, STUCK_FRAMES = 180, 20 * 60
local LESSON_CELLS = 30 -- the ghost eraser shows the way until this many have been erased
local LESSON_FRAMES = 90
local METER_WIDTH = 50

local play = {}

---@param game Game
function play.enter(game)
  game.stage = Stage.new(levels[game.level], game.eraser)
  game.search = nil
end

---@param game Game
---@param input Input
---@return string?
function play.update(game, input)
  local stage = game.stage
  if input.selectPressed then
    game.search = not game.search and SearchView.new(stage) or nil
    sounds.play("choose", game.frame)
  end
  if input.startPressed and not stage.wonAt then
    stage:restart()
  end
  stage:update(game.search)
  game.playFrames = game.playFrames + 1

  if stage.wonAt == stage.frame then
    game.isBestTime = progress.finish(game.level, stage.frame)
  end
  if stage.wonAt and stage.frame - stage.wonAt == VICTORY_FRAMES then
    game.regrown = game.regrown + stage.regrown
    if game.level == #levels then
      return "ending"
    end
    game.level = game.level + 1
    return "play"
  end
end

---@param stage Stage
---@param leader Piece
local function drawHint(stage, leader)
  local words = ""
  for _, hint in ipairs(stage.level.hints) do
    if leader.body.centerX >= hint.x then
      words = hint.text:gsub("{(%a+)}", buttonName)
    end
  end
  if stage.starvedFor > STARVED_FRAMES or stage.frame - stage.progressedAt > STUCK_FRAMES then
    words = "Stuck? " .. buttonName("start") .. " goes back\nto the last lantern."
  end
  text.centered(7, words, 1)
end

---A ghost of the eraser, which rubs at the organism's back.
---@param stage Stage
---@param leader Piece
local function drawLesson(stage, leader)
  local along = stage.frame % LESSON_FRAMES / LESSON_FRAMES
  local x = leader.body.centerX - stage.cameraX - 40 + along * 22
  local y = leader.body.centerY - stage.cameraY + math.sin(along * 4 * math.pi) * 6
  Eraser.drawGhost(x, y, 1)
end

---@param game Game
local function drawMessages(game)
  local stage = game.stage
  local leader = stage.organism:leader()
  if stage.wonAt then
    text.centered(20, "Rooted!", 0, 2)
    text.centered(35, progress.clock(stage.wonAt) .. (game.isBestTime and "  Best time!" or ""), 1)
  elseif game.frame < NAME_FRAMES then
    text.centered(12, game.level .. " of " .. #levels, 2)
    text.centered(21, stage.level.name, 0, 2)
  elseif leader then
    drawHint(stage, leader)
    if game.level == 1 and stage.erased < LESSON_CELLS then
      drawLesson(stage, leader)
    end
  else
    text.centered(20, "All lost", 0, 2)
  end
end

---@param organism Organism
local function drawCellMeter(organism)
  local x = (screen.width - METER_WIDTH) // 2
  rectFill(x, 2, METER_WIDTH, 1, 4)
  rectFill(x, 2, METER_WIDTH * organism:count() // Organism.TOTAL, 1, 1)
end

---@param game Game
function play.draw(game)
  local stage = game.stage
  picture.draw(stage, game.search ~= nil)
  if game.search then
    game.search:draw()
  else
    drawMessages(game)
    drawCellMeter(stage.organism)
  end
  game.eraser:draw()

  local leaving = stage.wonAt and stage.frame - stage.wonAt - VICTORY_FRAMES + FADE_FRAMES or 0
  local arriving, dying = FADE_FRAMES - game.frame, stage.deadFor - FADE_FRAMES
  picture.fade(math.max(arriving, leaving, dying) / FADE_FRAMES)
end

return play
