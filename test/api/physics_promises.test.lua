-- What docs/physics.md says that you can count on, over sizes, speeds, places and orders.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, SHAPES, FLAT = bodies.property, bodies.SHAPES, bodies.FLAT

local ELASTIC = { bounce = 1, friction = 0 }

local function atMost(value, most, what)
  assert(value <= most, ("%s is %g, not at most %g"):format(what, value, most))
end

property("bodies that do not touch never affect each other", SHAPES, 3, function(shape, facts)
  facts.size = anySize(2, 24)
  local size, bounce, places = facts.size, math.random(0, 2) / 2, {}
  for i = 1, 6 do
    places[i] = { between(-1, 1) * size, -i * size * 1.6, between(-1, 1), between(0, 90) }
  end

  local function outcome(strangers)
    local world, watched = bodies.floor(), {}
    for i, place in ipairs(places) do
      for _ = 1, strangers do
        local fields = { bounce = math.random(), vy = between(0, 20), mass = between(0.1, 100) }
        add(world, SHAPES[math.random(#SHAPES)], between(700, 720), between(-90, -9), 6, 6, fields)
      end
      local fields = { bounce = bounce, vx = place[3] / 4, angle = place[4], drag = 0.004 }
      watched[i] = add(world, shape, place[1], place[2], size, size, fields)
    end
    world:box({ x = 680, y = -500, width = 4, height = 1000, fixed = true })
    run(world, 120)

    local values = {}
    for i, body in ipairs(watched) do
      values[i] = { body.x, body.y, body.vx, body.vy, body.angle }
    end
    return values
  end
  test.equal(outcome(3), outcome(0))
end)

property(
  "twenty elastic balls keep their energy",
  { "circle", "wheel" },
  4,
  function(shape, facts, trial)
    facts.size, facts.speed = anySize(), between(0.5, 6)
    local size = facts.size
    local side, world = size * 8, World.new({ gravity = trial % 2 * 0.06 })
    if trial > 2 then
      local room = Grid.new(side + 8, side + 8, 1)
      room:fill(0, 4, 4, side, side)
      world:terrain(room, { x = -4, y = -side - 4 })
    else
      for _, wall in ipairs({ { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } }) do
        local x, y = side / 2 + wall[1] * side, -side / 2 + wall[2] * side
        world:box({ x = x, y = y, width = side, height = side, fixed = true, friction = 0 })
      end
    end
    for _, i in ipairs(bodies.shuffled(20)) do
      local ball = add(
        world,
        shape,
        (i % 5 + 0.7) * size * 1.5,
        -((i - 1) // 5 + 1) * size * 1.5,
        size,
        size,
        ELASTIC
      )
      ball.vx, ball.vy = between(-1, 1) * facts.speed, between(-1, 1) * facts.speed
    end

    local first = bodies.energy(world)
    run(world, 1800, function(frame)
      if frame % 100 == 0 then
        test.near(bodies.energy(world) / first, 1, 0.02)
      end
    end)
  end
)

property(
  "a dropped body returns to the square of its bounce",
  SHAPES,
  4,
  function(shape, facts, trial)
    facts.size, facts.height = anySize(), between(20, 300)
    facts.bounce = trial <= 2 and 1 or between(0.4, 0.95)
    local world = bodies.floor()
    local size, expected = facts.size, facts.height
    local body = add(
      world,
      shape,
      between(-99, 99),
      -expected - size / 2,
      size,
      size,
      { bounce = facts.bounce }
    )

    local last, peaks = 0, 0
    run(world, trial <= 2 and 3600 or 600, function()
      if last < 0 and body.vy >= 0 and expected > 8 then
        expected, peaks = expected * facts.bounce ^ 2, peaks + 1
        test.near(-body.centerY - size / 2, expected, 0.02 * expected + 0.06)
      end
      last = body.vy
    end)
    assert(peaks > 0)
  end
)

property(
  "a body that strikes a row of equal ones sends only the last away",
  SHAPES,
  8,
  function(shape, facts, trial)
    facts.size, facts.speed, facts.count = anySize(), between(0.2, 32), math.random(2, 12)
    facts.gap = trial % 2 * between(0, 3)
    local world, row = World.new({ gravity = 0 }), {}
    local size, pitch, x = facts.size, facts.size + facts.gap, between(-1e4, 1e4)
    for _, i in ipairs(bodies.shuffled(facts.count)) do
      row[i] = add(world, shape, x + i * pitch - (i == 1 and 7 or 0), 5, size, size, ELASTIC)
    end
    row[1].vx = facts.speed

    run(world, math.ceil((7 + facts.count * facts.gap) / facts.speed) + 3)
    for i, body in ipairs(row) do
      test.near(body.vx, i == #row and facts.speed or 0, 0.005 * facts.speed)
      test.near(body.vy, 0, 0.001)
      assert(
        i == #row or math.abs(body.centerX - (x + i * pitch + facts.gap)) < 0.2,
        "it was moved"
      )
    end
  end
)

property("a square-on drop bounces straight up", SHAPES, 6, function(shape, facts, trial)
  facts.width, facts.height, facts.bounce =
    anySize(), anySize(), trial % 2 == 0 and 1 or math.random()
  local world = trial <= 3 and bodies.floor() or World.new()
  for x = -64, trial > 3 and 64 or -99, 8 do
    add(world, FLAT[trial - 3], x, 4, 8, 8, { fixed = true })
  end
  local x = between(-20, 20)
  local body =
    add(world, shape, x, -between(40, 150), facts.width, facts.height, { bounce = facts.bounce })

  run(world, 600)
  test.near(body.centerX, x, 0.25)
  test.near(body.angle, 0, shape == "circle" and 5 or 0.5)
end)

property(
  "nothing catches on the seams of flush bodies or tiles",
  SHAPES,
  12,
  function(shape, facts, trial)
    facts.size, facts.tile, facts.speed = anySize(), anySize(4, 32), 0.05 * 400 ^ math.random()
    facts.drop = trial > 8 and between(0, 9) or 0
    local world, tile, size = World.new(), facts.tile, facts.size
    local count = math.ceil((facts.speed * 60 + 2 * size) / tile) + 2
    local kind = trial % 4
    local tiles = Grid.new(count, 1, 1)
    for _, i in ipairs(bodies.shuffled(count)) do
      if kind > 0 and (kind < 3 or i % 2 == 0) then
        add(world, FLAT[kind], (i - 0.5) * tile, tile / 2, tile, tile, { fixed = true })
        tiles:set(i - 1, 0, 0)
      end
    end
    world:terrain(tiles, { cell = tile })

    local fields = { friction = 0, vx = facts.speed }
    local body = add(world, shape, size + math.random(), -size / 2 - facts.drop, size, size, fields)
    run(world, 60)
    test.near(body.vx, facts.speed, 0.002)
    test.near(body.centerY, -size / 2, 0.1)
    assert(shape == "circle" or math.abs(body.angle) < 0.5, "it turned")
  end
)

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
    links[i].inertia = shape == "circle" and 0
      or round and width ^ 2 / 8
      or (width ^ 2 + length ^ 2) / 12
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
  end
)

property("no contact adds energy", SHAPES, 4, function(shape, facts)
  facts.size, facts.bounce = anySize(3, 32), math.random(0, 2) / 2
  local size, world = facts.size, World.new()
  local room = Grid.new(size * 5 + 16, 1200, 1)
  room:fill(0, 8, 0, size * 5, 1192)
  world:terrain(room, { x = -8, y = -1192 })
  for i = 1, 10 do
    local fields = {
      bounce = facts.bounce,
      angle = between(0, 90),
      vx = between(-2, 2),
      friction = math.random(),
    }
    local body = add(world, shape, between(1, 4) * size, -i * size * 1.5, size, size, fields)
    body.inertia = shape == "circle" and 0 or shape == "wheel" and size ^ 2 / 8 or size ^ 2 / 6
  end

  local first = bodies.energy(world)
  local least = first
  run(world, 300, function()
    local energy = bodies.energy(world)
    atMost((energy - least) / first, 0.02, "the gain")
    least = math.min(least, energy)
  end)
end)

property("a stack of twelve stands", FLAT, 6, function(shape, facts, trial)
  facts.size, facts.gap = trial <= 2 and trial + 1 or anySize(), trial % 2 * between(0, 1)
  local size, world, stack, x =
    facts.size, bodies.floor({ sleep = trial % 3 > 0 }), {}, between(-99, 99)
  for _, i in ipairs(bodies.shuffled(12)) do
    local y = (0.5 - i) * size - i * facts.gap
    stack[i] = add(world, shape, x + between(-0.03, 0.03) * size, y, size, size)
  end

  run(world, 600)
  test.near(stack[12].centerY, -11.5 * size, 0.6)
  test.near(stack[12].centerX, x, 0.1 * size + 0.2)
  assert(stack[12].asleep or not world.sleep)
end)

property("a pyramid twenty rows high stands", FLAT, 3, function(shape, facts, trial)
  facts.size, facts.gap =
    trial == 1 and 2 or trial == 2 and anySize(3, 8) or anySize(8), math.random(0, 1)
  local size, world, places, top = facts.size, bodies.floor(), {}, nil
  for row = 1, 20 do
    for column = 0, 20 - row do
      table.insert(
        places,
        { (column + (row - 20) / 2) * (size + facts.gap / 2), (0.5 - row) * size }
      )
    end
  end
  for _, i in ipairs(bodies.shuffled(#places)) do
    local body = add(world, shape, places[i][1], places[i][2], size, size)
    top = i == #places and body or top
  end

  for _ = 1, 300 do
    world:step()
    test.step()
  end
  test.near(top.centerY, -19.5 * size, 1)
  test.near(top.centerX, 0, 0.5)
  assert(top.asleep)
end)

property("a body rests on one a thousand times lighter", SHAPES, 6, function(shape, facts, trial)
  facts.size, facts.drop = anySize(), trial % 2 * between(0, 60)
  local size, world, pair = facts.size, bodies.floor({ sleep = trial < 4 }), {}
  for _, i in ipairs(bodies.shuffled(2)) do
    pair[i] = add(
      world,
      shape,
      0,
      (0.5 - i) * size - (i - 1) * facts.drop,
      size,
      size,
      { mass = 1000 ^ (i - 1) }
    )
  end

  run(world, 300, function()
    atMost(pair[2].centerY + 1.5 * size, 0.15, "its sinking")
  end)
  test.near(pair[1].centerY, -size / 2, 0.1)
  test.near(pair[2].centerY, -1.5 * size, 0.15)
end)

property(
  "no body passes through another, even one that was just struck",
  SHAPES,
  24,
  function(shape, facts, trial)
    facts.speed, facts.bounce = trial % 3 == 0 and 32 or between(4, 32), math.random(0, 2) / 2
    local world, row, x = World.new({ gravity = 0 }), {}, 0
    local places = {}
    for i = 1, math.random(2, 6) do
      local size = trial % 2 == 0 and 2 + trial // 8 or anySize()
      places[i], x = { x + size / 2, size }, x + size + between(0, 30)
    end
    for _, i in ipairs(bodies.shuffled(#places)) do
      local size, kind = places[i][2], trial % 4 == 0 and SHAPES[math.random(#SHAPES)] or shape
      row[i] = add(world, kind, places[i][1], 0, size, size, { bounce = facts.bounce })
      row[i].mass, row[i].size = trial % 5 == 0 and 30 ^ between(-1, 1) or 1, size
    end
    row[1].vx = facts.speed

    run(world, 20, function()
      for i = 2, #row do
        local apart = row[i].centerX - row[i - 1].centerX
        local aside = math.abs(row[i].centerY - row[i - 1].centerY)
        assert(apart > 0.3 * (row[i].size + row[i - 1].size) or aside > 0.1, "one is in another")
      end
    end)
  end
)

property(
  "a fast body that hits another off its centre never ends up inside it",
  SHAPES,
  16,
  function(shape, facts)
    facts.size, facts.other, facts.speed = anySize(), anySize(), between(8, 32)
    local world, size = World.new({ gravity = 0 }), facts.size
    local target = add(
      world,
      SHAPES[math.random(#SHAPES)],
      0,
      0,
      facts.other,
      facts.other,
      { angle = between(0, 90) }
    )
    local fields = { vx = facts.speed, angle = between(0, 90), mass = target.mass }
    local shot =
      add(world, shape, -between(100, 132), between(-0.4, 0.4) * facts.other, size, size, fields)

    run(world, 20, function()
      local apart =
        math.sqrt((shot.centerX - target.centerX) ^ 2 + (shot.centerY - target.centerY) ^ 2)
      assert(apart > 0.3 * (size + facts.other), "one is in the other")
    end)
    assert(target.vx > 0.05 * facts.speed, "it missed")
  end
)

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

property(
  "a circle with a friction of 1 stands still on a slope",
  { "circle" },
  16,
  function(shape, facts, trial)
    facts.size, facts.rise = anySize(), between(-1.2, 1.2)
    local world = World.new({ sleep = false })
    slope(world, facts.rise, trial % 2 == 0)
    local body =
      add(world, shape, math.random(), -facts.size - 2, facts.size, facts.size, { friction = 1 })

    run(world, 90)
    local x = body.x
    run(world, 600)
    test.near(body.x, x, 0.01)
  end
)

property(
  "a fixed body that is set a little further pushes and carries",
  SHAPES,
  9,
  function(shape, facts, trial)
    facts.size, facts.speed =
      anySize(2, 32), trial % 3 == 0 and between(0.1, 7.9) or between(0.1, 1)
    local size, speed, field = facts.size, facts.speed, ({ "x", "y", "angle" })[trial % 3 + 1]

    local function outcome(bySetting)
      local world = World.new()
      local lift = add(world, FLAT[(trial - 1) // 3 + 1], 0, 3, 200, 6, { fixed = true })
      local wall = add(world, "box", -60, -20, 4, 40, { fixed = true })
      local rider, crate =
        add(world, shape, 50, -size / 2, size, size), add(world, shape, -35, -size / 2, size, size)
      run(world, 40)

      local step, mover =
        field == "x" and speed or field == "y" and -speed or -speed / 4,
        field == "x" and wall or lift
      for _ = 1, field == "x" and 30 // speed or 30 do
        if bySetting then
          mover[field] = mover[field] + step
        else
          mover[field == "angle" and "spin" or "v" .. field] = step
        end
        world:step()
      end
      return { rider.centerX, rider.centerY, crate.centerX, crate.centerY }
    end

    local set, driven = outcome(true), outcome(false)
    for i = 1, 4 do
      test.near(set[i], driven[i], 0.2)
    end
    assert(math.abs(set[2] + size / 2) + math.abs(set[3] + 35) > 0.5, "nothing moved")
  end
)

property(
  "a fixed body that jumps eight pixels carries nothing",
  SHAPES,
  2,
  function(shape, facts, trial)
    facts.size, facts.jump = anySize(2, 32), trial == 1 and 8 or between(8, 50)
    local world = World.new()
    local floor = world:box({ x = 0, y = 3, width = 200, height = 6, fixed = true })
    local rider = add(world, shape, 0, -facts.size / 2, facts.size, facts.size)
    run(world, 10)
    floor.x = facts.jump
    run(world, 10)
    test.near(rider.centerX, 0, 0.001)
    test.equal({ floor.x, floor.vx }, { facts.jump, 0 })
  end
)

property(
  "a ray that starts on a surface and leaves it does not hit it",
  SHAPES,
  4,
  function(shape, facts, trial)
    facts.size = anySize(4)
    local world, x = World.new(), trial == 4 and 1e6 or between(-99, 99)
    add(world, shape, x, -300, facts.size, facts.size, { angle = trial % 2 * between(0, 90) })
    slope(world, between(-2, 2))

    for _, centre in ipairs({ { x, -300, 1 }, { 0, 40, 0 } }) do
      for _ = 1, 100 do
        local turn = between(0, centre[3] == 1 and 2 * math.pi or math.pi)
        local dx, dy = 200 * math.cos(turn), 200 * math.sin(turn)
        local hit = world:ray(
          centre[1] - dx,
          centre[2] - dy,
          centre[1] + between(-1, 1),
          centre[2],
          centre[3]
        )
        if hit and hit.distance > 0 then
          local away = math.atan(hit.ny, hit.nx) + between(-1.2, 1.2)
          local again = world:ray(
            hit.x,
            hit.y,
            hit.x + 50 * math.cos(away),
            hit.y + 50 * math.sin(away),
            centre[3]
          )
          assert(not again or again.distance > 1e-6, "it stuck")
        end
      end
    end
  end
)

property("a removed body leaves nothing behind in the next", SHAPES, 3, function(shape, facts)
  facts.size = anySize(2, 32)
  local size, nextShape = facts.size, SHAPES[math.random(#SHAPES)]

  local function outcome(removeFirst)
    local world = World.new()
    local floor = world:box({ x = 0, y = 2, width = 80, height = 4, fixed = true })
    local rider = add(world, shape, 0, -size / 2, size, size, { friction = 0.5 })
    world:link({ a = rider, b = floor, rope = true })
    run(world, 20)
    if removeFirst then
      world:remove(floor)
    end
    local bullet = add(world, nextShape, 5000, -5000, 3, 3, { vx = 20 })
    if not removeFirst then
      world:remove(floor)
    end
    assert(not bullet:touching() and not rider:touching())
    run(world, 3)
    return { rider.vx, rider.vy, bullet.vx, bullet.vy, rider.grounded, #world:contacts() }
  end
  test.equal(outcome(true), outcome(false))
  test.near(outcome(true)[1], 0, 1e-6)
end)

-- Hills no steeper than `steepest`, with the rims of shallow craters in them.
local function hills(steepest)
  local ground, phase = Grid.new(700, 300), between(0, 6)
  for x = 0, 699 do
    ground:fill(1, x, 150 + math.floor(steepest * 30 * math.sin(x / 30 + phase)), 1, 300)
  end
  return ground
end

property(
  "a walker keeps an even speed, stays grounded and stands still",
  { "box", "piece", "ring", "circle" },
  9,
  function(shape, facts, trial)
    facts.size, facts.speed, facts.stepUp =
      anySize(2, trial == 1 and 64 or 24), between(0.2, 3), math.random(2, 4)
    local world, size, heading = World.new(), facts.size, trial % 2 * 2 - 1
    if trial % 3 == 0 then
      slope(world, between(-1, 1), true)
    elseif trial % 3 == 1 then
      world:terrain(hills(between(0.3, 1.4)), { x = -350, y = -100 })
    else
      local ground = Grid.new(700, 100, 1)
      for x = 20, 699, 45 do
        ground:dig(x, -between(12, 18), 22)
      end
      world:terrain(ground, { x = -350 })
    end
    local hero =
      add(world, shape, 0, -size - 8, size, size, { upright = true, stepUp = facts.stepUp })
    run(world, 90)

    local strides = {}
    for frame = 1, 80 do
      local x = hero.x
      hero.vx = heading * facts.speed
      world:step()
      strides[frame] = (hero.x - x) * heading
      assert(hero.grounded, "it left the ground on frame " .. frame)
    end
    atMost(
      math.max(table.unpack(strides)) - math.min(table.unpack(strides)),
      0.04,
      "the spread of its speed"
    )
    atMost(facts.speed - strides[1], 0.04 + 0.05 * facts.speed, "its loss")

    hero.vx = 0
    run(world, 5)
    local x, y = hero.x, hero.y
    run(world, 60)
    test.near(hero.x, x, 0.001)
    test.near(hero.y, y, 0.07)
    assert(hero.asleep and hero.grounded and hero.angle * (shape == "circle" and 0 or 1) == 0)
  end
)

property(
  "a walker rides a lift that starts and stops",
  { "box", "piece" },
  6,
  function(shape, facts, trial)
    facts.size = anySize(2, 24)
    local world, size = World.new(), facts.size
    local lift =
      world:box({ x = 0, y = 2, width = 200, height = 4, fixed = true, oneWay = trial > 3 })
    local hero = add(world, shape, 0, -size / 2, size, size, { upright = true, stepUp = 2 })
    run(world, 40)

    for _ = 1, 8 do
      local vx, vy = between(-2, 2), between(-3, 3)
      for _ = 1, 15 do
        if trial % 2 == 0 then
          lift.x, lift.y = lift.x + vx, lift.y + vy
        else
          lift.vx, lift.vy = vx, vy
        end
        world:step()
        assert(hero.grounded)
        test.near(hero.centerX, lift.x, 0.05)
        test.near(hero.centerY + size / 2, lift.y - 2, 0.1)
      end
    end
  end
)
