-- Bodies stay out of each other, and out of each other's affairs.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, SHAPES, FLAT = bodies.property, bodies.SHAPES, bodies.FLAT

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
  end,
  { ring = { 1144 } }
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

property("a peg that is jammed in a piece does not brake it", FLAT, 6, function(shape, facts)
  facts.size, facts.excess, facts.spin = anySize(3, 16), between(0, 0.3), between(0.2, 3)
  local world, size = World.new({ gravity = 0 }), facts.size
  local grid = Grid.new(3 * size, 3 * size, 1)
  grid:fill(0, size, size, size, size)
  local frame = world:piece({ grid = grid, x = -1.5 * size, y = -1.5 * size })
  local width = size + facts.excess
  local options = { x = 0, y = 0, width = width, height = width }
  if shape ~= "box" then
    local cells = Grid.new(size, size, 1)
    cells:set(1, 1, shape == "ring" and 0 or 1)
    options = { grid = cells, cell = width / size, x = -width / 2, y = -width / 2 }
  end
  local peg = shape == "box" and world:box(options) or world:piece(options)
  frame.spin, peg.spin = facts.spin, facts.spin

  run(world, 200)
  test.near(frame.spin / facts.spin, 1, 0.02)
  test.near(peg.spin / facts.spin, 1, 0.02)
end)
