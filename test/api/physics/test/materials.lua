-- Ice, rubber and liquids.
local bodies = test.load("helpers/bodies.lua")
local grounds = test.load("helpers/grounds.lua")
local add, run, between, anySize = bodies.add, bodies.run, bodies.between, bodies.anySize
local property, SHAPES, FLAT = bodies.property, bodies.SHAPES, bodies.FLAT
local landscape, layer = grounds.landscape, grounds.layer
local ROCK, ICE, RUBBER = grounds.ROCK, grounds.ICE, grounds.RUBBER
local WATER, SMOKE = grounds.WATER, grounds.SMOKE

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
      -between(46, 90),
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
  end,
  {
    box = {
      132, 172, 174, 196, 237, 254, 300, 318, 334, 450, 476, 484, 496, 554, 564, 574, 580, 598,
    },
    piece = { 125, 279, 321, 423, 485 },
  }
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
