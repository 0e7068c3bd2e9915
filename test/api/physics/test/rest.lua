-- Stacks, heavy loads and slopes hold still.
local bodies = test.load("helpers/bodies.lua")
local grounds = test.load("helpers/grounds.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, atMost, SHAPES, FLAT = bodies.property, bodies.atMost, bodies.SHAPES, bodies.FLAT
local slope = grounds.slope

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
end, { box = { 123, 204, 465 }, piece = { 150 }, ring = { 27, 147, 336 } })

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
end, { box = { 87, 171 }, piece = { 93, 255 } })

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

property("a piece rests though a spike is drawn into it", { "ring" }, 12, function(shape, facts)
  facts.size, facts.width, facts.height = anySize(8), math.random(1, 3), math.random(1, 4)
  local world, ground, size = World.new(), Grid.new(256, 16), facts.size
  ground:fill(1, 0, 8, 256, 8)
  world:terrain(ground, { x = -128, y = -8 })
  local piece = add(world, shape, math.random(), -size / 2, size, size)
  run(world, 10)

  ground:fill(1, 128 + between(-0.4, 0.3) * size // 1, 8 - facts.height, facts.width, facts.height)
  run(world, 300)
  assert(piece.asleep and piece.grounded)
end)
