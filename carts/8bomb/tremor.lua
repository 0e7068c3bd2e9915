-- Bombs may all roll away from the player, or falling ground may wall the player in. So when there
-- has been no new depth for a while, the ground rumbles, and then caves in under the player.
local effects = require("effects")
local ground = require("ground")
local rubble = require("rubble")
local rules = require("rules")
local view = require("view")

local tremor = {}

local WARNING_FRAMES = 70
local PERIOD = 20 -- between cave-ins, for a player who has climbed far above the score
local DEPTH = 8 -- of the hole's centre, below the player
local WARNING_SHAKE, SHAKE = 3, 10

local GRIT =
  { kind = effects.DEBRIS, count = 1, speed = 1, lift = 0.8, life = 24, colors = { 0, 1 } }
local DUST = { kind = effects.PUFF, count = 14, speed = 2, life = 30, colors = { 1, 2 } }

---@param game Game
local function caveIn(game)
  local x, y = game.player.body.x, game.player.body.y + DEPTH
  rubble.crater(game, x, y)
  ground.crater(game.ground, x, y)
  effects.spray(game.effects, DUST, x, y)
  view.shake(game.view, SHAKE)
  playPhrase("roar", { pitch = -5, volume = 0.6 })
end

---@param game Game
function tremor.update(game)
  local overdue = game.frame - game.scoreFrame - rules.PATIENCE
  if overdue == -WARNING_FRAMES then
    playPhrase("rumble")
  end

  if overdue >= -WARNING_FRAMES then
    local body = game.player.body
    view.shake(game.view, WARNING_SHAKE)
    effects.spray(game.effects, GRIT, body.x + random(-12, 12), body.y + body.radius)
  end
  if overdue >= 0 and overdue % PERIOD == 0 then
    caveIn(game)
  end
end

return tremor
