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
    ['must be "powder", "liquid" or "gas"'] = { Flow.new, grid, { [1] = "sand" } },
    ["keys from 1 to 255"] = { Flow.new, grid, { [0] = "gas" } },
    ["keys from 1 to 7"] = { Flow.new, screen, { [8] = "gas" } },
    ["must be a list of tables"] = reacting({ a = 1, b = 2 }),
    ["the option 'b' is missing"] = reacting({ { a = 1 } }),
    ["there is no option 'into'"] = reacting({ { a = 1, b = 2, into = 3 } }),
    ["cannot both be 0"] = reacting({ { a = 0, b = 0, intoA = 1 } }),
    ["'chance' must be from 0 to 1"] = reacting({ { a = 1, b = 2, chance = 50 } }),
  })
end)
