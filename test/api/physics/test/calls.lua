local function floorWorld(options)
  local world = World.new(options)
  local ground = Grid.new(128, 28, 1)
  world:terrain(ground, { y = 100 })
  return world, ground
end

local function run(world, frames)
  for _ = 1, frames do
    world:step()
  end
end

local function ballAt(world, x, y)
  return world:circle({ x = x, y = y, radius = 4 })
end

test.case("a world has the defaults, or its options", function()
  local world = World.new()
  test.equal({ world.gravity, world.passes, world.sleep, world.count }, { 0.06, 5, true, 0 })
  test.equal(world.wrap, nil)
  world = World.new({ gravity = -1, passes = 9, sleep = false, wrap = 128 })
  test.equal({ world.gravity, world.passes, world.sleep, world.wrap }, { -1, 9, false, 128 })
end)

test.case("options and fields read back exactly", function()
  local values = { x = 1.1, y = 2.2, radius = 3.75, vx = 0.1, vy = -0.3, mass = 7, friction = 0.2 }
  values.bounce, values.drag, values.maxSpeed, values.layer, values.fixed = 0.4, 0.01, 5, 3, true
  values.gravityScale, values.angle, values.spin = 0.5, 20, 2
  local world = World.new()
  local made, changed = world:circle(values), ballAt(world, 0, 0)
  changed.fixed = true
  for name, value in pairs(values) do
    changed[name] = value
  end
  for name, value in pairs(values) do
    test.equal(made[name], value, name)
    test.equal(changed[name], value, name)
  end
end)

test.case("setting a position keeps the velocity", function()
  local world = World.new({ gravity = 0, wrap = 128 })
  local ball = world:circle({ x = 10, y = 10, radius = 4, vx = 2 })
  ball.x, ball.y = 255, 50
  world:step()
  test.equal({ ball.x, ball.y, ball.vx, ball.vy }, { 1, 50, 2, 0 })
end)

test.case("friction, drag, top speed and gravity's scale do as they say", function()
  local world = floorWorld()
  local runner = ballAt(world, 10, 96)
  local capped = world:circle({ x = 200, y = 0, radius = 1, maxSpeed = 0.5 })
  local floater = world:circle({ x = 300, y = 0, radius = 1, vx = 1, drag = 0.5, gravityScale = 0 })
  run(world, 10)
  assert(runner.grounded and not capped.grounded)
  test.near(capped.vy, 0.5)
  test.equal({ floater.vx, floater.y }, { 0.5 ^ 10, 0 })
  runner.vx = 1
  run(world, 2)
  test.near(runner.vx, 0.95 ^ 2)
  test.near(runner.angle, math.deg((runner.x - 10) / 4), 1e-3)
end)

test.case("a crater takes effect at once, even under a sleeper", function()
  local world, ground = floorWorld()
  local ball = ballAt(world, 64, 96)
  run(world, 60)
  assert(ball.asleep and ball.grounded and ball:touching(0))
  ground:fill(0, 50, 0, 28, 10)
  world:step()
  test.near(ball.vy, 0.06)
  run(world, 60)
  test.near(ball.y, 106, 0.05)
end)

test.case("the screen is terrain, whatever the camera", function()
  local world = World.new()
  world:terrain(screen, { empty = 7 })
  local ball = ballAt(world, 64, 20)
  for _ = 1, 120 do
    clear(7)
    camera(0, 30)
    line(0, 90, 127, 90, 0)
    world:step()
    circFill(ball.x, ball.y + 30, 4, 1)
  end
  test.near(ball.y, 56, 0.05)
  assert(ball.asleep)
end)

test.case("terrain can scroll, move, be tiles and go", function()
  local world, ground = floorWorld()
  local ball = ballAt(world, 64, 96)
  run(world, 60)
  ground:scroll(0, 8)
  world:terrain(ground, { y = 92 })
  run(world, 5)
  test.near(ball.y, 96, 0.05)
  world:terrain(Grid.parse("..\n##"), { x = 56, y = 104, cell = 8 })
  run(world, 60)
  test.near(ball.y, 108, 0.05)
  world:terrain(nil)
  run(world, 10)
  test.near(ball.vy, 0.6)
end)

test.case("a blast kicks by the offset over the distance squared, across the seam", function()
  local world = World.new({ wrap = 128 })
  local far, near, outside = ballAt(world, 4, 58), ballAt(world, 126.5, 50), ballAt(world, 30, 50)
  local bodies, distances = world:blast(126, 50, 25, 30)
  assert(#bodies == 2 and bodies[1] == near and bodies[2] == far)
  test.equal(distances, { 0.5, 10 })
  test.near(far.vx, 1.8)
  test.near(far.vy, 2.4)
  test.equal({ near.vx, near.vy, outside.vx }, { 15, 0, 0 })
end)

test.case("a world keeps its bodies and their own fields", function()
  local world = World.new()
  ballAt(world, 10, 10).name = "kept"
  local lone = ballAt(World.new(), 5, 5)
  for _ = 1, 300 do
    Grid.new(512, 512)
  end
  test.equal(world:near(10, 10)[1].name, "kept")
  test.equal(world:bodies()[1].name, "kept")
  test.equal(lone.x, 5)
end)

test.case("rays give the first hit on their layers", function()
  local world = floorWorld()
  local eye, target = ballAt(world, 64, 20), world:circle({ x = 64, y = 50, radius = 4, layer = 2 })
  local hit = world:ray(eye.x, eye.y, 64, 200)
  assert(hit.body == target)
  test.near(hit.distance, 26)
  hit = world:ray(eye.x, eye.y, 64, 200, { 0, 1 })
  test.equal({ hit.body, hit.nx, hit.ny }, { nil, 0, -1 })
  test.near(hit.y, 100)
  test.equal(world:ray(eye.x, eye.y, 64, 200, 1), nil)
  test.equal(world:ray(0, 0, 0, 0), nil)
end)

test.case("a ray's normal follows a slope of pixels", function()
  local world, ground = floorWorld()
  for x = 0, 27 do
    ground:fill(0, x, 0, 1, 28 - x)
  end
  local hit = world:ray(14.5, 0, 14.5, 200)
  test.near(hit.nx, -math.sqrt(0.5))
  test.near(hit.ny, -math.sqrt(0.5))
end)

test.case("layers decide what collides", function()
  local world = floorWorld()
  world:collide(2, 1, false)
  world:collide(3, 0, false)
  local solid, ghost, sinker = ballAt(world, 20, 96), ballAt(world, 20, 80), ballAt(world, 60, 96)
  ghost.layer, sinker.layer = 2, 3
  run(world, 90)
  test.near(ghost.y, solid.y, 0.05)
  assert(sinker.y > 200 and #world:bodies({ 2, 3 }) == 2)
  world:collide(1, 2)
  run(world, 60)
  assert(#world:near(ghost.x, ghost.y) == 1)
end)

test.case("contacts say who, where and how hard", function()
  local world = floorWorld()
  local low, high = ballAt(world, 64, 96), world:circle({ x = 64, y = 86, radius = 4, vy = 3 })
  world:step()
  local contact = high:contacts()[1]
  assert(contact.a == high and contact.b == low and #world:contacts() == 2)
  test.near(contact.y, 92, 0.2)
  test.near(contact.ny, -1)
  test.near(contact.speed, 3)
  assert(low:touching(high) and low:touching(0) and high:touching(1) and not high:touching(0))
  world:remove(high)
  local newcomer = ballAt(world, 0, 0)
  assert(#low:contacts() == 1 and not newcomer:touching())
end)

test.case("a piece maps its cells to the world and back", function()
  local world = World.new()
  local piece = world:piece({ grid = Grid.new(4, 2, 1), x = 50, y = 60, cell = 3, angle = 90 })
  test.equal({ piece.x, piece.y, piece.centerX, piece.centerY }, { 50, 60, 47, 66 })
  test.equal({ piece:toWorld(4, 0) }, { 50, 72 })
  test.equal({ piece:toLocal(44, 63) }, { 1, 2 })
  piece.angle = 0
  test.equal({ piece.x, piece.y, piece.centerX }, { 41, 63, 47 })
  piece.mass = 16
  piece.grid:fill(0, 0, 0, 2, 2)
  test.equal({ piece.count, piece.mass, piece.centerX, piece.x }, { 4, 8, 50, 41 })
end)

test.case("a piece cut from another moves as its cells did", function()
  local world = World.new({ gravity = 0 })
  local parent = world:piece({ grid = Grid.new(21, 1, 1), vx = 1, spin = 2, cell = 2 })
  parent.layer, parent.friction = 4, 0.3
  local fill = DynamicFill.new(parent.grid)
  fill:erase(15, 0)
  local cut = fill:step(100)[1]
  local child = world:piece({ grid = cut.grid, x = cut.x, y = cut.y, from = parent })
  test.equal({ child.x, child.cell, child.spin, child.layer, child.friction }, { 32, 2, 2, 4, 0.3 })
  test.near(child.vx, 1)
  test.near(child.vy, math.rad(2) * (37 - 21))
end)

test.case("a piece with no cells waits for some", function()
  local world = floorWorld()
  local piece = world:piece({ grid = Grid.new(4, 4), x = 10, y = 10 })
  run(world, 10)
  test.equal({ piece.y, piece.mass, #world:near(12, 12, 9) }, { 10, 0, 0 })
  piece.grid:fill(1)
  run(world, 120)
  test.near(piece.y, 96, 0.05)
end)

test.case("a piece is drawn where it is, on both sides of the seam", function()
  local world = World.new({ wrap = 128 })
  local piece = world:piece({ grid = Grid.new(4, 2, 3), x = 123, y = 10, cell = 2 })
  clear(0)
  piece:draw()
  test.equal({ screen:count(3), screen:count(3, 0, 10, 3, 4) }, { 32, 12 })
end)

test.case("a push away from the centre spins a piece", function()
  local piece = World.new():piece({ grid = Grid.new(12, 12, 1), x = 0, y = 0, mass = 2 })
  piece:push(0, 1, 12, 6)
  test.near(piece.vy, 0.5)
  test.near(piece.spin, math.deg(6 * 0.5 / 24))
end)

test.case("a rope holds its load, winds in and goes with its body", function()
  local world = World.new()
  local bob = world:circle({ x = 64, y = 30, radius = 2, mass = 3 })
  local rope = world:link({ a = bob, bx = 64, by = 10, length = 40, rope = true })
  run(world, 200)
  test.near(bob.y, 50, 0.01)
  test.near(rope.force, 3 * 0.06, 1e-3)
  rope.length = 35
  run(world, 200)
  test.near(select(2, rope:ends()), 45, 0.01)
  assert(rope.a == bob and rope.b == nil and not rope.removed)
  world:remove(bob)
  local other = world:pin({ a = ballAt(world, 0, 0) })
  assert(rope.removed and not other.removed)
  test.errors(function()
    return rope.length
  end, "removed")
end)

test.case("pinned bodies overlap until the pin is taken out", function()
  local world = World.new({ gravity = 0 })
  local plank = world:piece({ grid = Grid.new(20, 4, 1), x = 0, y = 0 })
  local wheel = ballAt(world, 10, 4.5)
  local pin = world:pin({ a = plank, b = wheel })
  run(world, 60)
  test.equal({ wheel.y, plank.y }, { 4.5, 0 })
  world:remove(pin)
  run(world, 60)
  test.near(wheel.y - plank.y, 8, 0.1)
end)

test.case("a removed body is a clear error", function()
  local world = World.new()
  local ball, other = ballAt(world, 0, 0), ballAt(world, 9, 0)
  ball.name = "gone"
  world:remove(ball)
  ballAt(world, 5, 5)
  test.equal({ ball.removed, ball.name, world.count }, { true, "gone", 2 })
  for _, use in ipairs({
    function() return ball.x end,
    function() ball.vx = 1 end,
    function() ball:toLocal(0, 0) end,
    function() world:remove(ball) end,
    function() other:touching(ball) end,
    function() world:link({ a = other, b = ball }) end,
  }) do
    test.errors(use, "has been removed")
  end
  test.errors(function()
    World.new():remove(other)
  end, "belongs to another world")
end)

test.case("a number that is not finite is an error that names the field", function()
  local world = World.new()
  local ball = ballAt(world, 0, 0)
  local names = "x y vx vy radius mass friction bounce drag maxSpeed angle spin layer"
  for _, bad in ipairs({ 0 / 0, math.huge, -math.huge, 1e300 }) do
    for name in names:gmatch("%S+") do
      test.errors(function()
        ball[name] = bad
      end, "'" .. name .. "'")
      local options = { x = 0, y = 0, radius = 1 }
      options[name] = bad
      test.errors(function()
        world:circle(options)
      end, "'" .. name .. "'")
    end
    test.errors(function()
      world:blast(0, 0, 10, bad)
    end, "'force'")
    test.errors(function()
      world:ray(0, 0, bad, 0)
    end, "'x2'")
    test.errors(function()
      world.gravity = bad
    end, "'gravity'")
  end
  test.equal({ world.count, ball.x }, { 1, 0 })
end)

test.case("wrong options are named, and leave no body behind", function()
  local world = World.new({ wrap = 100 })
  local ball, grid = ballAt(world, 0, 0), Grid.new(2, 2, 1)
  for message, call in pairs({
    ["'radius' is missing"] = { "circle", { x = 1, y = 1 } },
    ["'radius' must be from 0.1 to 4096"] = { "circle", { x = 1, y = 1, radius = 1e9 } },
    ["bouncy"] = { "circle", { x = 1, y = 1, radius = 1, bouncy = 1 } },
    ["'grid' must be a Grid"] = { "piece", { grid = {} } },
    ["'from' must be a piece"] = { "piece", { grid = grid, from = ball } },
    ["must be different"] = { "pin", { a = ball, b = ball } },
    ["give the other end"] = { "link", { a = ball, bx = 1 } },
    ["must divide"] = { "terrain", grid, { cell = 8 } },
    ["'layers'"] = { "bodies", { 32 } },
  }) do
    test.errors(function()
      world[call[1]](world, table.unpack(call, 2))
    end, message)
  end
  test.equal(world.count, 1)
end)
