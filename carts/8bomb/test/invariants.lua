-- What must hold after every frame of the smoke runs, the replays and the monkey.
local ground = require("ground")
local stage = test.load("helpers/stage.lua")

test.limitWork(5000000)

test.invariant("the player is within the world", function(state)
  local game = state.game
  local body = game.player.body
  return body.x >= 0 and body.x < 128 and body.y < ground.bottom(game.ground) - 128
end)

test.invariant("the player is never buried", function(state)
  local game, body = state.game, state.game.player.body
  return not (game.player.alive and ground.isSolid(game.ground, body.x, body.y))
end)

test.invariant("bombs drop from above the ground", function(state)
  return state.game.player.body.y - 300 + 5 < state.game.ground.top
end)

test.invariant("the player is on the screen", function(state)
  local row = state.game.player.body.y - state.game.view.y
  return row > 0 and row < 128
end)

test.invariant("the world holds no body that the game has forgotten", function(state)
  local game = state.game
  return #game.world:bodies() == 1 + #game.bombs + #game.chunks
end)

test.invariant("the player is alive until the circles come", function(state)
  return state.game.player.alive == (state.scene == "title" or state.scene == "playing")
end)

test.invariant("the saved best is at least the score", function(state)
  return state.game.score == 0 or loadRecord("best") >= state.game.score
end)

test.case("a player who does nothing is blown up, and can start again", function()
  test.press("a")
  test.waitUntil(function()
    return state.scene == "dying"
  end, 20000)
  stage.restart()
  test.equal(state.scene, "playing")
end)
