test.case("a tile has only the flips that are set, and setTile takes it back", function()
  test.equal(getTile(0, 0), { number = 0, type = 3 })
  test.equal(getTile(1, 0), { number = 0, type = 3, flipH = true, flipD = true })
  setTile(199, 69, getTile(1, 0), "secret")
  test.equal(getTile(199, 69, 2), getTile(1, 0))
  test.equal(getTile(199, 69), nil)
  setTile(200, 0, 0)
  test.equal(getTile(200, 0), nil)
end)

test.case("setTile empties the cell for a number past the last sprite", function()
  local staying = { [255] = true, [299] = true, [300] = true, [301] = false, [-1] = false }
  for number, stays in pairs(staying) do
    setTile(0, 0, number)
    test.equal(getTile(0, 0) ~= nil, stays)
  end
end)

test.case("map draws the visible layers, or the one that is asked for", function()
  clear()
  map()
  test.equal({ getPixel(1, 0), getPixel(15, 1), getPixel(16, 0), getPixel(24, 0) }, { 2, 2, 5, 7 })
  clear()
  map(0, 0, "secret")
  test.equal({ getPixel(1, 0), getPixel(24, 0) }, { 7, 1 })
  test.equal(pcall(map, 0, 0, "sekret"), false)
  test.equal(pcall(map, 0, 0, 9), false)
end)

test.case("loadMap changes the map and forgets what was set", function()
  setTile(0, 0, nil)
  loadMap("cave")
  test.equal({ getTile(0, 0).number, #mapObjects(), mapSize() }, { 3, 0, 128, 64 })
  loadMap()
  test.equal({ getTile(0, 0).number, mapSize() }, { 0, 200, 70 })
  local door = { name = "", class = "door", x = 8, y = 0, width = 0, height = 0, properties = {} }
  test.equal(mapObjects(), { door })
end)

test.case("Grid.map has the types of the tiles as they are now", function()
  setTile(0, 0, nil)
  setTile(70, 40, 300)
  local types = Grid.map()
  test.equal({ types.width, types:get(0, 0), types:get(1, 0), types:get(70, 40) }, { 200, 0, 3, 9 })
  test.equal(Grid.map("secret"):get(3, 0), 3)
end)

test.case("a block is flipped, scaled and turned as one picture", function()
  for _, case in ipairs({
    { {}, 0, 0, 15, 15 },
    { { flipH = true }, 15, 0, 0, 15 },
    { { flipV = true, scale = 2 }, 0, 31, 31, 0 },
    { { angle = 90 }, 15, 0, 0, 15 },
  }) do
    local options, x, y, farX, farY = table.unpack(case)
    options.columns, options.rows = 2, 2
    clear()
    sprite(0, 0, 0, options)
    test.equal({ getPixel(x, y), getPixel(farX, farY) }, { 1, 4 })
  end
end)

test.case("Grid.sprite is 0 where it is transparent or off the sheet", function()
  local block = Grid.sprite(0, 3, 2)
  test.equal({ block.width, block:get(0, 0), block:get(2, 0), block:get(15, 15) }, { 24, 9, 0, 12 })
  test.equal(Grid.sprite(1, 3):get(23, 7), 0)
end)
