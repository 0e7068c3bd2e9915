local grids = test.load("helpers/grids.lua")
local picture, of = grids.picture, grids.of

local MODES = {
  replace = function(_, new)
    return new
  end,
  add = function(old, new)
    return math.min(old + new, 255)
  end,
  subtract = function(old, new)
    return math.max(old - new, 0)
  end,
  max = math.max,
  min = math.min,
  under = function(old, new)
    return old == 0 and new or old
  end,
  mask = function(old, new)
    return new == 0 and 0 or old
  end,
}

local function maybe(value)
  return math.random(2) == 1 and value or nil
end

local function slowCopy(grid, source, left, top, options)
  local changed = 0
  for y = math.max(options.y, 0), math.min(options.y + options.height, source.height) - 1 do
    for x = math.max(options.x, 0), math.min(options.x + options.width, source.width) - 1 do
      local toX, toY = left + x - options.x, top + y - options.y
      toX = options.wrap and toX % grid.width or toX
      local old, new = grid:get(toX, toY), source:get(x, y)
      if new ~= options.transparent then
        grid:set(toX, toY, MODES[options.mode](old, options.value or new))
        changed = changed + (grid:get(toX, toY) ~= old and 1 or 0)
      end
    end
  end
  return changed
end

for mode in pairs(MODES) do
  test.case("copy in mode " .. mode .. " agrees with a loop, overlapping too", function()
    for _ = 1, 40 do
      local grid = grids.random(math.random(50), math.random(6))
      local source = maybe(grid) or grids.random(math.random(50), math.random(6))
      local x, y = math.random(-20, 40), math.random(-2, 2)
      local options = { mode = mode, x = math.random(-3, 9), y = math.random(-1, 2), height = 5 }
      options.width = math.random(0, 50)
      options.transparent, options.value, options.wrap = maybe(0), maybe(77), maybe(true)
      local expected = grid:clone()
      local changed = slowCopy(expected, source:clone(), x, y, options)
      test.equal(grid:copy(source, x, y, options), changed)
      grids.same(grid, expected)
    end
  end)
end

test.case("stamp turns clockwise about the source's corner", function()
  local source = of("123/4.6")
  for degrees, expected in pairs({
    [0] = "....../....../....../...123/...4.6/......",
    [90] = "....../....../....../.41.../..2.../.63...",
    [-180] = "....../6.4.../321.../....../....../......",
  }) do
    local grid = Grid.new(6, 6)
    test.equal(grid:stamp(source, 3, 3, degrees), 5)
    test.equal(picture(grid), expected)
  end
  local grid = Grid.new(5, 2, 9)
  grid:stamp(of("1.2"), -7, 0, 0, { wrap = true })
  grid:stamp(of("3"), 1, 0, 0, { scale = 2, mode = "subtract" })
  test.equal(picture(grid), "26619/96699")
end)

test.case("a stamp at any angle has no holes and keeps its mass", function()
  for degrees = 0, 360, 17 do
    local grid = Grid.new(80, 80)
    test.near(grid:stamp(Grid.new(30, 10, 1), 40.3, 40.6, degrees), 300, 12)
    grid:flood(0, 0, 2)
    test.equal(grid:count(0), 0)
  end
end)

test.case("a smooth stamp interpolates", function()
  local grid = Grid.new(4, 1)
  grid:stamp(of("88"), 0.5, 0, 0, { smooth = true })
  test.equal(picture(grid), "484.")
end)

test.case("the brush fades from its centre to its radius", function()
  local grid = Grid.new(41, 41)
  grid:brush(20, 20, 16, 200)
  test.equal({ grid:get(20, 20), grid:get(28, 20), grid:get(20, 36) }, { 200, 100, 0 })
  grids.each(grid, function(x, y)
    return grid:get(40 - y, x)
  end)
  grid:brush(20, 20, 16, 200)
  test.equal(grid:get(20, 20), 255)
  grid:brush(20, 20, 17, -1000, { softness = 0 })
  test.equal(grid:count(), 0)
end)

test.case("a brush across the seam is the same as one in the middle", function()
  for _, radius in ipairs({ 9, 50 }) do
    local middle, seam = Grid.new(40, 20, 200), Grid.new(40, 20, 200)
    middle:brush(20.25, 8, radius, -150, { wrap = true })
    seam:brush(-81 + 0.25, 8, radius, -150, { wrap = true })
    seam:scroll(21, 0, true)
    grids.same(seam, middle)
  end
end)

test.case("what is nowhere changes nothing", function()
  local grid, source = Grid.new(8, 8), Grid.new(4, 4, 1)
  for _, far in ipairs(grids.NOWHERE) do
    for _, place in ipairs({ { far, 0 }, { 0, far } }) do
      grid:copy(source, place[1], place[2])
      grid:stamp(source, place[1], place[2], 30)
      grid:brush(place[1], place[2], 3, 255)
    end
  end
  grid:copy(source, 0 / 0, 0, { wrap = true })
  grid:brush(4, 4, -1, 255)
  test.equal(grid:count(), 0)
  test.equal(grid:brush(4, 4, 1e300, 255), 64)
  test.equal(grid:get(0, 0), 255)
end)

test.case("noise can be made in parts without seams", function()
  local whole, parts = Grid.new(150, 40), Grid.new(150, 40)
  whole:noise({ seed = 5, size = 11, octaves = 3, offsetX = -70, offsetY = 1000 })
  parts:noise({ seed = 5, size = 11, octaves = 3, offsetX = -70, offsetY = 990 })
  parts:scroll(0, -10)
  for _, x in ipairs({ 0, 77 }) do
    parts:noise({ seed = 5, size = 11, octaves = 3, offsetX = -70, offsetY = 1000, x = x, y = 30 })
  end
  grids.same(parts, whole)
  assert(parts:noise({ seed = 6, size = 11, octaves = 3, offsetX = -70, offsetY = 1000 }) > 5000)
end)

test.case("noise is smooth, across the seam too", function()
  local grid = Grid.new(100, 30)
  grid:noise({ size = 16, wrap = true })
  for y = 0, 28 do
    for x = 0, 99 do
      test.near(grid:get((x + 1) % 100, y), grid:get(x, y), 25)
      test.near(grid:get(x, y + 1), grid:get(x, y), 25)
    end
  end
end)

test.case("static gives each value from low to high equally often", function()
  local grid = Grid.new(100, 90)
  grid:noise({ size = 1, low = 4, high = 6 })
  for value = 4, 6 do
    test.near(grid:count(value), 3000, 150)
  end
  test.equal(grid:count(4) + grid:count(5) + grid:count(6), 9000)
end)

test.case("remap replaces each value once", function()
  local grid = of("0123/0123")
  test.equal(grid:remap({ [0] = 1, 2, 0 }, 0, 1, 9, 9), 3)
  test.equal(picture(grid), ".123/12.3")
end)

test.case("bad options are named", function()
  local grid = Grid.new(2, 2)
  grids.refuse({
    ['"replace", "add"'] = { grid.copy, grid, grid, 0, 0, { mode = "plus" } },
    ["no option 'soft'"] = { grid.brush, grid, 0, 0, 1, 1, { soft = 1 } },
    ["another grid"] = { grid.stamp, grid, grid, 0, 0 },
    ["'low'"] = { grid.noise, grid, { low = 9, high = 1 } },
    ["from 0 to 255"] = { grid.remap, grid, { 256 } },
  })
end)

test.case("dig takes what circFill would draw, but for what is kept, and counts it", function()
  for _ = 1, 150 do
    local grid = Grid.new(math.random(150), math.random(30))
    grid:noise({ seed = math.random(1000), size = math.random(40), high = 5 })
    local x, y = math.random() * 200 - 25, math.random() * 50 - 10
    local radius, wrap = math.random() ^ 3 * 90, maybe(true)
    local keep = ({ 2, { 1, 3 }, {} })[math.random(4)]
    local kept = type(keep) == "table" and { [keep[1] or 0] = true, [keep[2] or 0] = true }
      or { [keep or 0] = true }

    local disc, before, expected = Grid.new(grid.width, grid.height), grid:clone(), {}
    local laps = wrap and 300 // grid.width or 0
    drawTo(disc)
    for lap = -laps, laps do
      circFill(math.floor(x) + lap * grid.width, y, radius, 1)
    end

    local taken = grid:dig(x, y, radius, { keep = keep, wrap = wrap })
    grids.each(grid, function(column, row)
      local value = before:get(column, row)
      if value == 0 or kept[value] or disc:get(column, row) == 0 then
        return value
      end
      expected[value] = (expected[value] or 0) + 1
      return 0
    end)
    test.equal(taken, expected)
  end
end)

test.case("dig takes nothing from nowhere, and refuses what is not a value", function()
  local grid = Grid.new(9, 9, 1)
  for _, far in ipairs(grids.NOWHERE) do
    test.equal({ grid:dig(far, 4, 3), grid:dig(4, far, 3, { wrap = true }) }, { {}, {} })
  end
  test.equal(grid:dig(4, 4, -2), {})
  grids.refuse({ ["'keep' must be a value"] = { grid.dig, grid, 1, 1, 1, { keep = { 256 } } } })
  test.equal(grid:dig(4, 4, 1e9), { 81 })
end)
