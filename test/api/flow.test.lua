local grids = test.load("helpers/grids.lua")
local picture, of = grids.picture, grids.of

local SAND, WATER, SMOKE = 2, 3, 4
local KINDS = { [SAND] = "powder", [WATER] = "liquid", [SMOKE] = "gas" }

local function settled(rows, options)
  local grid = of(rows)
  local flow = Flow.new(grid, KINDS, options)
  repeat
  until flow:step() == 0
  return picture(grid)
end

test.case("each kind goes its own way, and other values stay", function()
  test.equal(settled("21.1./.1.15/.1.1./.141."), ".141./.1.15/.1.1./21.1.")
  test.equal(settled(".3./.3./.3."), ".../.../333")
end)

test.case("step counts the cells that moved, and an edit wakes a flow at rest", function()
  local grid = of("2.2/1.1/...")
  local flow = Flow.new(grid, KINDS)
  grid:set(1, 0, 1)
  test.equal(flow:step(), 0)
  grid:dig(0, 1, 1)
  test.equal({ flow:step(), flow:step(), flow:step() }, { 1, 1, 0 })
  test.equal(picture(grid), ".12/..1/2..")
end)

test.case("only wrap lets a cell cross the sides", function()
  test.equal(settled("21./11."), "21./11.")
  test.equal(settled("21./11.", { wrap = true }), ".1./112")
end)

test.case("a reaction changes only what it names", function()
  test.equal(settled("565/.5.", { reactions = { { a = 5, b = 6, intoA = 7 } } }), "767/.7.")
  test.equal(settled("56", { reactions = { { a = 5, b = 6, intoA = 8, intoB = 9 } } }), "89")
  test.equal(settled("56", { reactions = { { a = 5, b = 6, intoB = 0, chance = 0 } } }), "56")
end)

test.case("a flow takes none of the cart's random numbers", function()
  math.randomseed(5)
  local expected = math.random(1 << 40)
  math.randomseed(5)
  settled(".2./.2./.2./...")
  test.equal(math.random(1 << 40), expected)
end)

test.case("mistakes are named", function()
  local grid = Grid.new(4, 4)
  local function reacting(reactions)
    return { Flow.new, grid, KINDS, { reactions = reactions } }
  end
  grids.refuse({
    ['[1]\' must be "powder", "liquid" or "gas"'] = { Flow.new, grid, { [1] = "sand" } },
    ["keys from 1 to 255"] = { Flow.new, grid, { [0] = "gas" } },
    ["keys from 1 to 7"] = { Flow.new, screen, { [8] = "gas" } },
    ["'world' must be a World"] = { Flow.new, grid, KINDS, { world = grid } },
    ["must be a list of tables"] = reacting({ a = 1, b = 2 }),
    ["the option 'b' is missing"] = reacting({ { a = 1 } }),
    ["there is no option 'into'"] = reacting({ { a = 1, b = 2, into = 3 } }),
    ["cannot both be 0"] = reacting({ { a = 0, b = 0, intoA = 1 } }),
    ["'chance' must be from 0 to 1"] = reacting({ { a = 1, b = 2, chance = 50 } }),
  })
end)

local function pond()
  local ground, world = Grid.new(64, 64), World.new()
  ground:fill(1, 0, 60, 64, 4)
  world:terrain(ground, { empty = { 0, SMOKE }, materials = { [WATER] = { liquid = 0.03 } } })
  local flow = Flow.new(ground, KINDS, { world = world })
  return ground, world, function(steps)
    local moved
    for _ = 1, steps do
      moved = flow:step()
      world:step()
    end
    return moved
  end
end

test.case("sand lies on a body, and falls once that is gone", function()
  local ground, world, run = pond()
  local shelf = world:box({ x = 32, y = 32, width = 30, height = 4, fixed = true })
  ground:fill(SAND, 28, 5, 8, 8)
  test.equal({ run(100), ground:count(SAND, 0, 0, 64, 30) }, { 0, 64 })
  world:remove(shelf)
  test.equal({ run(100), ground:count(SAND, 0, 50, 64, 10) }, { 0, 64 })
end)

test.case("a crate rises with the water that is poured round it, and sleeps afloat", function()
  local ground, world, run = pond()
  local crate = world:box({ x = 32, y = 54, width = 18, height = 9 })
  run(200)
  assert(crate.asleep)

  for _ = 1, 480 do
    ground:fill(WATER, 0, 0, 4, 1)
    run(1)
  end
  test.equal({ run(1500), ground:count(WATER, 0, 30, 64, 30) }, { 0, 64 * 30 })
  assert(crate.asleep)
  test.near(crate.submerged, 2 / 3, 0.02)
  test.near(crate.y, 30 + 9 * (2 / 3 - 1 / 2), 0.25)
end)

test.case("a crate on a heap of sand sleeps, and follows it down when it is undermined", function()
  local ground, world, run = pond()
  ground:fill(SAND, 0, 30, 64, 30)
  local crate = world:box({ x = 32, y = 20, width = 8, height = 8 })
  run(200)
  assert(crate.asleep)
  for _ = 1, 40 do
    ground:dig(32, 56, 3, { keep = 1 })
    run(3)
  end
  run(600)
  assert(crate.asleep and crate.y > 34, crate.y)
end)
