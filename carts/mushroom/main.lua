-- title: Mushroom
-- author: dusk8
-- id: mushroom

-- You never move the organism. You erase it, and it grows back somewhere else.
-- Start reading at stage.lua, which runs one level.

local Eraser = require("eraser")

---@class Game
---@field scene "title"|"play"|"ending"
---@field frame integer Frames since the scene began.
---@field level integer The number of the level that is chosen or in play.
---@field stage Stage
---@field eraser Eraser
---@field search? SearchView Present while the flood fill is on show.
---@field isBestTime boolean The level in play has been won, faster than ever.
---@field playFrames integer
---@field regrown integer Cells grown in the levels finished so far.

---@class Scene
---@field enter fun(game: Game)
---@field update fun(game: Game, input: Input): string? Returns the scene to enter, if any.
---@field draw fun(game: Game)

---@type table<string, Scene>
local SCENES = {
  title = require("scenes.title"),
  play = require("scenes.play"),
  ending = require("scenes.ending"),
}

---@param game Game
---@param scene string
local function enter(game, scene)
  game.scene, game.frame = scene, 0
  SCENES[scene].enter(game)
end

---@param game Game
function init(game)
  game.eraser = Eraser.new()
  enter(game, "title")
end

---@param game Game
---@param input Input
function update(game, input)
  game.frame = game.frame + 1
  game.eraser:steer(input)
  local nextScene = SCENES[game.scene].update(game, input)
  if nextScene then
    enter(game, nextScene)
  end
end

---@param game Game
function draw(game)
  SCENES[game.scene].draw(game)
end
