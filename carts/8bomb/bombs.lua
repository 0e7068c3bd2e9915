-- Bombs: when they drop, how their fuses burn, and what a blast does.
local effects = require("effects")
local ground = require("ground")
local materials = require("materials")
local player = require("player")
local rubble = require("rubble")
local rules = require("rules")
local strata = require("strata")
local view = require("view")

local bombs = {}

local BLAST_SHAKE = 20
local EVERYWHERE = 10000 -- a blast knocks back every body, however far away
local FLASH_FRAMES = 3
local IMMINENT_INTERVAL = 35
local URGENT_INTERVAL = 12 -- flashes this close together sound the alarm: time to jump
local FUSE_SPEED_IN_LAVA = 2
local WHISTLE_HEIGHT = 240 -- above the player
local FRIGHTENING_RANGE = 1.3 -- in crater radii

local FLAMES = { kind = effects.FLAME, count = 16, speed = 4.2, life = 56 }
local DEBRIS = { kind = effects.DEBRIS, count = 28, speed = 3, lift = 1, life = 90 }
local SPARKS = { kind = effects.SPARK, count = 12, speed = 7, life = 20, colors = { 0, 0, 1 } }
local DUST = { kind = effects.PUFF, count = 5, speed = 1.5, life = 18, colors = { 0, 1 } }

---@class Bomb
---@field body Body
---@field whistled boolean
---@field lit boolean
---@field interval number the time from the last flash to the next
---@field countdown number what is left of that
---@field flash integer frames for which it stays bright

---@param game Game
---@param x number
---@param y number
---@return Bomb
function bombs.add(game, x, y)
  local bomb = {
    body = game.world:circle({ x = x, y = y, radius = rules.BOMB_RADIUS }),
    whistled = false,
    lit = false,
    interval = rules.FUSE,
    countdown = rules.FUSE,
    flash = 0,
  }
  table.insert(game.bombs, bomb)
  return bomb
end

---The chance of a bomb on one frame, from 0 to 1.
---@param score integer
---@return number
function bombs.chance(score)
  return (rules.BOMB_PERCENT + score / rules.SCORE_PER_PERCENT) / 100
end

---Whether a bomb is on its way, or has landed where the player can see it.
---@param game Game
---@return boolean
local function anyInPlay(game)
  for _, bomb in ipairs(game.bombs) do
    if not bomb.lit or view.shows(game.view, bomb.body.y) then
      return true
    end
  end
  return false
end

---Drops a new bomb, if one is due.
---@param game Game
function bombs.drop(game)
  local waitsForChance = game.dropped >= rules.OPENING_BOMBS and anyInPlay(game)
  game.lull = waitsForChance and 0 or game.lull + 1
  if math.random() < bombs.chance(game.score) or game.lull >= rules.LONGEST_LULL then
    local x = random(rules.DROP_MARGIN, rules.WIDTH - rules.DROP_MARGIN)
    bombs.add(game, x, game.player.body.y - rules.DROP_HEIGHT)
    game.dropped, game.lull = game.dropped + 1, 0
  end
end

---@param game Game
---@param x number
---@param y number
local function showBlast(game, x, y)
  local color = strata.at(y).color
  effects.spray(game.effects, FLAMES, x, y)
  effects.spray(game.effects, DEBRIS, x, y, { 0, color, color, color + 1 })
  effects.spray(game.effects, SPARKS, x, y)
  effects.explode(game.effects, x, y)
  view.shake(game.view, BLAST_SHAKE)
  local voice = { pitch = random(-2.5, 2.5), volume = view.shows(game.view, y) and 1 or 0.5 }
  playPhrase("roar", voice)
  playPhrase("punch", voice)
end

---@param game Game
---@param x number
---@param y number
function bombs.blast(game, x, y)
  rubble.crater(game, x, y)
  ground.crater(game.ground, x, y)
  rubble.loosen(game) -- now, so that what breaks off is knocked back too
  local bodies, distances = game.world:blast(x, y, EVERYWHERE, rules.KNOCKBACK)
  for i, body in ipairs(bodies) do
    if body == game.player.body and distances[i] < rules.CRATER_RADIUS * rules.DEADLY_SHARE then
      player.kill(game)
    end
  end
  showBlast(game, x, y)
end

---@param body Body
---@return boolean
local function hasLanded(body)
  return body.grounded or body.submerged > 0
end

---@param game Game
---@param bomb Bomb
local function fall(game, bomb)
  local body = bomb.body
  if not bomb.whistled and game.player.body.y - body.y < WHISTLE_HEIGHT then
    bomb.whistled = true
    playPhrase("whistle")
  end
  if hasLanded(body) then
    bomb.lit = true
    effects.spray(game.effects, DUST, body.x, body.y + body.radius)
    playPhrase(body.grounded and "clunk" or "splash")
  end
end

---@param game Game
---@param bomb Bomb
local function burn(game, bomb)
  bomb.flash = math.max(bomb.flash - 1, 0)
  local isInLava = ground.at(game.ground, bomb.body.x, bomb.body.y + 2) == materials.LAVA
  bomb.countdown = bomb.countdown - (isInLava and FUSE_SPEED_IN_LAVA or 1)
  if bomb.countdown <= 0 then
    bomb.interval = bomb.interval * rules.FUSE_SHORTENING
    bomb.countdown, bomb.flash = bomb.interval, FLASH_FRAMES
    if view.shows(game.view, bomb.body.y) then
      playPhrase(bomb.interval < URGENT_INTERVAL and "alarm" or "tick")
    end
  end
end

---@param game Game
function bombs.update(game)
  for i = #game.bombs, 1, -1 do
    local bomb = game.bombs[i]
    local body = bomb.body
    body.friction, body.maxSpeed = 1 - rules.GROUND_FRICTION, rules.TOP_SPEED
    if bomb.lit then
      burn(game, bomb)
    else
      fall(game, bomb)
    end

    local x, y = body.x, body.y
    local explodes = bomb.interval < 1 and hasLanded(body)
    -- Far out of sight a bomb is lost, or it would dig through the bottom of the ground's window.
    local isLost = y > ground.bottom(game.ground) - 2 * rules.CRATER_RADIUS
    if explodes or isLost then
      game.world:remove(body)
      table.remove(game.bombs, i)
    end
    if explodes then
      bombs.blast(game, x, y)
    end
  end
end

---Whether a bomb has less than about two seconds left.
---@param bomb Bomb
---@return boolean
function bombs.isImminent(bomb)
  return bomb.interval < IMMINENT_INTERVAL
end

---Whether a bomb that is about to go off is close to the player.
---@param game Game
---@return boolean
function bombs.threaten(game)
  local target = game.player.body
  for _, bomb in ipairs(game.bombs) do
    local across = math.abs(bomb.body.x - target.x)
    local dx, dy = math.min(across, rules.WIDTH - across), bomb.body.y - target.y
    local isClose = math.sqrt(dx * dx + dy * dy) < rules.CRATER_RADIUS * FRIGHTENING_RANGE
    if isClose and bombs.isImminent(bomb) then
      return true
    end
  end
  return false
end

return bombs
