-- Motors, limits, springs, sliders and wheels.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, SHAPES, FLAT = bodies.property, bodies.SHAPES, bodies.FLAT

test.case("a circle that rolls hinges where it is pinned, and a plain one at its centre", function()
  for rolls, y in pairs({ [true] = 59, [false] = 63 }) do
    local world = World.new({ gravity = 0 })
    local head = world:circle({ x = 64, y = 59, radius = 4, rolls = rolls })
    world:pin({ a = head, x = 64, y = 63 })
    run(world, 60)
    test.near(head.y, y, 0.01)
  end
end)

test.case("a motor drives, brakes and lets go, within its strength", function()
  local world = World.new({ gravity = 0 })
  local bar = world:box({ x = 0, y = 0, width = 12, height = 12, mass = 2 })
  local pin = world:pin({ a = bar, motor = 5 })
  run(world, 2)
  test.near(bar.spin, 5, 1e-3)
  pin.motor = nil
  run(world, 10)
  test.near(bar.spin, 5, 1e-3)

  pin.motor, pin.strength = 0, 0.24
  run(world, 10)
  test.near(bar.spin, 5 - 10 * math.deg(0.24 / (2 * 24)), 1e-3)
  run(world, 60)
  assert(bar.asleep)
  pin.motor = 0.02
  run(world, 500)
  test.near(bar.spin, 0.02, 1e-4)
end)

property("limits stop a pin, and equal ones weld", FLAT, 6, function(shape, facts, trial)
  facts.length, facts.high, facts.start = anySize(8), between(5, 80), between(-9, 9)
  local world, length = World.new(), facts.length
  local arm = add(world, shape, length / 2, 0, length, 3, { angle = facts.start })
  local high = trial % 3 == 0 and 0 or facts.high
  local pin = world:pin({ a = arm, x = 0, y = 0, low = -high, high = high })

  run(world, 200, function()
    assert(math.abs(arm.angle - facts.start) < high + 0.2)
  end)
  test.near(arm.angle - facts.start, high, 0.05)
  test.near(pin.force, arm.mass * 0.06, 1e-3)
  pin.motor = -25
  run(world, 60)
  test.near(arm.angle - facts.start, -high, 0.05)
  assert(arm.asleep)
end)

-- The mean frames between the highest points of `height`, and the last of those over the first.
local function bounces(world, frames, height)
  local peaks, before, last = {}, -math.huge, -math.huge
  run(world, frames, function(frame)
    local now = height()
    if last > before and last >= now and frame > 2 then
      table.insert(peaks, { frame, last })
    end
    before, last = last, now
  end)
  return (peaks[#peaks][1] - peaks[1][1]) / (#peaks - 1), peaks[#peaks][2] / peaks[1][2]
end

property(
  "a spring bounces as often as it says, whatever the mass",
  { "link", "slider" },
  6,
  function(kind, facts)
    facts.spring, facts.mass = between(12, 90), 1000 ^ between(-1, 1)
    local function make(damping)
      local world = World.new({ gravity = 0 })
      local bob = world:box({ x = 0, y = 50, width = 4, height = 4, mass = facts.mass })
      local options = { a = bob, spring = facts.spring, damping = damping }
      options.angle, options.bx, options.by =
        table.unpack(kind == "link" and { nil, 0, 0 } or { 90 }, 1, 3)
      world[kind](world, options)
      bob.y = 60
      return world, bob
    end

    local world, bob = make(0)
    local period, kept = bounces(world, 1000, function()
      return bob.y - 50
    end)
    test.near(period / facts.spring, 1, 0.005)
    test.near(kept, 1, 0.04)

    world, bob = make(1)
    run(world, 300, function()
      assert(bob.y > 49.999)
    end)
    test.near(bob.y, 50, 0.1)
  end
)

property("a slider keeps to a line that turns with b", SHAPES, 4, function(shape, facts)
  facts.angle, facts.size = between(0, 360), anySize(2, 16)
  local world = World.new()
  local base = world:box({ x = 0, y = 0, width = 30, height = 30 })
  local rider = add(world, shape, 5, 3, facts.size, facts.size)
  world:pin({ a = base, motor = 1 })
  local slider = world:slider({ a = rider, b = base, angle = facts.angle, low = -10, high = 25 })

  local function along()
    local x, y = base:toLocal(rider.centerX, rider.centerY)
    local dx, dy = math.cos(math.rad(facts.angle)), math.sin(math.rad(facts.angle))
    test.near((x - 5) * dy - (y - 3) * dx, 0, 0.1)
    test.near(rider.angle, base.angle, 0.1)
    return (x - 5) * dx + (y - 3) * dy
  end
  run(world, 360, function()
    assert(along() > -10.1 and along() < 25.1)
  end)
  slider.motor = -2
  run(world, 20)
  slider.motor = 0.5
  run(world, 20)
  test.near(along(), 0, 0.1)
end)

property("a car rides on its springs, and its motors drive it", { "box" }, 6, function(shape, facts)
  facts.mass, facts.radius, facts.spring = 20 ^ between(0, 1), anySize(2, 8), between(15, 40)
  local world, radius, axles = bodies.floor(), facts.radius, {}
  local car = add(world, shape, -900, -radius - 4, 40, 4, { mass = facts.mass })
  for i, x in ipairs({ -916, -884 }) do
    local wheel = world:circle({ x = x, y = -radius, radius = radius })
    axles[i] = world:wheel({ a = wheel, b = car, spring = facts.spring, motor = 0 })
  end

  run(world, 200)
  test.near(car.y + radius + 4, 0.06 * (facts.spring / 2 / math.pi) ^ 2, 0.1)
  assert(car.asleep)
  for _, axle in ipairs(axles) do
    axle.motor, axle.strength = 40, 0.01 * radius * (facts.mass + 2)
  end

  -- The motors' 0.02 a frame also has to spin the wheels up, which is half their mass again.
  local acceleration = 0.02 * (facts.mass + 2) / (facts.mass + 3)
  run(world, math.rad(40) * radius // acceleration + 100)
  test.near(car.vx, math.rad(40) * radius, 0.02)
  test.near(car.angle, 0, 3)
end, { box = { 80, 113 } })

test.case("wrong joints and materials are named, and leave nothing behind", function()
  local world = World.new()
  local ball, grid = world:circle({ x = 0, y = 0, radius = 1 }), Grid.new(2, 2)
  for message, call in pairs({
    ["'low' must not be above"] = { "pin", { a = ball, low = 1, high = 0 } },
    ["'damping' must be from 0 to 1"] = { "wheel", { a = ball, damping = 2 } },
    ["no option 'motor'"] = { "link", { a = ball, bx = 0, by = 0, motor = 1 } },
    ["'height' is missing"] = { "box", { x = 0, y = 0, width = 1 } },
    ["keys of 'materials'"] = { "terrain", grid, { materials = { ice = {} } } },
    ["must be a table"] = { "terrain", grid, { materials = { 0.5 } } },
    ["no option 'slippery'"] = { "terrain", grid, { materials = { { slippery = true } } } },
    ["is no 'liquid'"] = { "terrain", grid, { materials = { { drag = 0.1 } } } },
  }) do
    test.errors(function()
      world[call[1]](world, table.unpack(call, 2))
    end, message)
  end
  world:step()
  test.equal({ ball.vy, ball.rolls }, { 0.06, false })
end)
