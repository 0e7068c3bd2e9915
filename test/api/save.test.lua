local function roundTrip(value)
  saveData(value)
  return loadData()
end

test.case("there is no save at first, and nil erases one", function()
  test.equal(loadData(), nil)
  test.equal(roundTrip(false), false)
  test.equal(roundTrip(nil), nil)
  test.errors(saveData, "saveData(nil) erases")
end)

test.case("a test can start from a save", { save = { best = 3 } }, function()
  test.equal(loadData(), { best = 3 })
end)

test.case("tables keep keys of every plain type, and holes", function()
  local value = { 1, { {} }, nil, 4, name = "a", ["end"] = 1, ["a b"] = 2, [""] = 3, ["1"] = 4 }
  value[0], value[-1], value[0.5], value[true], value[false], value[math.huge] = 5, 6, 7, 8, 9, 10
  test.equal(roundTrip(value), value)
end)

test.case("numbers come back exactly, and as the same type", function()
  local numbers = { 0, 1.0, -0.0, 0.1, 1 / 3, 1e15, 2 ^ 63, 5e-324, math.huge, -math.huge }
  table.insert(numbers, math.maxinteger)
  table.insert(numbers, math.mininteger)
  for _ = 1, 500 do
    local number = string.unpack("d", string.pack("j", math.random(0)))
    table.insert(numbers, number == number and number or 0)
  end
  for i, number in ipairs(roundTrip(numbers)) do
    test.equal(string.format("%q", number), string.format("%q", numbers[i]))
  end
  local nan = roundTrip(0 / 0)
  assert(nan ~= nan)
end)

test.case("strings keep every byte", function()
  local bytes = string.char(table.unpack(range(256))) .. "\\x41"
  test.equal(roundTrip({ [bytes] = bytes }), { [bytes] = bytes })
end)

test.case("the save is a copy, without metatables", function()
  local shared = setmetatable({ n = 1 }, { __index = error, __pairs = error, __len = error })
  saveData({ shared, shared })
  shared.n = 2
  loadData()[1].n = 3
  test.equal(loadData(), { { n = 1 }, { n = 1 } })
  test.equal(getmetatable(loadData()[1]), nil)
end)

test.case("the order of stores leaves no trace", function()
  local function keysAfterLoading(order)
    local value, keys = {}, {}
    for _, n in ipairs(order) do
      value["key" .. n] = n
    end
    for key in pairs(roundTrip(value)) do
      table.insert(keys, key)
    end
    return keys
  end
  test.equal(keysAfterLoading(range(1, 64)), keysAfterLoading(range(63, 0, -1)))
end)

test.case("an error gives the path to what cannot be saved, and keeps the old save", function()
  local function refused(value, message)
    test.errors(function() saveData(value) end, message)
  end
  saveData("old")
  refused(print, "value is a function")
  refused({ hero = { items = { 1, 2, print } } }, "value.hero.items[3] is a function")
  refused({ ["a b"] = coroutine.create(print) }, 'value["a b"] is a thread')
  refused({ ground = Grid.new(1, 1) }, "value.ground is a Grid")
  refused({ seen = { [{}] = true } }, "value.seen has a key that is a table")
  local loop = { hero = {} }
  loop.hero.pet = { owner = loop.hero }
  refused(loop, "value.hero.pet.owner leads back to value.hero")
  local deep, doubling = {}, {}
  for _ = 1, 1000 do
    deep = { deep }
  end
  for _ = 1, 60 do
    doubling = { doubling, doubling }
  end
  refused(deep, "nested over 100")
  refused(doubling, "64 KiB")
  test.equal(loadData(), "old")
end)

test.case("a save holds 64 KiB", function()
  local fits = ("x"):rep(65536 - #'""')
  test.equal(roundTrip(fits), fits)
  test.errors(function() saveData(fits .. "x") end, "64 KiB")
end)
