-- Chains and bridges hardly stretch, gain no energy, and rest.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, atMost, SHAPES, FLAT = bodies.property, bodies.atMost, bodies.SHAPES, bodies.FLAT

-- Hangs from 0, 0 at `degrees` from straight down.
local function chain(world, shape, count, length, degrees)
  local links, dx, dy = {}, math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  local round = shape == "circle" or shape == "wheel"
  for _, i in ipairs(bodies.shuffled(count)) do
    local along = (round and i or i - 0.5) * length
    local width = math.max(length // 3, 2)
    links[i] = add(
      world,
      shape,
      dx * along,
      dy * along,
      width,
      round and width or length,
      { angle = -degrees }
    )
  end
  for _, i in ipairs(bodies.shuffled(count)) do
    if round then
      world:link(i > 1 and { a = links[i], b = links[i - 1] } or { a = links[1], bx = 0, by = 0 })
    else
      world:pin({
        a = links[i],
        b = links[i - 1],
        x = dx * (i - 1) * length,
        y = dy * (i - 1) * length,
      })
    end
  end
  return links
end

property(
  "a hanging chain is still, sleeps and hardly stretches",
  SHAPES,
  4,
  function(shape, facts, trial)
    facts.count, facts.length = trial <= 2 and 100 or math.random(2, 99), anySize(3)
    local world = World.new()
    local last = chain(world, shape, facts.count, facts.length, 0)[facts.count]
    last.mass = last.mass * (trial % 2 == 0 and 20 or 1)

    local y = last.centerY
    run(world, 60, function()
      atMost(math.abs(last.centerY - y) + math.abs(last.centerX), 0.05, "its move")
    end)
    assert(last.asleep)
  end
)

property(
  "a swinging chain holds a heavy end, and gains no energy",
  SHAPES,
  4,
  function(shape, facts, trial)
    facts.count, facts.length, facts.angle =
      math.random(2, trial == 1 and 100 or 30), anySize(3, 32), between(5, 120)
    local world = World.new()
    local last = chain(world, shape, facts.count, facts.length, facts.angle)[facts.count]
    last.mass = last.mass * (trial % 2 == 0 and 20 or 1)

    local length, mass = facts.count * facts.length, 0
    for _, body in ipairs(world:bodies()) do
      mass = mass + body.mass
    end
    local least, scale = bodies.energy(world), mass * 0.06 * length
    run(world, 400, function(frame)
      atMost(math.sqrt(last.centerX ^ 2 + last.centerY ^ 2) / length, 1.02, "its reach")
      if frame % 5 == 0 then
        local energy = bodies.energy(world)
        atMost((energy - least) / scale, 0.01, "the gain")
        least = math.min(least, energy)
      end
    end)
  end,
  { ring = { 39, 140 } }
)

property("a bridge that is built straight bears a load, and rests", FLAT, 3, function(shape, facts)
  facts.count, facts.load = math.random(4, 30), 50 ^ between(0, 1)
  local world, last = World.new(), nil
  for i = 1, facts.count do
    local plank = add(world, shape, i * 8 - 4, 0, 8, 3)
    world:pin({ a = plank, b = last, x = i * 8 - 8, y = 0 })
    last = plank
  end
  world:pin({ a = last, x = facts.count * 8, y = 0 })
  local crate =
    world:box({ x = facts.count * 4, y = -30, width = 8, height = 8, mass = facts.load })

  run(world, 400)
  assert(crate.asleep and crate.y < 0.05 * facts.count * 8 - 5)
end)
