local grids = test.load("helpers/grids.lua")
local picture, of = grids.picture, grids.of

-- Steps until the search ends. Returns the pieces, and how many cells were visited.
local function settle(fill, budget)
  local pieces, before = {}, fill.visited
  while fill:busy() do
    for _, piece in ipairs(fill:step(budget or 100)) do
      pieces[#pieces + 1] = piece
    end
  end
  return pieces, fill.visited - before
end

local function describe(pieces)
  local lines = {}
  for i, piece in ipairs(pieces) do
    lines[i] = ("%d at %d,%d: %s"):format(piece.count, piece.x, piece.y, picture(piece.grid))
  end
  return lines
end

-- A square organism, with 50 cells on its left that hang from it by the cell at 10, 2.
local function organismWithBud(size)
  local grid = Grid.new(size, size, 1)
  grid:fill(0, 0, 0, 11, size)
  grid:fill(1, 0, 0, 10, 5)
  grid:set(10, 2, 1)
  return DynamicFill.new(grid), grid
end

test.case("erase and grow say whether they did anything", function()
  local grid = of("12../....")
  local fill = DynamicFill.new(grid)
  assert(not fill:busy())
  assert(fill:grow(2, 0) and fill:grow(2.5, 1.5, 7))
  assert(not (fill:grow(0, 0) or fill:grow(-1, 0) or fill:busy()))
  assert(fill:erase(0, 0) and not fill:erase(0, 0) and not fill:erase(0 / 0, 0))
  assert(not fill:grow(0, 1), "a corner does not touch")
  test.equal(picture(grid), ".21./..7.")
  test.errors(function()
    fill:grow(0, 0, 0)
  end, "'value'")
  test.errors(function()
    fill:step(-1)
  end, "'budget'")
end)

test.case("a piece leaves the grid, cropped and with its values", function()
  local grid = of("......../.23.1111/.4111111")
  local fill = DynamicFill.new(grid)
  fill:erase(3, 2)
  test.equal(describe(settle(fill)), { "4 at 1,1: 23/41" })
  test.equal(picture(grid), "......../....1111/....1111")
end)

test.case("pieces that start apart detach, smallest first", function()
  local fill = DynamicFill.new(of("111.1.111111.11"))
  test.equal(describe(fill:step(math.huge)), { "1 at 4,0: 1", "2 at 13,0: 11", "3 at 0,0: 111" })
  assert(not fill:busy())
end)

test.case("no split is lost when the piece between two cuts leaves", function()
  local grid = Grid.new(50, 1, 1)
  local fill = DynamicFill.new(grid)
  fill:erase(19, 0)
  fill:erase(21, 0)
  local pieces = settle(fill, 1)
  test.equal({ #pieces, pieces[1].count, pieces[2].count, grid:count() }, { 2, 1, 19, 28 })
end)

test.case("a step visits no more than its budget", function()
  local fill = organismWithBud(64)
  fill:erase(10, 2)
  test.equal({ #fill:step(0), fill.visited, fill:busy() }, { 0, 0, true })
  test.equal({ #fill:step(7.9), fill.visited }, { 0, 7 })
end)

test.case("a nibble at the edge of a huge organism costs under 200 cells", function()
  local fill = DynamicFill.new(Grid.new(1024, 1024, 1))
  for radius = 0, 20 do
    assert(fill:eraseCircle(radius * 45, 0, radius) > 0)
    local pieces, visited = settle(fill)
    assert(#pieces == 0 and visited < 200)
  end
end)

test.case("cutting off 50 cells costs under 1,000, whatever the size of the rest", function()
  local costs = {}
  for i, size in ipairs({ 64, 1024 }) do
    local fill = organismWithBud(size)
    fill:erase(10, 2)
    local pieces, visited = settle(fill)
    test.equal({ #pieces, pieces[1].count }, { 1, 50 })
    assert(visited < 1000)
    costs[i] = visited
  end
  test.equal(costs[2], costs[1])
end)

test.case("the rim of a round eraser does not starve a small piece", function()
  local fill = DynamicFill.new(Grid.new(1024, 1024, 1))
  fill:eraseCircle(20, 20, 21)
  local pieces, visited = settle(fill)
  test.equal(#pieces, 1)
  assert(pieces[1].count > 40 and visited < 2 * pieces[1].count + 10)
end)

local HELD_ERASERS = {
  ["a round eraser"] = function(fill, frame)
    fill:eraseCircle(300 + 9 * frame, 500, 25)
  end,
  ["a spray"] = function(fill)
    for _ = 1, 1000 do
      fill:erase(math.random(500, 700), math.random(500, 700))
    end
  end,
  ["a slice through the whole organism"] = function(fill, frame)
    for y = 0, 1023 do
      fill:erase(500 + frame, y)
    end
  end,
  ["an eraser right beside the cut"] = function(fill, frame)
    fill:eraseCircle(14, 2 + frame, 3)
  end,
}

for name, erase in pairs(HELD_ERASERS) do
  test.case("a piece detaches within two frames despite " .. name, function()
    local fill = organismWithBud(1024)
    erase(fill, -1)
    fill:step(500)
    fill:erase(10, 2)
    local detached = false
    for frame = 1, 2 do
      erase(fill, frame)
      for _, piece in ipairs(fill:step(500)) do
        detached = detached or piece.count == 50
      end
    end
    assert(detached)
  end)
end

test.case("growing across a cut joins it again", function()
  local fill, grid = organismWithBud(64)
  fill:erase(10, 2)
  fill:step(30)
  assert(fill:grow(10, 3))
  test.equal({ #settle(fill), (grid:label()) }, { 0, 1 })
end)

test.case("resizing and scrolling lose none of the search", function()
  local still = organismWithBud(64)
  still:erase(10, 2)
  local _, cost = settle(still)
  local fill, grid = organismWithBud(64)
  fill:erase(10, 2)
  local pieces, frames = {}, 0
  while #pieces == 0 do
    frames = frames + 1
    grid:resize(grid.width + 9, grid.height + 1, 9, 0)
    grid:scroll(0, 1)
    pieces = fill:step(10)
  end
  test.equal({ pieces[1].x, pieces[1].y, pieces[1].count }, { 9 * frames, frames, 50 })
  test.equal(fill.visited, cost)
end)

test.case("drawing calls are edits like any other", function()
  local grid = Grid.new(40, 10, 1)
  local fill = DynamicFill.new(grid)
  grid:set(0, 0, 2)
  assert(not fill:busy(), "a new value cuts nothing")
  drawTo(grid)
  line(5, 0, 5, 9, 0)
  test.equal(settle(fill)[1].count, 50)
end)

test.case("eraseCircle stops at its limit, and wraps", function()
  local grid = Grid.new(7, 5, 1)
  local fill = DynamicFill.new(grid, { wrap = true })
  test.equal(fill:eraseCircle(-14, 2, 2), 13)
  test.equal(picture(grid), ".111111/..1111./...11../..1111./.111111")
  test.equal(fill:eraseCircle(3, 3, -1) + fill:eraseCircle(3, 3, 0 / 0), 0)
  test.equal(fill:eraseCircle(3, 3, 1e300, grid:count() - 1), 21)
  test.equal(grid:count(), 1)
end)

test.case("whatever holds an anchor stays, however small", function()
  local grid = of("11111.9/1...1.1/1...1../....1.1")
  local fill = DynamicFill.new(grid, { anchor = { "bottom", 9 } })
  assert(not fill:busy())
  fill:erase(4, 2)
  test.equal(describe(settle(fill)), { "8 at 0,0: 11111/1...1/1...." })
  grid:set(6, 0, 1)
  test.equal(describe(settle(fill)), { "2 at 6,0: 1/1" })
  test.errors(function()
    DynamicFill.new(grid, { anchor = "floor" })
  end, '"top", "bottom", "left" or "right"')
end)

test.case("a piece across the seam comes out whole", function()
  local grid = of("34...12/4....../1111111")
  local fill = DynamicFill.new(grid, { anchor = "bottom", wrap = true })
  assert(not fill:busy())
  fill:erase(7, 1)
  test.equal(describe(settle(fill)), { "4 at 5,0: 1234" })
end)

test.case("with a level, ground falls exactly when its outline is cut off", function()
  local rules = { level = 127.5, diagonal = true, anchor = "bottom" }
  local ground = Grid.new(60, 40)
  ground:brush(30, 10, 12, 255, { softness = 5 })
  ground:fill(255, 28, 10, 5, 30)
  local fill, pieces, outlines = DynamicFill.new(ground, rules), {}, {}
  while #pieces == 0 do
    ground:brush(33, 28, 9, -9)
    outlines = ground:contours(rules.level)
    pieces = settle(fill)
    test.equal(#pieces, #outlines - 1)
  end
  local outline = pieces[1].grid:contours(rules.level)[1]
  test.equal(#outline, #outlines[1])
  for i, number in ipairs(outline) do
    test.near(number + (i % 2 == 1 and pieces[1].x or pieces[1].y), outlines[1][i])
  end
  test.equal(ground:contours(rules.level), { outlines[2] })
end)

test.case("the view shows each group and the frontier", function()
  local grid = Grid.new(13, 1, 1)
  local fill = DynamicFill.new(grid)
  fill:erase(6, 0)
  fill:step(4)
  local left, right = fill:group(5, 0), fill:group(7, 0)
  assert(left > 0 and right > 0 and left ~= right and fill.groups == 2)
  test.equal({ fill:group(4, 0) }, { left, false })
  test.equal({ fill:group(3, 0) }, { left, true })
  test.equal({ fill:group(2, 0) }, { 0, false })
  test.equal(picture(fill:view(1)), "...122.221...")
  assert(fill:view():get(5, 0) ~= fill:view():get(7, 0))
  grid:resize(14, 2, 1, 1)
  test.equal(picture(fill:view(1)), "............../....122.221...")
  test.equal(fill:group(4, 1), left)
  settle(fill)
  test.equal({ fill:view():count(), fill.groups }, { 0, 0 })
end)

test.case("no piece is lost when memory runs out in a step", function()
  local grid = Grid.new(2048, 2048)
  grid:set(5, 5, 1)
  grid:fill(1, 0, 2000, 2048, 1)
  grid:fill(1, 0, 0, 1, 2000)
  local fill = DynamicFill.new(grid, { anchor = "bottom" })
  local ballast = {}
  repeat
    local made, block = pcall(Grid.new, 1024, 1024)
    ballast[#ballast + 1] = block
  until not made
  ballast[1] = false
  test.errors(function()
    fill:step(math.huge)
  end, "memory")
  for i = 2, #ballast do
    ballast[i] = false
  end
  local pieces = settle(fill, math.huge)
  test.equal({ #pieces, pieces[1].count, pieces[2].count, grid:count() }, { 2, 1, 4048, 0 })
end)
