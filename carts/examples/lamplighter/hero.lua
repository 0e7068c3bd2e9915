-- The lamplighter: running, jumping, and what happens on touching things.

local level = require("level")
local tiles = require("tiles")

local hero = {}

-- In pixels and frames.
local RUN_SPEED, RUN_PUSH = 1.15, 0.14
local GRAVITY, FALL_SPEED = 0.16, 3
local JUMP_SPEED, SPRING_SPEED, STOMP_SPEED = 3, 4.4, 2.4
local SHORT_JUMP_SPEED = 1.2 -- what is left of a jump when the button is let go
local GRACE = 6 -- a jump counts this long after leaving a ledge, or before landing
local AWAY_FRAMES = 40
local WIDTH, HEIGHT = 4, 8
local SPIKE_DEPTH = 3 -- the empty top of a tile of spikes

---@class Hero: Box
---@field vx number
---@field vy number
---@field facingLeft boolean
---@field jumping boolean
---@field airborne integer Frames since the feet were on something.
---@field wantsJump integer Frames for which a press still counts.
---@field away integer Frames until the hero is back after a fall.

---@param me Hero
---@param x number The corner of the tile to stand in.
---@param y number
local function place(me, x, y)
  me.x, me.y, me.vx, me.vy = x + (tiles.SIZE - WIDTH) / 2, y, 0, 0
  me.jumping, me.airborne, me.wantsJump, me.away = false, 0, 0, 0
end

---@param x number
---@param y number
---@return Hero
function hero.new(x, y)
  local me = { width = WIDTH, height = HEIGHT, facingLeft = false }
  place(me, x, y)
  return me
end

---@param me Hero
---@param street Level
---@param input Input
local function run(me, street, input)
  local direction = (input.right and 1 or 0) - (input.left and 1 or 0)
  me.vx = me.vx + clamp(direction * RUN_SPEED - me.vx, -RUN_PUSH, RUN_PUSH)
  if direction ~= 0 then
    me.facingLeft = direction < 0
  end
  if tiles.moveX(me, me.vx) then
    me.vx = 0
  end
  me.x = clamp(me.x, 0, street.width - WIDTH)
end

---@param me Hero
---@param input Input
local function jump(me, input)
  me.wantsJump = input.aPressed and GRACE or math.max(me.wantsJump - 1, 0)
  if me.wantsJump > 0 and me.airborne < GRACE then
    me.vy, me.jumping, me.wantsJump, me.airborne = -JUMP_SPEED, true, 0, GRACE
    playPhrase("jump")
  elseif me.jumping and not input.a then
    me.vy, me.jumping = math.max(me.vy, -SHORT_JUMP_SPEED), false
  end
end

---@param me Hero
---@param street Level
local function fall(me, street)
  me.vy = math.min(me.vy + GRAVITY, FALL_SPEED)
  me.airborne = me.airborne + 1
  if not tiles.moveY(me, me.vy) then
    return
  end
  local landed = me.vy > 0
  me.vy, me.jumping = 0, false
  if landed then
    me.airborne = 0
    level.tread(street, me.x, me.y + HEIGHT)
    level.tread(street, me.x + WIDTH - 1, me.y + HEIGHT)
    if tiles.at(me.x + WIDTH / 2, me.y + HEIGHT) == tiles.SPRING then
      me.vy, me.airborne = -SPRING_SPEED, GRACE
      playPhrase("spring")
    end
  end
end

---Landing on a beetle squashes it. Any other touch is a bite.
---@param me Hero
---@param street Level
---@return boolean bitten
local function meetBeetles(me, street)
  for i, beetle in ipairs(street.beetles) do
    if tiles.overlap(me, beetle) then
      if me.vy <= 0 then
        return true
      end
      table.remove(street.beetles, i)
      level.sparkle(street, beetle.x + 4, beetle.y, 8)
      me.vy = -STOMP_SPEED
      playPhrase("stomp")
      break
    end
  end
  return false
end

---@param me Hero
---@param street Level
---@return boolean
local function isHurt(me, street)
  return me.y > street.top + level.ROWS * tiles.SIZE
    or tiles.at(me.x + WIDTH / 2, me.y + HEIGHT - SPIKE_DEPTH) == tiles.SPIKES
    or meetBeetles(me, street)
end

---@param me Hero
---@param street Level
---@param input Input
---@return "fell"|"left"|nil
function hero.update(me, street, input)
  if me.away > 0 then
    me.away = me.away - 1
    if me.away == 0 then
      place(me, street.startX, street.startY)
    end
    return nil
  end
  run(me, street, input)
  jump(me, input)
  fall(me, street)
  for _, lamp in ipairs(street.lamps) do
    if not lamp.litFor and tiles.overlap(me, lamp) then
      level.light(street, lamp)
    end
  end
  if isHurt(me, street) then
    me.away = AWAY_FRAMES
    level.sparkle(street, me.x, me.y, 24)
    playPhrase("fall")
    return "fell"
  end
  return street.unlit == 0 and tiles.overlap(me, street.door) and "left" or nil
end

return hero
