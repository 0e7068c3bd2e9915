-- Sets up games in which nothing happens but what a test does.
local bombs = require("bombs")
local ground = require("ground")
local materials = require("materials")

local stage = {}

-- A game with the player at rest on flat ground, and no bombs dropping or ground caving in.
function stage.quiet(x)
  require("game").provoke = function() end
  test.press("start")
  local game = state.game
  game.player.body.x = x or 64
  test.step(90)
  return game, game.player.body
end

-- Takes the player out of harm's way: it hangs in the sky.
function stage.withoutPlayer()
  local game, body = stage.quiet()
  body.fixed, body.y = true, 0
  return game
end

-- Cuts craters, each given as {x, y}, with no blast.
function stage.carve(game, craters)
  for _, crater in ipairs(craters) do
    ground.crater(game.ground, crater[1], crater[2])
  end
end

-- The ground's pixels, without what flows.
function stage.firm(game)
  local pixels = game.ground.pixels:clone()
  pixels:remap(materials.ONLY_FIRM)
  return pixels
end

function stage.restart()
  stage.waitFor("result")
  test.step(require("hud").RESULT_FRAMES)
  test.press("a")
end

-- The number of pieces of drawn ground that do not reach the bottom of its window.
function stage.floatingPieces(game)
  local pixels = stage.firm(game)
  local count, labels = pixels:label({ diagonal = true, wrap = true })
  local rooted = {}
  -- The last row of pixels is beyond the last row of samples.
  for x = 0, pixels.width - 1 do
    local piece = labels:get(x, pixels.height - 2)
    if piece > 0 and not rooted[piece] then
      rooted[piece], count = true, count - 1
    end
  end
  return count
end

function stage.die()
  local body = state.game.player.body
  bombs.blast(state.game, body.x, body.y)
  test.step()
end

function stage.waitFor(scene)
  return test.waitUntil(function()
    return state.scene == scene
  end)
end

return stage
