local grids = test.load("helpers/grids.lua")
local of = grids.of

test.case("a field gives distances, steps and paths round a wall", function()
  local field = of(".1./.1./..."):distances(2.7, 0.2)
  test.equal({ field:get(2, 0), field:get(0.5, 0.5), field:get(1, 0), field:get(3, 0) }, { 0, 6 })
  test.equal({ field:toward(0, 0) }, { 0, 1 })
  test.equal(field:path(0, 1), { 0, 1, 0, 2, 1, 2, 2, 2, 2, 1, 2, 0 })
  test.equal({ field:path(2, 0), field:path(1, 1), field:toward(2, 0) }, { { 2, 0 } })
end)

test.case("the options choose what is open, and how far", function()
  local grid = of("..2./.1../....")
  test.equal(grid:distances(0, 0):get(3, 0), 7)
  test.equal(grid:distances(0, 0, { empty = { 0, 2 } }):get(3, 0), 3)
  test.equal(grid:distances(0, 0, { diagonal = true }):get(3, 0), 6)
  test.equal(grid:distances(0, 0, { limit = 6 }):get(3, 0), nil)
  test.equal(grid:distances(0, 0, { wrap = true }):path(-1, 0), { 3, 0, 0, 0 })
  test.equal(grid:distances(1, 1):get(1, 2), 1)
end)

test.case("a radius keeps a path out of a narrow gap", function()
  local grid = Grid.new(21, 21)
  grid:fill(1, 10, 0, 1, 16)
  grid:fill(0, 10, 4, 1, 2)
  test.equal(grid:distances(4, 4):get(16, 4), 12)
  test.equal(grid:distances(4, 4, { radius = 1 }):get(16, 4), 12 + 2 * 13)
end)

test.case("in the open, a diagonal path is no longer than it needs to be", function()
  local field = Grid.new(9, 9):distances(8, 4, { diagonal = true })
  test.equal(field:path(5, 4), { 5, 4, 6, 4, 7, 4, 8, 4 })
end)

test.case("a field does not follow later edits, and nowhere has no distance", function()
  local grid = Grid.new(4, 4)
  local field = grid:distances(0, 0, { wrap = true })
  grid:resize(1, 1)
  test.equal(field:get(2, 3), 5)
  for _, far in ipairs(grids.NOWHERE) do
    test.equal({ field:get(0, far), field:toward(0, far), field:path(0, far) }, {})
    test.equal(grid:distances(far, 0):get(0, 0), nil)
  end
  test.equal(field:get(0 / 0, 0), nil)
end)

test.case("a cart may keep fields of its own under the newer methods' names", function()
  local grid = Grid.new(4, 4)
  grid.distances, grid.dig = "far", 3
  test.equal({ grid.distances, grid.dig }, { "far", 3 })
end)
