-- Upright bodies, and those that walk with `stepUp`.
local bodies = test.load("helpers/bodies.lua")
local grounds = test.load("helpers/grounds.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, atMost, FLAT = bodies.property, bodies.atMost, bodies.FLAT
local slope, landscape, layer = grounds.slope, grounds.landscape, grounds.layer
local ROCK = grounds.ROCK
local WATER = grounds.WATER

property("an upright body never turns", FLAT, 2, function(shape)
  local world = bodies.floor()
  world:box({ x = 6, y = -5, width = 4, height = 10, fixed = true })
  local body = add(world, shape, 0, -40, 10, 10, { upright = true, vx = 0.01 })
  body:push(0, 1, -5, -40)
  run(world, 100)
  test.equal({ body.angle, body.spin, body.grounded }, { 0, 0, true })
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
  end,
  {
    box = { 140, 157, 182, 383, 457, 685 },
    ring = { 106, 361, 401, 557, 667, 677, 728 },
    circle = {
      16, 104, 178, 190, 197, 221, 241, 278, 299, 313, 349, 358, 490, 518, 539, 589, 592, 593, 700,
      740, 766, 775, 776, 785, 808, 865, 869, 883,
    },
    piece = { 457, 619 },
  }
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
