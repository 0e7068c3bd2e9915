local grids = test.load("helpers/grids.lua")
local picture, of = grids.picture, grids.of

test.case("one cell is a diamond, walked with solid on the right", function()
  test.equal(of("1"):contours(), { { -0.5, 0, 0, -0.5, 0.5, 0, 0, 0.5 } })
  test.equal(of("4"):contours(1), { { -0.75, 0, 0, -0.75, 0.75, 0, 0, 0.75 } })
  test.equal(of("4"):contours(4), {})
end)

test.case("a saddle joins its solid corners, and a hole has an outline", function()
  test.equal(#of("1./.1"):contours(), 1)
  test.equal(#of(".1/1."):contours(), 1)
  test.equal(#of("111/1.1/111"):contours(), 2)
end)

test.case("no point repeats, even where samples are exactly at the level", function()
  for seed = 1, 20 do
    local grid = Grid.new(40, 40)
    grid:noise({ seed = seed, size = 1, high = 3 })
    for _, outline in ipairs(grid:contours(seed % 3)) do
      assert(#outline >= 6 and #outline % 2 == 0)
      local lastX, lastY = outline[#outline - 1], outline[#outline]
      for i = 1, #outline, 2 do
        assert(outline[i] ~= lastX or outline[i + 1] ~= lastY)
        lastX, lastY = outline[i], outline[i + 1]
      end
    end
  end
end)

test.case("a long outline is an ordinary list", function()
  local outline = Grid.new(4000, 2, 1):contours()[1]
  local count = 0
  for _ in pairs(outline) do
    count = count + 1
  end
  test.equal({ #outline, count }, { 16008, 16008 })
end)

test.case("at one pixel to a cell, march draws exactly the solid cells", function()
  local field, mask = grids.random(150, 20), Grid.new(150, 20)
  drawTo(mask)
  for _, level in ipairs({ 0, 0.5, 100, 254 }) do
    clear()
    field:march(0, 0, 1, 9, { level = level })
    grids.each(mask, function(x, y)
      return field:get(x, y) > level and 9 or 0
    end)
  end
end)

test.case("a grid of 0 and 1 gives the classic tiles", function()
  local mask = Grid.new(4, 4)
  drawTo(mask)
  for corners, tile in pairs({
    ["../.."] = "..../..../..../....",
    ["1./.."] = "11../1.../..../....",
    ["../11"] = "..../..../1111/1111",
    [".1/.1"] = "..11/..11/..11/..11",
    ["1./.1"] = "11../111./1111/.111",
    ["11/11"] = "1111/1111/1111/1111",
  }) do
    clear()
    of(corners):march(0, 0, 4, 1)
    test.equal(picture(mask), tile, corners)
  end
end)

test.case("march follows the camera, the clip and the swaps", function()
  local field = grids.random(30, 30)
  field:march(1.25, -3.5, 4.5, 2, { level = 100 })
  local expected = Grid.new(128, 128, 7)
  expected:copy(screen, 9, 9, { x = 9, y = 9, width = 50, height = 60 })
  clear()
  camera(1e6, -777)
  clip(9, 9, 50, 60)
  colorSwap(1, 2)
  field:march(1e6 + 1.25, -780.5, 4.5, 1, { level = 100 })
  grids.same(screen, expected)
end)

test.case("a grid can march onto itself", function()
  local grid = of("1.../..../..../....")
  drawTo(grid)
  grid:march(1, 1, 1, 2)
  test.equal(picture(grid), "1.../.2../..../....")
end)

test.case("far away is nothing, unless the grid wraps", function()
  local ground = Grid.new(2, 200, 1)
  for _, far in ipairs(grids.NOWHERE) do
    ground:march(far, 0, 2, 0)
    ground:march(0, far, 2, 0, { wrap = true })
  end
  test.equal(screen:count(0), 0)
  ground:march(1e300, 0, 2, 0, { wrap = true })
  test.equal(screen:count(0), 128 * 128)
  test.errors(function()
    ground:march(0, 0, 0)
  end, "'cellSize'")
end)
