-- One round: the tanks take turns until one is wrecked.

local ground = require("ground")
local gunner = require("gunner")
local shell = require("shell")

local duel = { HEALTH = 100, MAX_WIND = 8 }

local CRATER_RADIUS, HURT_RADIUS, MAX_DAMAGE = 9, 15, 60
local CHARGE_SPEED = 1 -- power a frame
local TURN_PAUSE, END_PAUSE = 30, 130 -- frames
local DEBRIS_GRAVITY = 0.06

---@class Tank
---@field x integer
---@field y integer The row that it stands on.
---@field angle number
---@field health integer
---@field lastPower? number
---@field spread? number How badly the computer aims, if it is the gunner.

---@class Duel
---@field phase "aim"|"fly"|"settle"|"over"
---@field timer integer Frames since the phase began.
---@field land Ground
---@field tanks Tank[]
---@field turn integer
---@field wind integer
---@field power? number While the button is held.
---@field plan? Plan
---@field shot? Shell
---@field trail number[][]
---@field debris { x: number, y: number, vx: number, vy: number, life: integer }[]
---@field winner? integer None after a draw.

---@param round Duel
---@param phase "aim"|"fly"|"settle"|"over"
local function enter(round, phase)
  round.phase, round.timer = phase, 0
end

---@param land Ground
---@param x integer
---@param angle number
---@param spread? number
---@return Tank
local function newTank(land, x, angle, spread)
  local y = ground.floor(land, x, 0)
  land.cells:fill(0, x - 5, 0, 11, y) -- a level place to stand
  land.cells:fill(ground.TURF, x - 5, y, 11, 2)
  return { x = x, y = y, angle = angle, health = duel.HEALTH, spread = spread }
end

---@param first integer Who shoots first.
---@param spreads table<integer, number?> For each tank that the computer plays.
---@return Duel
function duel.new(first, spreads)
  local land = ground.new()
  local left = newTank(land, random(9, 24), 60, spreads[1])
  local right = newTank(land, random(103, 118), 120, spreads[2])
  return {
    phase = "aim",
    timer = 0,
    land = land,
    tanks = { left, right },
    turn = first,
    wind = random(-duel.MAX_WIND // 2, duel.MAX_WIND // 2),
    trail = {},
    debris = {},
  }
end

---@param round Duel
---@param x number
---@param y number
---@param count integer
local function scatter(round, x, y, count)
  for _ = 1, count do
    local vx, vy = random(-0.9, 0.9), random(-1.9, -0.3)
    table.insert(round.debris, { x = x, y = y, vx = vx, vy = vy, life = random(20, 55) })
  end
end

---@param round Duel
---@param shot Shell
local function explode(round, shot)
  round.land.cells:dig(shot.x, shot.y, CRATER_RADIUS, { keep = ground.BEDROCK })
  scatter(round, shot.x, shot.y, 30)
  playPhrase("blast")
  for _, tank in ipairs(round.tanks) do
    local closeness = math.max(1 - shell.distance(shot, tank) / HURT_RADIUS, 0)
    tank.health = math.max(tank.health - math.ceil(MAX_DAMAGE * closeness), 0)
    if tank.health == 0 then
      scatter(round, tank.x, tank.y - 3, 70)
      playPhrase("wreck")
    end
  end
end

---Holding A builds up power, and letting go fires.
---@param round Duel
---@param pad Pad|table<string, boolean>
local function aim(round, pad)
  local tank = round.tanks[round.turn]
  if pad.left ~= pad.right and round.timer % 2 == 0 then
    tank.angle = clamp(tank.angle + (pad.left and 1 or -1), 0, 180)
    playPhrase("click")
  end
  if not round.power then
    round.power = pad.aPressed and 0 or nil
  elseif pad.a and round.power < 100 then
    round.power = round.power + CHARGE_SPEED
  else
    round.shot, round.trail = shell.new(tank, tank.angle, round.power), {}
    tank.lastPower, round.power, round.plan = round.power, nil, nil
    playPhrase("fire")
    enter(round, "fly")
  end
end

---@param round Duel
local function fly(round)
  local shot = assert(round.shot)
  local ended = shell.fly(shot, round)
  if round.timer % 3 == 0 then
    table.insert(round.trail, { shot.x, shot.y })
  end
  if ended == "hit" then
    explode(round, shot)
  elseif ended == "lost" then
    round.shot = nil
  end
  if ended then
    enter(round, "settle")
  end
end

---@param round Duel
local function endTurn(round)
  local leftLives, rightLives = round.tanks[1].health > 0, round.tanks[2].health > 0
  round.shot = nil
  if leftLives and rightLives then
    round.turn = 3 - round.turn
    round.wind = clamp(round.wind + random(-2, 2), -duel.MAX_WIND, duel.MAX_WIND)
    enter(round, "aim")
  else
    round.winner = leftLives and 1 or rightLives and 2 or nil
    enter(round, "over")
  end
end

---Lets the ground, the tanks and the debris fall.
---@param round Duel
---@return boolean moving
local function settle(round)
  local moving = ground.update(round.land)
  for _, tank in ipairs(round.tanks) do
    if round.land.cells:count(nil, tank.x - 1, tank.y, 3, 1) == 0 then
      tank.y, moving = tank.y + 1, true
    end
  end
  for i = #round.debris, 1, -1 do
    local bit = round.debris[i]
    bit.x, bit.y, bit.vy = bit.x + bit.vx, bit.y + bit.vy, bit.vy + DEBRIS_GRAVITY
    bit.life = bit.life - 1
    if bit.life == 0 then
      table.remove(round.debris, i)
    end
  end
  return moving
end

---Two players can share the first pad, or have one each.
---@param round Duel
---@param input Input
---@return Pad|table<string, boolean>
local function buttons(round, input)
  if round.tanks[round.turn].spread then
    return gunner.buttons(round)
  end
  local second = input.p2
  return round.turn == 2 and (second.left or second.right or second.a) and second or input
end

---@param round Duel
---@param input Input
---@return boolean finished
function duel.update(round, input)
  round.timer = round.timer + 1
  local moving = settle(round)
  if round.phase == "aim" then
    aim(round, buttons(round, input))
  elseif round.phase == "fly" then
    fly(round)
  elseif round.phase == "settle" and not moving and round.timer > TURN_PAUSE then
    endTurn(round)
  end
  return round.phase == "over" and round.timer > END_PAUSE
end

return duel
