-- Explosions, debris and smoke. They are only for show: nothing here touches a body.
local ground = require("ground")
local pen = require("pen")
local rules = require("rules")

local effects = {}

local DISC_RADIUS, DISC_SHRINKING, FRAMES_PER_SHADE = 20, 0.8, 4
local DARKEST = 7
local RING_FRAMES, RING_SPEED = 5, 3
local BOUNCE, SKID = 0.4, 0.6
local PUFF_DRAG, PUFF_LIFT, PUFF_SHRINKING = 0.88, 0.02, 0.11
local LARGEST_PUFF = 7 -- no particle reaches further from its centre
local FLAME_COOLING, SMOKE_COLOR = 0.13, 4 -- shades a frame, and the last shade
local SPARK_DRAG, SPARK_TAIL = 0.9, 1.5

-- A puff of each radius, with a shadow along its underside, and its look in each colour.
local PUFF_SHAPES, PUFF_LOOKS = {}, {}
for radius = 1, LARGEST_PUFF do
  PUFF_SHAPES[radius] = Grid.new(2 * radius, 2 * radius)
  drawTo(PUFF_SHAPES[radius])
  pen.disc(radius, radius, radius, 1)
end
drawTo()
for color = 0, SMOKE_COLOR do
  PUFF_LOOKS[color] = { colors = { color }, shaded = color + 2 }
end

---@class Explosion
---@field x number
---@field y number
---@field radius number
---@field color integer
---@field age integer

---@class Particle
---@field kind ParticleKind
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field life integer frames left
---@field color number

---@class ParticleKind
---@field move fun(particle: Particle, land: Ground)
---@field draw fun(particle: Particle, x: number)

---@class Effects
---@field explosions Explosion[]
---@field particles Particle[]

---A crumb that falls, and bounces off the ground.
---@type ParticleKind
effects.DEBRIS = {
  move = function(crumb, land)
    crumb.vy = crumb.vy + rules.GRAVITY
    if ground.isSolid(land, crumb.x + crumb.vx, crumb.y + crumb.vy) then
      crumb.vx, crumb.vy = crumb.vx * SKID, -crumb.vy * BOUNCE
    end
  end,
  draw = function(crumb, x)
    local size = crumb.life > 25 and 2 or 1
    rectFill(x, crumb.y - size + 1, size, size, crumb.color)
  end,
}

---Smoke or dust, which slows, rises and dwindles.
---@type ParticleKind
effects.PUFF = {
  move = function(puff)
    puff.vx, puff.vy = puff.vx * PUFF_DRAG, puff.vy * PUFF_DRAG - PUFF_LIFT
  end,
  draw = function(puff, x)
    local radius = math.min(1 + math.floor(puff.life * PUFF_SHRINKING), LARGEST_PUFF)
    PUFF_SHAPES[radius]:draw(x - radius, puff.y - radius, PUFF_LOOKS[math.floor(puff.color)])
  end,
}

---A puff that starts bright, and cools into smoke.
---@type ParticleKind
effects.FLAME = {
  move = function(flame, land)
    effects.PUFF.move(flame, land)
    flame.color = math.min(flame.color + FLAME_COOLING, SMOKE_COLOR)
  end,
  draw = effects.PUFF.draw,
}

---A bright streak.
---@type ParticleKind
effects.SPARK = {
  move = function(spark)
    spark.vx, spark.vy = spark.vx * SPARK_DRAG, spark.vy * SPARK_DRAG
  end,
  draw = function(spark, x)
    local tailX, tailY = x - spark.vx * SPARK_TAIL, spark.y - spark.vy * SPARK_TAIL
    line(x, spark.y, tailX, tailY, spark.life > 5 and spark.color or spark.color + 2)
  end,
}

---@return Effects
function effects.new()
  return { explosions = {}, particles = {} }
end

---@class Spray
---@field kind ParticleKind
---@field count integer
---@field speed number of the fastest particle
---@field life integer of the longest lived
---@field lift? number upward speed that they all share
---@field colors? integer[] to pick from; the lightest by default

---Throws particles in all directions from a point.
---@param self Effects
---@param spray Spray
---@param x number
---@param y number
---@param colors? integer[] in place of the spray's own
function effects.spray(self, spray, x, y, colors)
  colors = colors or spray.colors or { 0 }
  for _ = 1, spray.count do
    local angle, speed = math.random() * math.pi * 2, spray.speed * random(0.3, 1)
    table.insert(self.particles, {
      kind = spray.kind,
      x = x,
      y = y,
      vx = math.cos(angle) * speed,
      vy = math.sin(angle) * speed - (spray.lift or 0),
      life = random(spray.life // 2, spray.life),
      color = colors[random(1, #colors)],
    })
  end
end

---@param self Effects
---@param x number
---@param y number
function effects.explode(self, x, y)
  table.insert(self.explosions, { x = x, y = y, radius = DISC_RADIUS, color = 0, age = 0 })
end

---@param self Effects
---@param land Ground
function effects.update(self, land)
  -- Walking a list backwards lets items be removed on the way.
  for i = #self.explosions, 1, -1 do
    local disc = self.explosions[i]
    disc.age = disc.age + 1
    if disc.age % FRAMES_PER_SHADE == 0 then
      disc.radius, disc.color = disc.radius * DISC_SHRINKING, disc.color + 1
    end
    if disc.color == DARKEST then
      table.remove(self.explosions, i)
    end
  end
  for i = #self.particles, 1, -1 do
    local particle = self.particles[i]
    particle.kind.move(particle, land)
    particle.x = (particle.x + particle.vx) % rules.WIDTH
    particle.y = particle.y + particle.vy
    particle.life = particle.life - 1
    if particle.life <= 0 then
      table.remove(self.particles, i)
    end
  end
end

---@param disc Explosion
---@param x number
local function drawExplosion(disc, x)
  circFill(x, disc.y, disc.radius, disc.color)
  if disc.age < RING_FRAMES then
    circStroke(x, disc.y, DISC_RADIUS + 3 + disc.age * RING_SPEED, disc.age // 2)
  end
end

---@param self Effects
function effects.draw(self)
  for _, disc in ipairs(self.explosions) do
    pen.wrapped(drawExplosion, disc, disc.x, rules.WIDTH / 2)
  end
  for _, particle in ipairs(self.particles) do
    pen.wrapped(particle.kind.draw, particle, particle.x, LARGEST_PUFF)
  end
end

return effects
