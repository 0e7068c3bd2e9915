-- Husks of erased cells, embers of burnt ones, and spores. None of them affects the game.

local MOST = 120
local DRAG = 0.95

---Each plays `count` sprites from `first` over its life.
local KINDS = {
  husk = { first = 8, count = 4, life = 24, speed = 0.3, gravity = 0.012 },
  ember = { first = 12, count = 4, life = 36, speed = 0.7, gravity = -0.04 },
  spore = { first = 12, count = 4, life = 80, speed = 1.6, gravity = -0.008 },
}

---@class Particles
---@field list table[]
local Particles = {}
Particles.__index = Particles

---@return Particles
function Particles.new()
  return setmetatable({ list = {} }, Particles)
end

---@param name "husk"|"ember"|"spore"
---@param x number
---@param y number
function Particles:add(name, x, y)
  if #self.list < MOST then
    local kind = KINDS[name]
    local angle, speed = math.random() * 2 * math.pi, math.random() * kind.speed
    local vx, vy = math.cos(angle) * speed, math.sin(angle) * speed
    table.insert(self.list, { kind = kind, x = x, y = y, vx = vx, vy = vy, age = 0 })
  end
end

---@param x number
---@param y number
---@param count integer
function Particles:burst(x, y, count)
  for _ = 1, count do
    self:add("spore", x, y)
  end
end

function Particles:update()
  local list = self.list
  for index = #list, 1, -1 do
    local particle = list[index]
    particle.vx, particle.vy = particle.vx * DRAG, particle.vy * DRAG + particle.kind.gravity
    particle.x, particle.y = particle.x + particle.vx, particle.y + particle.vy
    particle.age = particle.age + 1
    if particle.age >= particle.kind.life then
      table.remove(list, index)
    end
  end
end

function Particles:draw()
  for _, particle in ipairs(self.list) do
    local kind = particle.kind
    sprite(particle.x - 2, particle.y - 2, kind.first + particle.age * kind.count // kind.life)
  end
end

return Particles
