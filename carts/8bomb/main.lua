-- title: 8Bomb
-- author: dusk8, after Kaylee's 8Bomb
-- id: 8bomb

-- Bombs blow craters in the ground. Dodge the blasts, and follow the craters down.
-- This file moves between the scenes. The game itself starts in game.lua.
local backdrop = require("backdrop")
local curtain = require("curtain")
local game = require("game")
local hud = require("hud")
local player = require("player")
local title = require("title")

---@class State
---@field scene "title"|"playing"|"dying"|"result"
---@field game Game
---@field backdrop Backdrop
---@field title? Title until its letters have flown off
---@field curtain? Curtain while any of its circles show
---@field best integer the best score of any other game
---@field resultAge integer

---The first release kept the best score in the save.
local function takeOverSave()
  local save = loadData()
  if type(save) == "table" and math.type(save.best) == "integer" then
    saveRecord("best", save.best)
  end
end

---@return integer
local function loadBest()
  return math.floor(loadRecord("best") or 0)
end

---@param input Input
---@return boolean
local function wantsToPlay(input)
  return player.wantsJump(input) or input.startPressed or input.mouseLeftPressed
end

---@param state State
local function startPlaying(state)
  state.scene = "playing"
  playPhrase("start")
  playSong("digging", true)
end

---Saves a record as it grows, so that quitting in mid-game loses nothing.
---@param state State
---@param lastScore integer the score a frame ago
local function keepBest(state, lastScore)
  local score, best = state.game.score, state.best
  if score > math.max(lastScore, best) then
    saveRecord("best", score)
    if best > 0 and lastScore <= best then
      playPhrase("best")
    end
  end
end

---What each scene does on a frame.
---@type table<string, fun(state: State, input: Input)>
local scenes = {}

function scenes.title(state, input)
  game.update(state.game, input)
  if wantsToPlay(input) then
    title.blow(state.title, state.game)
    playPhrase("roar")
    startPlaying(state)
  end
end

function scenes.playing(state, input)
  local lastScore = state.game.score
  game.provoke(state.game)
  game.update(state.game, input)
  keepBest(state, lastScore)

  if state.curtain then
    curtain.open(state.curtain)
    state.curtain = #state.curtain.circles > 0 and state.curtain or nil
  end
  if not state.game.player.alive then
    state.scene, state.curtain = "dying", curtain.new()
  end
end

function scenes.dying(state, input)
  game.update(state.game, input)
  curtain.close(state.curtain)
  if state.curtain.closed then
    state.scene, state.resultAge = "result", 0
    playPhrase(state.game.score > state.best and "best" or "result")
  end
end

function scenes.result(state, input)
  state.resultAge = state.resultAge + 1
  if state.resultAge >= hud.RESULT_FRAMES and wantsToPlay(input) then
    state.best, state.game = loadBest(), game.new()
    startPlaying(state)
  end
end

---@param state State
function init(state)
  state.scene = "title"
  state.backdrop = backdrop.new()
  state.game = game.new()
  state.title = title.new()
  takeOverSave()
  state.best = loadBest()
  playSong("title", true)
end

---@param state State
---@param input Input
function update(state, input)
  -- A rewind or another window can leave a record that this game did not set.
  if loadBest() > state.game.score then
    state.best = loadBest()
  end

  scenes[state.scene](state, input)
  if state.title and not title.update(state.title, state.game) then
    state.title = nil
  end
end

---@param state State
function draw(state)
  if state.scene ~= "result" then
    backdrop.draw(state.backdrop, state.game.view.y, state.game.frame)
    game.draw(state.game)
  end
  if state.title then
    title.draw(state.title, state.best)
  end
  if state.scene == "playing" or state.scene == "dying" then
    hud.draw(state.game, state.best)
  end
  if state.curtain then
    curtain.draw(state.curtain)
  end
  if state.scene == "result" then
    hud.drawResult(state.game, state.best, state.resultAge)
  end
end
