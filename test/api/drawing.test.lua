local INF, NAN = math.huge, 0 / 0

-- The screen after `paint` has drawn on a clear one, as a string of colours.
local function picture(paint, ...)
  clear()
  paint(...)
  camera()
  local colors = {}
  for i = 0, 128 * 128 - 1 do
    colors[i + 1] = getPixel(i % 128, i // 128)
  end
  return table.concat(colors)
end

local function count(paint, ...)
  clear()
  paint(...)
  return 128 * 128 - screen:count(7)
end

-- The top left corner of the screen, a string a row.
local function corner(width, height)
  local rows = {}
  for y = 1, height do
    rows[y] = ""
    for x = 0, width - 1 do
      rows[y] = rows[y] .. getPixel(x, y - 1)
    end
  end
  return rows
end

local function gridOf(rows)
  local grid = Grid.new(#rows[1], #rows)
  for y, row in ipairs(rows) do
    for x = 1, #row do
      grid:set(x - 1, y - 1, tonumber(row:sub(x, x)))
    end
  end
  return grid
end

local function fails(message, call, ...)
  local arguments = table.pack(...)
  test.errors(function()
    call(table.unpack(arguments, 1, arguments.n))
  end, message)
end

test.case("huge shapes draw the part in sight", function()
  assert(picture(line, 3, 9, 1e10, 9) == picture(rectFill, 3, 9, 125, 1))
  assert(picture(line, 0, 0, 2 ^ 900, 2 ^ 898) == picture(line, 0, 0, 400, 100))
  assert(picture(line, -1e308, -1e308, 1e308, 1e308) == picture(line, 0, 0, 127, 127))
  test.equal(count(line, math.mininteger, 5, math.maxinteger, 5), 128)
  test.equal(count(circFill, 64, 64, 1e9), 128 * 128)
  test.equal(count(circStroke, 64, 64, 1e9), 0)
  test.equal(count(circFill, 64, 1e9 + 99, 1e9), 128 * 28)
  test.equal(count(circFill, 1e30, 0, 1e20) + count(circStroke, 1e30, 0, 1e20), 0)
  test.equal(count(circFill, 1e200, -1e200, 1e300), 128 * 128)
  test.equal(count(rectFill, 28, 0, 2 ^ 63, 2), 200)
  test.equal(count(rectFill, 28, 0, math.maxinteger, 2), 200)
  test.equal(count(rectFill, -2 ^ 62, 0, 2 ^ 63, 2), 256)
  test.equal(count(rectStroke, -1e30, 5, 1e31, 10), 256)
  test.equal(count(polyFill, { -1e300, 28, 1e300, 28, 0, 1e300 }), 128 * 100)
  test.equal(count(sprite, 0, 0, 1, 0, false, false, 1000), 128 * 128)
end)

test.case("a number that is not finite draws nothing", function()
  local function drawBlock(x, y, scale, angle)
    Grid.new(8, 8, 1):draw(x, y, { scale = scale, angle = angle, wrap = true })
  end
  local calls = {
    { setPixel, 5, 5 },
    { line, 5, 5, 20, 9 },
    { rectFill, 5, 5, 9, 9 },
    { rectStroke, 5, 5, 9, 9 },
    { circFill, 5, 5, 9 },
    { circStroke, 5, 5, 9 },
    { sprite, 5, 5, 1 },
    { map, 1, 1 },
    { function(x, y) print(x, y, "a\nb") end, 5, 5 },
    { function(x, y) polyFill({ 0, 0, 30, 0, x, y }) end, 5, 20 },
    { function(x, y) polyStroke({ 0, 0, 30, 0, x, y }) end, 5, 20 },
    { function(...) polyFill({ 0, 0, 30, 0, 5, 20 }, ...) end, 10, 5, 5 },
    { function(...) sprite(5, 5, 1, 0, false, false, ...) end, 2, 30 },
    { drawBlock, 5, 5, 2, 9 },
    { function(x, y) camera(x, y) rectFill(-2 ^ 62, -2 ^ 62, 2 ^ 63, 2 ^ 63) camera() end, 1, 1 },
    { function(...) clip(...) rectFill(0, 0, 128, 128) clip() end, 5, 5, 9, 9 },
  }
  for number, call in ipairs(calls) do
    assert(count(table.unpack(call)) > 0)
    for position = 2, #call do
      for _, bad in ipairs { INF, -INF, NAN } do
        local changed = table.move(call, 1, #call, 1, {})
        changed[position] = bad
        test.equal(count(table.unpack(changed)), 0, number .. ", argument " .. position - 1)
      end
    end
  end
  test.equal(getPixel(NAN, 0), 7)
end)

test.case("colours are floored and wrap", function()
  for x, color in ipairs { 2.9, -1, -0.5, 11, math.maxinteger - 1 } do
    clear(0)
    setPixel(x, 0, color)
    test.equal(getPixel(x, 0), ({ 2, 7, 7, 3, 6 })[x])
  end
end)

test.case("a rectangle with a side under 1 is nothing", function()
  test.equal(count(rectFill, 5.5, 5.5, 0.9, 9), 0)
  test.equal(count(rectStroke, 5, 5, 9, -3), 0)
  test.equal(count(rectFill, 5.5, 5.5, 1.5, 1), 2)
end)

test.case("errors name the call and the argument", function()
  fails("circFill: argument 'radius' is missing", circFill, 1, 2)
  fails("rectFill: argument 'width' must be a number, not a string", rectFill, 1, 2, "3", 4)
  fails("argument 'color' must be a number", setPixel, 1, 2, {})
  fails("argument 'flipH' must be true or false", sprite, 1, 2, 1, 0, 1)
  fails("argument 'to' is missing", colorSwap, 1)
  fails("argument 'grid' must be a Grid", drawTo, {})
  fails("argument 'scale' must be from 1", print, 1, 2, "a", 0, 0)
  fails("argument 'text' must be", print, 1, 2, nil, 3)
  fails("argument 'points' needs two numbers, x and y, for point 2", polyFill, { 1, 2, 3 })
  fails("for point 2", polyStroke, { { 1, 2 }, { 3, "4" } })
  fails("item 2 is not a table", polyFill, { { 1, 2, 3, 4 }, 5 })
  fails("four rows of four", dither, "#.#.")
  fails("four rows of four", dither, "#... .#.. ..#. ...# #")
  fails("four rows of four", dither, "x... .#.. ..#. ...#")
end)

test.case("print used as PICO-8's says where the text goes", function()
  fails("the text comes third", print, "hi", 1, 2, 3)
end)

test.case("print used as Lua's suggests log", function()
  fails("log(", print, "hi")
  fails("log(", print, 5)
  fails("log(", print, "a", "b", "c")
  fails("log(", print)
end)

test.case("text has SCRIPT-8's widths", function()
  local widths = { ".,!", " ()?", "<>/:+-0123456789" }
  for code = 65, 90 do
    widths[3] = widths[3] .. string.char(code, code + 32)
  end
  for width, characters in ipairs(widths) do
    for character in characters:gmatch(".") do
      test.equal(textWidth(character), width + 1, character)
    end
  end
  test.equal(textWidth(""), 0)
  test.equal(textWidth("ab\nabc\r\na", 2), 24)
end)

test.case("numbers and other values print as text", function()
  local shown = { [3.0] = "3", [-0.5] = "-0.5", [math.mininteger] = "-9223372036854775808" }
  shown[true], shown[0], shown[-17] = "true", "0", "-17"
  for value, text in pairs(shown) do
    assert(picture(print, 0, 0, value) == picture(print, 0, 0, text), text)
  end
  test.equal(textWidth(6 / 2), 4)
  test.equal(textWidth(1e15), 16 * 4)
end)

test.case("the font", function()
  clear()
  for code = 32, 127 do
    print(code % 16 * 8 + 1, code // 16 * 8 - 14, string.char(code))
  end
  print(1, 54, "The quick brown fox jumps over\nthe lazy dog, (twice?) 1/2 - 3+4", 1)
  print(1, 70, "SPHINX OF BLACK QUARTZ,\nJUDGE MY VOW! Score: 5678,90", 2)
  print(1, 88, "Game over", 0, 2)
  print(1, 104, "8Bomb", 1, 4)
  test.golden("font")
end)

test.case("every way of listing points gives one polygon", function()
  local flat = { 10, 10, 50, 20, 20, 60 }
  local paired = { { 10, 10 }, { 50, 20 }, { 20, 60 } }
  local named = { { x = 10, y = 10 }, { x = 50, y = 20 }, { x = 20, y = 60 } }
  for _, poly in ipairs { polyFill, polyStroke } do
    local expected = picture(poly, flat, 25, 3)
    for _, points in ipairs { paired, named, { flat }, { paired }, { {}, named } } do
      assert(picture(poly, points, 25, 3) == expected)
    end
  end
end)

test.case("polygons fill like rectangles, turn clockwise and have holes", function()
  local wall = { 10, 10, 30, 10, 30, 20, 10, 20 }
  assert(picture(polyFill, wall) == picture(rectFill, 10, 10, 20, 10))
  assert(picture(polyFill, wall, 90, 10, 20, 2) == picture(rectFill, 10, 20, 10, 20, 2))
  test.equal(count(polyFill, { wall, { 12, 12, 15, 12, 15, 15, 12, 15 } }), 191)
  local squares = {}
  for i = 0, 999 do
    local x, y = i % 40 * 3, i // 40 * 3
    squares[i + 1] = { x, y, x + 2, y, x + 2, y + 2, x, y + 2 }
  end
  test.equal(count(polyFill, squares), 4000)
end)

test.case("the clip ignores the camera and confines clear", function()
  camera(50, 50)
  clip(1, 0, 2, 1)
  clear(3)
  camera()
  test.equal(corner(4, 2), { "7337", "7777" })
  clip()
  test.equal(count(clear, 0), 128 * 128)
end)

test.case("dither draws its share, and more only adds", function()
  for sixteenths = 0, 16 do
    dither(sixteenths / 16)
    rectFill(0, 0, 128, 128, 0)
    test.equal(screen:count(0), sixteenths * 1024)
  end
  dither("##.. .... ...# ....")
  clear(5)
  rectFill(0, 0, 128, 128, 1)
  test.equal(corner(5, 3), { "11551", "55555", "55515" })
  dither()
  test.equal(count(rectFill, 0, 0, 9, 9), 81)
end)

test.case("on a grid, colours are values", function()
  local grid = Grid.new(20, 10, 9)
  colorSwap(1, 4)
  drawTo(grid)
  clear()
  rectFill(12, 0, 100, 1, 200)
  sprite(0, 0, 1)
  test.equal({ grid:count(200), getPixel(1, 0), getPixel(20, 0) }, { 8, 1, 0 })
  test.equal(screen:count(7), 128 * 128)
  drawTo(screen)
  setPixel(0, 0, 9)
  test.equal(getPixel(0, 0), 4)
end)

test.case("each callback starts on the screen, with the screen's camera", function()
  _G.update = function()
    camera(-3, 0)
    drawTo(Grid.new(4, 4))
    camera(-9, 0)
  end
  _G.draw = function()
    setPixel(0, 0, 2)
  end
  test.step()
  test.equal(screen:get(3, 0), 2)
end)

test.case("a camera and a clip belong to what they were set on", function()
  local first, second = Grid.new(200, 20), Grid.new(20, 20)
  clear()
  camera(100, 0)
  clip(0, 0, 2, 1)
  drawTo(first)
  rectFill(150, 5, 3, 3, 1)
  test.equal({ first:bounds() }, { 150, 5, 3, 3 })

  camera(5, 5)
  clip(0, 0, 1, 1)
  drawTo(second)
  rectFill(4, 4, 2, 2, 1)
  test.equal({ second:bounds() }, { 4, 4, 2, 2 })

  drawTo()
  rectFill(101, 0, 9, 9, 0)
  test.equal({ screen:count(0), screen:get(1, 0) }, { 1, 0 })
end)

test.case("sprites and tiles that do not exist are nothing", function()
  for _, number in ipairs { -1, 0, 256, 9999, math.mininteger } do
    test.equal(count(sprite, 5, 5, number), 0)
    test.equal(count(sprite, 5, 5, number, 1, true, true, 2), 0)
  end
  for _, cell in ipairs { { -1, 0 }, { 128, 0 }, { 0, 64 }, { -0.5, 0 }, { NAN, 0 } } do
    setTile(cell[1], cell[2], 1)
    test.equal(getTile(cell[1], cell[2]), nil)
  end
end)

test.case("tiles are read, changed and reset", function()
  test.equal(getTile(0.9, 0.9), { number = 1, type = 9 })
  test.equal(getTile(1, 0), nil)
  test.equal(getTile(2, 0), { number = 2, type = 0 })
  setTile(0, 0, nil)
  setTile(1, 0, 255)
  setTile(2, 0, 256)
  test.equal({ getTile(0, 0), getTile(1, 0).number, getTile(2, 0) }, { nil, 255, nil })
  resetMap()
  test.equal({ getTile(0, 0).number, getTile(1, 0) }, { 1, nil })
end)

test.case("actors are sprites", function()
  local class = { __index = { sprite = 1, y = 30 } }
  local actors = {
    { x = 4.5, y = 9, sprite = 1, brighten = 2, flipH = true },
    { name = "unseen" },
    setmetatable({ x = 20, flipV = true }, class),
  }
  for fade, shades in pairs { [false] = 0, [true] = 3 } do
    local expected = picture(function()
      sprite(4, 9, 1, 2 - shades, true)
      sprite(20, 30, 1, -shades, false, true)
    end)
    assert(picture(drawActors, { actors = actors }, fade) == expected)
  end
  test.equal(count(drawActors, {}), 0)
  fails("state.actors[1].y must be a number", drawActors, { actors = { { sprite = 1, x = 0 } } })
  fails("state.actors[1] must be a table", drawActors, { actors = { 7 } })
end)

test.case("a grid is drawn through its colours, with edges", function()
  local grid = gridOf { "0110", "1120", "1120", "0910" }
  grid:draw()
  test.equal(corner(4, 4), { "7117", "1127", "1127", "7117" })
  colorSwap(5, 6)
  grid:draw(0.9, 0, { colors = { 3, [9] = 4 }, lit = 0, shaded = { [1] = 5 } })
  test.equal(corner(4, 4), { "7007", "0327", "6327", "7467" })
  grid:draw(0, 0, { transparent = 1, colors = 1 })
  test.equal(corner(4, 4), { "1001", "0311", "6311", "1161" })
  grid:draw(-1, 0, { transparent = false, wrap = true })
  test.equal(corner(6, 2), { "110011", "120112" })
end)

test.case("a grid is scaled, flipped and turned about its origin", function()
  local grid = gridOf { "12", "34" }
  grid:draw(0, 0, { scale = 2, flipH = true })
  test.equal(corner(5, 3), { "22117", "22117", "44337" })
  clear()
  grid:draw(1, 1, { angle = 90, originX = 1, originY = 1, flipV = true })
  test.equal(corner(3, 2), { "137", "247" })
  screen:draw(0, 0, { scale = 2 })
  test.equal(corner(5, 3), { "11337", "11337", "22447" })
end)

test.case("a turned grid has no holes", function()
  local slab = Grid.new(40, 25, 1)
  for angle = 0, 359, 17 do
    local colors = picture(slab.draw, slab, 64.3, 64.6, { angle = angle })
    test.near(screen:count(1), 1000, 15)
    assert(not colors:find("171"))
  end
end)

test.case("a piece is drawn at the size of its cells", function()
  local piece = World.new():piece { grid = Grid.new(3, 2, 1), x = 10, y = 20, cell = 4 }
  assert(picture(piece.draw, piece) == picture(rectFill, 10, 20, 12, 8, 1))
end)

test.case("bad options are named", function()
  local grid = Grid.new(2, 2)
  fails("no option 'colours'", grid.draw, grid, 0, 0, { colours = {} })
  fails("keys of 'colors'", grid.draw, grid, 0, 0, { colors = { [256] = 1 } })
  fails("a colour in 'lit'", grid.draw, grid, 0, 0, { lit = { "red" } })
  fails("'scale' must be a number", grid.draw, grid, 0, 0, { scale = "2" })
  fails("'transparent' must be", grid.draw, grid, 0, 0, { transparent = 300 })
end)
