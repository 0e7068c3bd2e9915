-- The ball: how it is steered, and how it looks.
local effects = require("effects")
local ground = require("ground")
local materials = require("materials")
local pen = require("pen")
local rules = require("rules")

local player = {}

local ROUND, SQUASHED, STRETCHED = 0, 1, 2
local CALM, BLINKING, GLAD, AFRAID = 4, 5, 6, 7
local SILHOUETTE = -7 -- as a sprite's `brighten`, this turns every colour to the darkest
local BLINK_PERIOD, BLINK_FRAMES = 170, 7
local FAST = 1.3 -- a vertical speed that stretches the ball, and squashes it on landing
local SQUASH_FRAMES = 7
local DUST_PERIOD, SIZZLE_PERIOD = 7, 6
local BODY_LAYER, GHOST_LAYER = 1, 2

local DUST = { kind = effects.PUFF, count = 4, speed = 1, life = 14, colors = { 0, 1 } }
local TRAIL = { kind = effects.PUFF, count = 1, speed = 0.3, life = 12, colors = { 1 } }
local SMOKE = { kind = effects.FLAME, count = 1, speed = 0.8, lift = 0.6, life = 26 }
local REMAINS = { kind = effects.DEBRIS, count = 22, speed = 2.4, life = 140, colors = { 0 } }

---@class Player
---@field body Body
---@field alive boolean
---@field canJump boolean touching the ground banks one jump, which can be spent in the air
---@field steering integer -1, 0 or 1
---@field lastFall number its downward speed a frame ago
---@field squash integer frames for which it stays flattened
---@field afraid boolean
---@field heat integer rises in lava, and falls outside it

---@param world World
---@return Player
function player.new(world)
  local radius = rules.PLAYER_RADIUS
  world:collide(GHOST_LAYER, BODY_LAYER, false)
  return {
    body = world:circle({ x = rules.WIDTH / 2, y = rules.SURFACE - 3 * radius, radius = radius }),
    alive = true,
    canJump = false,
    steering = 0,
    lastFall = 0,
    squash = 0,
    afraid = false,
    heat = 0,
  }
end

---@param input Input
---@return boolean
function player.wantsJump(input)
  return input.aPressed or input.upPressed or input.selectPressed
end

---@param body Body
---@return number
local function accelerationOf(body)
  if not body.grounded then
    return body.submerged > 0 and rules.SWIM_ACCELERATION or rules.AIR_ACCELERATION
  end
  for _, contact in ipairs(body:contacts()) do
    if materials.isIce(contact.value) then
      return rules.ICE_ACCELERATION
    end
  end
  return rules.GROUND_ACCELERATION
end

---Call this before the world's step.
---@param game Game
---@param input Input
function player.steer(game, input)
  local self, body = game.player, game.player.body
  body.friction, body.maxSpeed = 1 - rules.GROUND_FRICTION, rules.TOP_SPEED
  self.steering = (input.right and 1 or 0) - (input.left and 1 or 0)
  if self.steering ~= 0 then
    body.vx = body.vx + self.steering * accelerationOf(body)
  end

  self.canJump = self.canJump or body.grounded or body.submerged > 0
  if self.canJump and player.wantsJump(input) then
    -- A jump throws off whatever sand has poured over the ball.
    ground.sweep(game.ground, body.x, body.y - body.radius, 2 * body.radius)
    self.canJump = false
    body.vy = -rules.JUMP_SPEED
    effects.spray(game.effects, DUST, body.x, body.y + body.radius)
    playPhrase("jump")
  end
end

---Call this after it.
---@param game Game
function player.animate(game)
  local self, body = game.player, game.player.body
  self.squash = math.max(self.squash - 1, 0)
  if body.grounded and self.lastFall > FAST and body.vy < self.lastFall / 2 then
    self.squash = SQUASH_FRAMES
    effects.spray(game.effects, DUST, body.x, body.y + body.radius)
    playPhrase("land", { volume = math.min(self.lastFall / rules.JUMP_SPEED, 1) })
  elseif body.grounded and self.steering ~= 0 and game.frame % DUST_PERIOD == 0 then
    effects.spray(game.effects, TRAIL, body.x - self.steering * 3, body.y + body.radius - 1)
  end
  self.lastFall = body.vy
end

---The body stays where it is, for the camera, but nothing touches it any more.
---@param game Game
function player.kill(game)
  local self, body = game.player, game.player.body
  if self.alive then
    self.alive = false
    body.fixed, body.layer = true, GHOST_LAYER
    effects.spray(game.effects, REMAINS, body.x, body.y)
    stopSong()
    playPhrase("death")
  end
end

---Lava kills a player who stays in it.
---@param game Game
function player.scorch(game)
  local self, body = game.player, game.player.body
  local isInLava = ground.at(game.ground, body.x, body.y + body.radius - 1) == materials.LAVA
  self.heat = math.max(self.heat + (isInLava and 1 or -1), 0)
  if isInLava then
    effects.spray(game.effects, SMOKE, body.x, body.y)
    if game.frame % SIZZLE_PERIOD == 0 then
      playPhrase("sizzle", { pitch = self.heat / 5 })
    end
  end
  if self.heat >= rules.LAVA_FRAMES then
    player.kill(game)
  end
end

---@param self Player
---@return integer
local function shapeOf(self)
  if self.squash > 0 then
    return SQUASHED
  end
  return not self.body.grounded and math.abs(self.body.vy) > FAST and STRETCHED or ROUND
end

---@param self Player
---@param frame integer
---@return integer
local function faceOf(self, frame)
  if self.afraid then
    return AFRAID
  elseif self.squash > 0 or frame % BLINK_PERIOD < BLINK_FRAMES then
    return BLINKING
  end
  return self.body.grounded and CALM or GLAD
end

---@param game Game
---@param x number
local function drawBall(game, x)
  local self, body = game.player, game.player.body
  local left, top = math.floor(x - 3.5), math.floor(body.y - 3.5)
  local shape = shapeOf(self)
  sprite(left - 1, top, shape, SILHOUETTE)
  sprite(left + 1, top, shape, SILHOUETTE)
  sprite(left, top - 1, shape, SILHOUETTE)
  sprite(left, top + 1, shape, SILHOUETTE)
  sprite(left, top, shape)

  local lookY = (shape == SQUASHED or body.vy > FAST) and 1 or 0
  local tremble = self.afraid and game.frame // 3 % 2 or 0
  sprite(left + self.steering, top + lookY - tremble, faceOf(self, game.frame))
end

---@param game Game
function player.draw(game)
  if game.player.alive then
    pen.wrapped(drawBall, game, game.player.body.x, rules.PLAYER_RADIUS + 2)
  end
end

return player
