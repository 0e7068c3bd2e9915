-- Boxes, wheels, one-way surfaces, sensors, motors, springs, materials and liquids.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, SHAPES, FLAT = bodies.property, bodies.SHAPES, bodies.FLAT

local ROCK, ICE, RUBBER, PLANK, WATER, SMOKE = 1, 2, 3, 4, 5, 6
local MATERIALS = {
  [ICE] = { friction = 0 },
  [RUBBER] = { bounce = 0.9 },
  [PLANK] = { oneWay = true },
  [WATER] = { liquid = 0.03, drag = 0.05 },
}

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

test.case("a box has a piece's defaults, and its mass follows its size", function()
  local box = World.new():box({ x = 10, y = 20, width = 8, height = 5 })
  test.equal({ box.x, box.centerY, box.width, box.height, box.friction }, { 10, 20, 8, 5, 0.6 })
  test.near(box.mass, 0.8)
  box.mass, box.width = 4, 8
  box.width = 16
  test.near(box.mass, 8)
  test.equal({ box:toLocal(12, 19) }, { 2, -1 })
  test.errors(function()
    box.radius = 3
  end, "follows its 'width'")
end)

test.case("a box is drawn where it is, in a colour or as a piece", function()
  local box = World.new({ wrap = 128 }):box({ x = 127, y = 12, width = 8, height = 4 })
  for value, look in pairs({ [3] = 3, [5] = { colors = { 5 } } }) do
    clear(0)
    box:draw(look)
    test.equal({ screen:count(value), screen:count(value, 0, 10, 3, 4) }, { 32, 12 })
  end
end)

property(
  "a circle is drawn round, and touches the ground that it rests on",
  { "circle" },
  12,
  function(shape, facts)
    facts.size = anySize()
    local world, size = World.new(), facts.size
    world:terrain(Grid.new(128, 8, 1), { y = 100 })
    local ball = add(world, shape, between(40, 80), 60, size, size)
    run(world, 90)

    for _, look in ipairs({ 1, {} }) do
      clear(0)
      ball:draw(look)
      test.near(screen:count(1), math.pi * size * size / 4, size)
      test.equal(screen:count(1, 0, 100 - size, 128, size), screen:count(1))
      assert(screen:count(1, 0, 99, 128, 1) > 0 and screen:count(1, 0, 100 - size, 128, 1) > 0)
    end
  end
)

test.case("a circle that rolls hinges where it is pinned, and a plain one at its centre", function()
  for rolls, y in pairs({ [true] = 59, [false] = 63 }) do
    local world = World.new({ gravity = 0 })
    local head = world:circle({ x = 64, y = 59, radius = 4, rolls = rolls })
    world:pin({ a = head, x = 64, y = 63 })
    run(world, 60)
    test.near(head.y, y, 0.01)
  end
end)

test.case("a walker leaves the ground when it is pulled up harder than it weighs", function()
  for _, pull in ipairs({ "water", "jetpack", "balloon" }) do
    local heights = {}
    for i, stepUp in ipairs({ 0, 3 }) do
      local world, ground = landscape()
      local hero = world:box({ x = 0, y = 195, width = 6, height = 10, upright = true })
      hero.stepUp = stepUp
      run(world, 10)
      layer(ground, pull == "water" and WATER or 0, 100, 100)
      hero.gravityScale = pull == "balloon" and -0.3 or 1
      run(world, 120, function()
        hero.vx, hero.vy = 0.5, hero.vy - (pull == "jetpack" and 0.08 or 0)
      end)
      heights[i] = 195 - hero.y
    end
    assert(heights[1] > 20)
    test.near(heights[2], heights[1], 0.1)
  end
end)

test.case("a name that an object lacks, or that is new and cannot be set, is the cart's", function()
  local world = World.new()
  local ball = world:circle({ x = 0, y = 0, radius = 2 })
  local link, pin = world:link({ a = ball, bx = 9, by = 0 }), world:pin({ a = ball })
  test.equal({ ball.width, link.motor, pin.spring, ball.submerged }, { nil, nil, nil, 0 })

  ball.width, ball.submerged, link.motor, pin.spring, world.box = "a", false, "c", "d", "e"
  test.equal(
    { ball.width, ball.submerged, link.motor, pin.spring, world.box },
    { "a", false, "c", "d", "e" }
  )
  world.box = nil
  assert(world:box({ x = 0, y = 0, width = 1, height = 1 }))
  test.errors(function()
    ball.grounded = true
  end, "cannot be set")
end)

property("an upright body never turns", FLAT, 2, function(shape)
  local world = bodies.floor()
  world:box({ x = 6, y = -5, width = 4, height = 10, fixed = true })
  local body = add(world, shape, 0, -40, 10, 10, { upright = true, vx = 0.01 })
  body:push(0, 1, -5, -40)
  run(world, 100)
  test.equal({ body.angle, body.spin, body.grounded }, { 0, 0, true })
end)

property(
  "a walker climbs steps up to its stepUp, and no higher",
  { "box", "piece" },
  12,
  function(shape, facts, trial)
    facts.size, facts.stepUp, facts.speed = anySize(4, 24), math.random(1, 8), between(0.1, 3)
    local world, ground = landscape()
    local size, step = facts.size, facts.stepUp + trial % 2
    if trial % 4 < 2 then
      ground:fill(ROCK, 256 + 20, 456 - step, 200, step)
    else
      world:box({ x = 120, y = 200 - step / 2, width = 200, height = step, fixed = true })
    end
    local hero =
      add(world, shape, 0, 200 - size / 2, size, size, { upright = true, stepUp = facts.stepUp })

    run(world, 60 // facts.speed * 2, function()
      hero.vx = hero.centerX < 60 and facts.speed or 0
      assert(hero.grounded)
    end)
    test.near(hero.centerY + size / 2, trial % 2 == 0 and 200 - step or 200, 0.1)
    assert(trial % 2 == 0 and hero.centerX > 40 or math.abs(hero.centerX + size / 2 - 20) < 0.1)
  end
)

test.case("a walker jumps, falls off a cliff, and stops where the ceiling is too low", function()
  local world, ground = landscape()
  ground:fill(ROCK, 256 + 20, 454, 50, 2)
  ground:fill(ROCK, 256 + 20, 437, 50, 10)
  ground:fill(0, 0, 456, 256 - 20, 56)
  local hero = world:box({ x = 0, y = 196, width = 6, height = 8, upright = true, stepUp = 3 })
  run(world, 5)
  hero.vy = -2
  run(world, 33)
  test.near(hero.y, 196 - 32.34, 0.01)

  run(world, 100, function()
    hero.vx = hero.grounded and 1 or 0
  end)
  test.near(hero.x, 17, 0.1)
  test.near(hero.y, 196, 0.1)
  run(world, 50, function()
    hero.vx = -1
  end)
  assert(not hero.grounded and hero.vy > 0.3)
end)

property(
  "a circle that rolls speeds up as a disc does, and may spin fast",
  { "wheel" },
  6,
  function(shape, facts)
    facts.size, facts.angle = anySize(), between(5, 35)
    local world, turn, size = World.new(), math.rad(facts.angle), facts.size
    world:box({ x = 0, y = 0, width = 4000, height = 10, angle = facts.angle, fixed = true })
    local out = 5 + size / 2
    local wheel = add(world, shape, out * math.sin(turn), -out * math.cos(turn), size, size)

    run(world, 200)
    local speed = math.sqrt(wheel.vx ^ 2 + wheel.vy ^ 2)
    test.near(speed / (200 * 0.06 * math.sin(turn) * 2 / 3), 1, 0.01)
    test.near(math.rad(wheel.spin) * size / 2 / speed, 1, 0.01)
    test.equal(wheel.friction, 0.6)
  end
)

property(
  "what is one-way stops only what comes from above",
  SHAPES,
  8,
  function(shape, facts, trial)
    facts.size, facts.thickness = anySize(2, 32), anySize(1, 8)
    local world, ground = landscape()
    local size = facts.size
    if trial % 4 == 0 then
      layer(ground, PLANK, 0, facts.thickness)
    else
      add(
        world,
        FLAT[trial % 4],
        0,
        facts.thickness / 2,
        200,
        facts.thickness,
        { fixed = true, oneWay = true }
      )
    end

    -- A jump that falls short goes in, and drops out again.
    local start = 60 + size / 2
    for _, rise in ipairs({ 60 + between(0.1, 0.8) * size, 60 + size + between(2, 200) }) do
      local body =
        add(world, shape, 40, start, size, size, { vy = -math.sqrt(2 * 0.06 * rise) - 0.03 })
      run(world, 260)
      test.near(body.centerY + size / 2, rise > 60 + size and 0 or 200, 0.1)
      assert(body.grounded)

      body.dropping = true
      run(world, 8)
      body.dropping = false
      run(world, 150)
      test.near(body.centerY + size / 2, 200, 0.1)
      world:remove(body)
    end

    test.equal(world:ray(0, 50, 0, -50), nil)
    test.near(world:ray(0, -50, 0, 50).y, 0)
  end
)

property(
  "a sensor reports once what passes through it, and pushes nothing",
  SHAPES,
  10,
  function(shape, facts, trial)
    facts.size, facts.other, facts.speed =
      anySize(), anySize(), trial % 2 == 0 and 32 or between(0.5, 8)
    local world = World.new({ gravity = 0 })
    local sensor = add(
      world,
      SHAPES[trial % 5 + 1],
      0,
      0,
      facts.other,
      facts.other,
      { sensor = true, fixed = trial > 5 }
    )
    local body =
      add(world, shape, 0, -between(70, 100), facts.size, facts.size, { vy = facts.speed })
    assert(world:ray(-99, 0, 99, 0) == nil)

    local began, steps = 0, 0
    run(world, 200 // facts.speed + 1, function()
      for _, contact in ipairs(sensor:contacts()) do
        began, steps = began + (contact.began and 1 or 0), steps + 1
        assert(contact.b == body and body:touching(sensor) and not body.grounded)
      end
    end)
    test.equal({ began, body.vy, body.vx, sensor.centerY }, { 1, facts.speed, 0, 0 })
    test.near(steps, (facts.size + facts.other) / facts.speed, 1.5)
  end
)

test.case(
  "a sensor finds a sleeper without waking it, and a fixed body that is moved in",
  function()
    local world = bodies.floor()
    local crate = world:box({ x = 0, y = -4, width = 8, height = 8 })
    local marker = world:box({ x = 50, y = -30, width = 4, height = 4, fixed = true })
    run(world, 60)
    local sensor = world:circle({ x = 0, y = -15, radius = 12, sensor = true, fixed = true })
    run(world, 5)
    assert(crate.asleep and sensor:touching(crate) and not sensor:contacts()[1].began)
    marker.x, marker.y = 0, -20
    world:step()
    assert(sensor:touching(marker) and marker:contacts()[1].began)
  end
)

test.case("a contact begins once, and so does each wall of the ground", function()
  local world, ground = landscape()
  ground:fill(ICE, 256 + 100, 400, 10, 56)
  local ball, began = world:circle({ x = 0, y = 180, radius = 4, vx = 1, friction = 0 }), {}
  run(world, 200, function()
    for _, contact in ipairs(ball:contacts()) do
      table.insert(began, contact.began and contact.value or nil)
    end
  end)
  test.equal(began, { ROCK, ICE })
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
  run(world, 320)
  test.near(car.vx, math.rad(40) * radius, 0.02)
  test.near(car.angle, 0, 3)
end)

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

property(
  "a material's friction multiplies, and the greater bounce decides",
  SHAPES,
  2,
  function(shape, facts)
    facts.size = anySize(2, 24)
    local world, ground = landscape()
    local size = facts.size
    layer(ground, SMOKE, -100, 20)
    layer(ground, ICE, 0, 5)
    local body = add(world, shape, -200, -size / 2, size, size, { vx = 1 })
    run(world, 100)
    test.near(body.vx, 1, 1e-4)
    test.equal({ body:contacts()[1].value, world:ray(99, -200, 99, 99).value }, { ICE, ICE })

    layer(ground, RUBBER, 0, 5)
    body.y, body.vx = body.y - 150, 0
    run(world, 90)
    local top = 0
    run(world, 90, function()
      top = math.min(top, body.centerY + size / 2)
    end)
    test.near(-top / 150, 0.81, 0.01)
  end
)

test.case("ground that turns to ice under a sleeper lets it slide", function()
  local world, ground = landscape()
  for x = 0, 511 do
    ground:fill(ROCK, x, 200 + x // 3, 1, 300)
  end
  local crate = world:box({ x = 0, y = 24, width = 12, height = 6, angle = 18 })
  run(world, 200)
  assert(crate.asleep)
  for x = 0, 511 do
    ground:fill(ICE, x, 200 + x // 3, 1, 4)
  end
  run(world, 100)
  assert(crate.x > 40)
end)

property(
  "a body floats as deep as its mass says, and sleeps there",
  SHAPES,
  6,
  function(shape, facts, trial)
    facts.size, facts.share = anySize(), trial == 1 and 2 / 3 or between(0.03, 0.95)
    local world, ground = landscape()
    layer(ground, WATER, 0, 200)
    local size = facts.size
    local body = add(
      world,
      shape,
      between(-9, 9),
      -between(40, 90),
      size,
      size,
      { angle = trial % 2 * between(0, 90) }
    )
    local area = body.grid and body.count or size * size * (shape == "box" and 1 or math.pi / 4)
    body.mass = 0.03 * area * facts.share
    test.equal(body.submerged, 0)

    for _ = 1, 3000 do
      world:step()
    end
    assert(body.asleep and not body.grounded)
    test.near(body.submerged, facts.share, 0.02 + 0.1 / size)
    if trial % 2 == 0 and shape == "box" then
      test.near(body.y, size * (facts.share - 0.5), 0.15)
    end

    layer(ground, 0, 0, 100)
    run(world, 600)
    assert(body.centerY > 60)
  end
)

property("a raft rights itself, and a stone sinks", FLAT, 4, function(shape, facts)
  facts.width, facts.angle = anySize(16), between(10, 80)
  local world, ground = landscape()
  layer(ground, WATER, 0, 200)
  local raft = add(world, shape, 0, 0, facts.width, 4, { angle = facts.angle })
  local stone = add(world, shape, 150, 0, 8, 8, { mass = 5 })

  run(world, 1500)
  test.near((raft.angle + 90) % 180, 90, 1.5)
  test.near(raft.submerged, 2 / 3, 0.03)
  test.equal({ stone.submerged, stone.grounded, raft.asleep }, { 1, true, true })
end)
