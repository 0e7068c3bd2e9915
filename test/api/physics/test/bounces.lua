-- Bounces keep their energy and their direction, and no contact adds any.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, atMost, SHAPES, FLAT = bodies.property, bodies.atMost, bodies.SHAPES, bodies.FLAT

local ELASTIC = { bounce = 1, friction = 0 }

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
end, { circle = { 359 } })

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
    add(world, shape, between(1, 4) * size, -i * size * 1.5, size, size, fields)
  end

  local first = bodies.energy(world)
  local least = first
  run(world, 300, function()
    local energy = bodies.energy(world)
    atMost((energy - least) / first, 0.02, "the gain")
    least = math.min(least, energy)
  end)
end, { circle = { 306, 634, 666, 707, 748 }, box = { 320 } })
