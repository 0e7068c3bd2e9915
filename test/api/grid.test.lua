local grids = test.load("helpers/grids.lua")
local picture, of = grids.picture, grids.of

test.case("cells are floored, and outside is empty", function()
  local grid = Grid.new(3, 2, 5)
  grid:set(1.9, 0.5, 7.9)
  grid:set(-0.5, 0, 1)
  grid:set(3, 0, 1)
  for _, far in ipairs(grids.NOWHERE) do
    grid:set(far, 0, 1)
    test.equal(grid:get(0, far), 0)
  end
  test.equal(picture(grid), "575/555")
  test.equal({ grid.width, grid.height, grid:get(-0.1, 0), grid:get(2.9, 1.9) }, { 3, 2, 0, 5 })
end)

test.case("bad arguments are named", function()
  local grid = Grid.new(2, 2)
  grids.refuse({
    ["'width'"] = { Grid.new, 0, 1 },
    ["'height'"] = { Grid.new, 1, 4097 },
    ["'value'"] = { grid.set, grid, 0, 0, 256 },
    ["'y'"] = { grid.fill, grid, 1, 0 },
    ["'dx'"] = { grid.scroll, grid, 0 / 0, 0 },
    ["'level'"] = { grid.bounds, grid, 255 },
    ["screen cannot be resized"] = { screen.resize, screen, 5, 5 },
    ["at 1, 0"] = { Grid.parse, "#?" },
    ["'rows'"] = { Grid.parse, " \n" },
  })
end)

test.case("every write to the screen wraps at 8", function()
  screen:set(0, 0, 9)
  screen:set(1, 0, -1)
  screen:fill(10, 2, 0, 1, 1)
  screen:copy(Grid.new(1, 1, 11), 3, 0)
  screen:set(4, 0, 0)
  screen:flood(4, 0, 12)
  screen:brush(5, 0, 0.5, 6)
  test.equal(picture(screen:clone(0, 0, 6, 1)), "172345")
  test.equal(getPixel(3, 0), 3)
end)

test.case("parse reads a picture however it was saved", function()
  local legend = { ["~"] = 4 }
  test.equal(picture(Grid.parse("#.~\n2", legend)), "1.4/2..")
  test.equal(picture(Grid.parse("\r\n\t#.~  \r\n\r\n  2\r\n", legend)), "1.4/2..")
end)

test.case("count agrees with the cells, in any rectangle", function()
  local grid = grids.random(700, 5)
  local areas = { { 0, 0, 700, 5 }, { 3, 1, 17, 2 }, { -5, -5, 600, 99 }, { 9, 0, 0, 1 } }
  for _, area in ipairs(areas) do
    local filled, full = 0, 0
    for y = area[2], area[2] + area[4] - 1 do
      for x = area[1], area[1] + area[3] - 1 do
        filled = filled + (grid:get(x, y) > 0 and 1 or 0)
        full = full + (grid:get(x, y) == 255 and 1 or 0)
      end
    end
    test.equal(grid:count(nil, table.unpack(area)), filled)
    test.equal(grid:count(255, table.unpack(area)), full)
  end
  test.equal(Grid.new(4096, 3, 1):count(), 4096 * 3)
  test.equal(grid:count() + grid:count(0), 3500)
end)

test.case("fill and clone clip their rectangles", function()
  local grid = Grid.new(4, 3)
  grid:fill(1, -1, -1, 3, 3)
  grid:fill(2, 3, 1, 1e300, 2 ^ 62)
  grid:fill(3, 0 / 0, 0, 5, 5)
  test.equal(picture(grid), "11../11.2/...2")
  test.equal(picture(grid:clone(1, -1, 4, 3)), "..../1.../1.2.")
  local copy = grid:clone()
  grid:fill(0)
  test.equal(picture(copy), "11../11.2/...2")
end)

test.case("bounds surround the cells above the level", function()
  local grid = Grid.new(200, 9)
  test.equal(grid:bounds(), nil)
  grid:set(70, 2, 1)
  grid:set(199, 5, 9)
  test.equal({ grid:bounds() }, { 70, 2, 130, 4 })
  test.equal({ grid:bounds(1) }, { 199, 5, 1, 1 })
end)

local function tally(pick)
  local counts = {}
  for _ = 1, 1200 do
    local place = table.concat({ pick() }, ",")
    counts[place] = (counts[place] or 0) + 1
  end
  return counts
end

local function assertEven(counts, places)
  for _, place in ipairs(places) do
    test.near(counts[place], 1200 / #places, 60, place)
    counts[place] = nil
  end
  test.equal(counts, {})
end

test.case("randomCell and randomBorder pick evenly", function()
  local grid = Grid.new(130, 3)
  test.equal({ grid:randomCell(), grid:randomCell(2), (grid:randomBorder()) }, {})
  grid:set(63, 0, 2)
  grid:set(128, 2, 2)
  grid:set(129, 2, 1)
  local function twos()
    return grid:randomCell(2)
  end
  local function border()
    return grid:randomBorder()
  end
  assertEven(tally(twos), { "63,0", "128,2" })
  assertEven(tally(border), { "62,0", "64,0", "63,1", "127,2", "128,1", "129,1" })
  test.equal({ grid:randomCell(nil, 129, 0, 5, 5) }, { 129, 2 })
  test.equal({ grid:randomBorder(64, 0, 10, 3) }, { 64, 0 })
end)

test.case("resize and scroll move every cell alike", function()
  for _ = 1, 60 do
    local old = grids.random(math.random(40), math.random(8))
    local dx, dy = math.random(-45, 45), math.random(-9, 9)
    local function moved(x, y)
      return old:get(x - dx, y - dy)
    end
    local resized, scrolled, rolled = old:clone(), old:clone(), old:clone()
    resized:resize(math.random(40), math.random(8), dx, dy)
    grids.each(resized, moved)
    scrolled:scroll(dx, dy)
    grids.each(scrolled, moved)
    rolled:scroll(dx, dy, true)
    grids.each(rolled, function(x, y)
      return old:get((x - dx) % old.width, (y - dy) % old.height)
    end)
  end
  local grid = of("12")
  grid:scroll(1e300, -1e300)
  test.equal(picture(grid), "..")
end)

test.case("a grid can be resized while it is being drawn to", function()
  local grid = Grid.new(2, 1)
  drawTo(grid)
  grid:resize(4, 2)
  rectFill(1, 1, 9, 9, 3)
  test.equal(picture(grid), "..../.333")
end)

local ODD = { 0, 1, -1, 0.5, 3, 7.9, 63, 64, 65, 200, 1e-300, 2 ^ 31, -2 ^ 31, 2 ^ 53, -1e15 }
table.move(grids.NOWHERE, 1, #grids.NOWHERE, #ODD + 1, ODD)

local function odd()
  return ODD[math.random(math.random(2) == 1 and 10 or #ODD)]
end

test.case("odd numbers give a result or an error that names the call", function()
  local grid, other = grids.random(70, 9), grids.random(5, 4)
  local fill = DynamicFill.new(grid, { wrap = true, level = 90 })
  for _ = 1, 400 do
    local wrap = math.random(2) == 1
    for _, call in ipairs({
      { grid.count, grid, nil, odd(), odd(), odd(), odd() },
      { grid.randomBorder, grid, odd(), odd(), odd(), odd() },
      { grid.fill, grid, odd(), odd(), odd(), odd(), odd() },
      { grid.clone, grid, odd(), odd(), odd(), odd() },
      { grid.scroll, grid, odd(), odd(), wrap },
      { grid.copy, grid, other, odd(), odd(), { x = odd(), height = odd(), wrap = wrap } },
      { grid.stamp, grid, other, odd(), odd(), odd(), { scale = odd(), wrap = wrap } },
      { grid.brush, grid, odd(), odd(), odd(), odd(), { softness = odd(), wrap = wrap } },
      { grid.noise, grid, { size = odd(), offsetX = odd(), offsetY = odd(), wrap = wrap } },
      { grid.march, grid, odd(), odd(), odd(), odd(), { level = odd(), wrap = wrap } },
      { grid.contours, grid, odd() },
      { floodFill, odd(), odd(), odd(), wrap },
      { fill.eraseCircle, fill, odd(), odd(), odd(), odd() },
      { fill.grow, fill, odd(), odd(), odd() },
      { fill.group, fill, odd(), odd() },
      { fill.view, fill, odd() },
      { fill.step, fill, odd() },
    }) do
      local succeeded, message = pcall(table.unpack(call, 1, 7))
      assert(succeeded or message:find("%a+:%a+: .*'"), message)
    end
  end
end)
