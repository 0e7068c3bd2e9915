-- Fixed bodies and the ground: seams, lifts, rays, one-way surfaces and sensors.
local bodies = test.load("helpers/bodies.lua")
local grounds = test.load("helpers/grounds.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, SHAPES, FLAT = bodies.property, bodies.SHAPES, bodies.FLAT
local slope, landscape, layer = grounds.slope, grounds.landscape, grounds.layer
local ROCK, ICE = grounds.ROCK, grounds.ICE
local PLANK = grounds.PLANK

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
  end,
  { circle = { 310 }, piece = { 58, 898, 1198 }, ring = { 122, 167, 385, 549, 1022, 1233, 1366 } }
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
    local world, kind = World.new({ gravity = 0 }), SHAPES[trial % 5 + 1]
    if shape == "ring" or kind == "ring" then
      -- Anything smaller fits in the ring's hole, and so leaves it for a moment.
      facts.size, facts.other = math.max(facts.size, 3), math.max(facts.other, 3)
    end
    local sensor = add(
      world,
      kind,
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
  end,
  { ring = { 785 } }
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
