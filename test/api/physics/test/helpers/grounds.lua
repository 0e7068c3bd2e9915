-- The ground that several tests of physics stand on.
local ROCK, ICE, RUBBER, PLANK, WATER, SMOKE = 1, 2, 3, 4, 5, 6
local MATERIALS = {
  [ICE] = { friction = 0 },
  [RUBBER] = { bounce = 0.9 },
  [PLANK] = { oneWay = true },
  [WATER] = { liquid = 0.03, drag = 0.05 },
}

-- Ground that falls by `slope` to the right, through 0, 0.
local function slope(world, rise, asBody)
  if asBody then
    local turn = math.atan(rise)
    local x, y = -50 * math.sin(turn), 50 * math.cos(turn)
    return world:box({
      x = x,
      y = y,
      width = 900,
      height = 100,
      angle = math.deg(turn),
      fixed = true,
    })
  end
  local ground = Grid.new(600, 1400)
  for x = 0, 599 do
    ground:fill(1, x, 700 + math.floor((x - 300) * rise), 1, 1400)
  end
  world:terrain(ground, { x = -300, y = -700 })
end

-- The grid's top left corner is at -256, -256, and it has rock from y = 200 down.
local function landscape()
  local world, ground = World.new(), Grid.new(512, 512)
  ground:fill(ROCK, 0, 456, 512, 56)
  world:terrain(ground, { x = -256, y = -256, empty = { 0, SMOKE }, materials = MATERIALS })
  return world, ground
end

local function layer(ground, value, top, height)
  ground:fill(value, 0, 256 + top, 512, height)
end

return {
  slope = slope,
  landscape = landscape,
  layer = layer,
  ROCK = ROCK,
  ICE = ICE,
  RUBBER = RUBBER,
  PLANK = PLANK,
  WATER = WATER,
  SMOKE = SMOKE,
}
