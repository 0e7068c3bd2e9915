-- Boxes and circles: their fields, their looks and how they roll.
local bodies = test.load("helpers/bodies.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property = bodies.property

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
