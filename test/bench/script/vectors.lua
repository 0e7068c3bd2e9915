-- Steering with a vector class: metamethods, and a new table for every result.
local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, scale) return vector(a.x * scale, a.y * scale) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end
function Vector:limited(most)
  local length = self:length()
  return length > most and self * (most / length) or self
end

local ships, frame = {}, 0
for i = 1, 500 do
  ships[i] = { place = vector(i % 128, i * 7 % 128), speed = vector(0, 0) }
end

return function()
  frame = frame + 1
  local target, sum = vector(frame % 128, 64), 0
  for _, ship in ipairs(ships) do
    local steering = ((target - ship.place):limited(2) - ship.speed):limited(0.1)
    ship.speed = ship.speed + steering
    ship.place = ship.place + ship.speed
    sum = sum + math.floor(ship.place.x)
  end
  return sum
end
