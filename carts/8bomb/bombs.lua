-- Bombs: when they drop, how their fuses burn, and what a blast does.
local effects = require("effects")
local ground = require("ground")
local pen = require("pen")
local player = require("player")
local rubble = require("rubble")
local rules = require("rules")
local sounds = require("sounds")
local strata = require("strata")
local view = require("view")

local bombs = {}

local BLAST_SHAKE = 20
local EVERYWHERE = 10000 -- a blast knocks back every body, however far away
local FLASH_FRAMES = 3
local URGENT_INTERVAL = 20 -- flashes this close together are the last warning
local WHISTLE_HEIGHT = 240 -- above the player
local FRIGHTENING_RANGE = 1.3 -- in crater radii
local WARNING_SPRITE = 8
local RING_DOTS = 20

local SPARKS = { kind = effects.SPARK, count = 12, speed = 6, life = 18, colors = { 0, 0, 1 } }
local SMOKE = { kind = effects.PUFF, count = 11, speed = 2.6, life = 52, colors = { 2, 3, 3, 4 } }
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

---Drops a new bomb, if one is due.
---@param game Game
function bombs.drop(game)
  local waitsForChance = game.dropped >= rules.OPENING_BOMBS and #game.bombs > 0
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
  local colors = { 0, color, color, color + 1 }
  local debris = { kind = effects.DEBRIS, count = 24, speed = 2, lift = 1, life = 90, colors = colors }
  effects.spray(game.effects, SMOKE, x, y)
  effects.spray(game.effects, debris, x, y)
  effects.spray(game.effects, SPARKS, x, y)
  effects.explode(game.effects, x, y)
  view.shake(game.view, BLAST_SHAKE)
  playPhrase(sounds.BLAST)
  playPhrase(sounds.BOOM)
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

---@param game Game
---@param bomb Bomb
local function fall(game, bomb)
  local body = bomb.body
  if not bomb.whistled and game.player.body.y - body.y < WHISTLE_HEIGHT then
    bomb.whistled = true
    playPhrase(sounds.WHISTLE)
  end
  if body.grounded then
    bomb.lit = true
    effects.spray(game.effects, DUST, body.x, body.y + body.radius)
    playPhrase(sounds.CLUNK)
  end
end

---@param bomb Bomb
local function burn(bomb)
  bomb.flash = math.max(bomb.flash - 1, 0)
  bomb.countdown = bomb.countdown - 1
  if bomb.countdown <= 0 then
    bomb.interval = bomb.interval * rules.FUSE_SHORTENING
    bomb.countdown, bomb.flash = bomb.interval, FLASH_FRAMES
    playPhrase(bomb.interval < URGENT_INTERVAL and sounds.ALARM or sounds.TICK)
  end
end

---@param game Game
function bombs.update(game)
  for i = #game.bombs, 1, -1 do
    local bomb = game.bombs[i]
    local body = bomb.body
    body.friction, body.maxSpeed = 1 - rules.GROUND_FRICTION, rules.TOP_SPEED
    if bomb.lit then
      burn(bomb)
    else
      fall(game, bomb)
    end

    local x, y = body.x, body.y
    local explodes = bomb.interval < 1 and body.grounded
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

---Whether a bomb that is about to go off is close to the player.
---@param game Game
---@return boolean
function bombs.threaten(game)
  local target = game.player.body
  for _, bomb in ipairs(game.bombs) do
    local across = math.abs(bomb.body.x - target.x)
    local dx, dy = math.min(across, rules.WIDTH - across), bomb.body.y - target.y
    local isClose = math.sqrt(dx * dx + dy * dy) < rules.CRATER_RADIUS * FRIGHTENING_RANGE
    if isClose and bomb.interval < 2 * URGENT_INTERVAL then
      return true
    end
  end
  return false
end

---@param bomb Bomb
---@param x number
local function drawFuse(bomb, x)
  local y, angle = bomb.body.y, math.rad(bomb.body.angle)
  local dx, dy = math.sin(angle), -math.cos(angle)
  local length = 6 + 3 * bomb.interval / rules.FUSE
  local tipX, tipY = x + dx * length, y + dy * length
  line(x, y, tipX, tipY, 1)
  circFill(x + dx * 4.5, y + dy * 4.5, 2, 3)
  if bomb.lit then
    local twinkle = math.floor(bomb.countdown) // 2 % 3
    circFill(tipX, tipY, twinkle == 0 and 1 or 2, 0)
    setPixel(tipX + 2 * (twinkle - 1), tipY - 2 - twinkle % 2, 1)
  end
end

---Marks out the circle in which the blast will kill.
---@param bomb Bomb
---@param x number
local function drawDanger(bomb, x)
  local radius, y = rules.CRATER_RADIUS * rules.DEADLY_SHARE, bomb.body.y
  for dot = 1, RING_DOTS do
    local angle = dot / RING_DOTS * math.pi * 2
    setPixel(x + math.cos(angle) * radius, y + math.sin(angle) * radius, bomb.flash > 0 and 0 or 3)
  end
end

---@param bomb Bomb
---@param x number
local function drawBomb(bomb, x)
  local y = bomb.body.y
  if bomb.interval < 2 * URGENT_INTERVAL then
    drawDanger(bomb, x)
  end
  if not bomb.lit and bomb.body.vy > 3 then
    line(x - 3, y - 9, x - 3, y - 16, 3)
    line(x + 3, y - 9, x + 3, y - 20, 3)
  end
  drawFuse(bomb, x)
  if bomb.flash > 0 then
    circFill(x, y, 7, 2)
    circFill(x, y, 6, 0)
  else
    circFill(x, y, 6, 2)
    circFill(x, y, 5, 7)
    rectFill(x - 2, y - 2, 2, 2, 4)
    setPixel(x - 2, y - 2, 0)
  end
end

---@param game Game
function bombs.draw(game)
  for _, bomb in ipairs(game.bombs) do
    local body = bomb.body
    if body.y > game.view.y - body.radius then
      pen.wrapped(drawBomb, bomb, body.x, rules.CRATER_RADIUS)
    elseif not bomb.lit then
      sprite(body.x - 3, game.view.y + 1, WARNING_SPRITE, -(game.frame // 6 % 2) * 2)
    end
  end
end

return bombs
