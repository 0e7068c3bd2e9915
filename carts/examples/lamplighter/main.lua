-- title: Lamplighter
-- author: dusk8
-- id: lamplighter

-- A tile platformer: light every lamp on the roofs, and the door to the next street opens.

local hero = require("hero")
local level = require("level")
local view = require("view")

local LEAVING_FRAMES = 40

---@class Game
---@field screen "title"|"play"|"end"
---@field clock integer Frames since the cart started, for animation.
---@field time integer Frames of play.
---@field falls integer
---@field leaving integer Frames since the hero went through the door, or 0.
---@field level Level
---@field hero Hero

---@param game Game
---@param number integer
local function enter(game, number)
  game.level = level.load(number)
  game.hero = hero.new(game.level.startX, game.level.startY)
  game.leaving = 0
end

---@param game Game
local function finish(game)
  game.screen = "end"
  saveRecord("time", game.time, "lowest")
end

---@param game Game
---@param input Input
local function play(game, input)
  if game.leaving == 0 then
    game.time = game.time + 1
    level.update(game.level)
    local outcome = hero.update(game.hero, game.level, input)
    if outcome == "fell" then
      game.falls = game.falls + 1
    elseif outcome == "left" then
      game.leaving = 1
    end
  elseif game.leaving < LEAVING_FRAMES then
    game.leaving = game.leaving + 1
  elseif game.level.number < level.COUNT then
    enter(game, game.level.number + 1)
  else
    finish(game)
  end
end

---@param game Game
function init(game)
  game.screen, game.clock, game.time, game.falls = "title", 0, 0, 0
  -- The first release kept the best time in the save.
  local saved = loadData()
  if type(saved) == "number" then
    saveRecord("time", saved, "lowest")
  end
  enter(game, 1)
  playSong("theme", true)
end

---@param game Game
---@param input Input
function update(game, input)
  game.clock = game.clock + 1
  if game.screen == "play" then
    play(game, input)
  elseif input.aPressed or input.startPressed or input.selectPressed or input.mouseLeftPressed then
    game.screen, game.time, game.falls = "play", 0, 0
    enter(game, 1)
  end
end

---@param game Game
function draw(game)
  view.world(game)
  if game.screen == "title" then
    view.title(game)
  elseif game.screen == "end" then
    view.result(game)
  else
    view.status(game)
    view.fade(game.leaving / LEAVING_FRAMES)
  end
end
