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

test.case("a record only improves, and keeps its kind of number", function()
  test.equal(loadRecord("best"), nil)
  local improved = { saveRecord("best", 10), saveRecord("best", 3), saveRecord("best", 10) }
  test.equal(improved, { true, false, false })
  test.equal(math.type(loadRecord("best")), "integer")
  saveRecord("best", 10.5)
  test.equal(loadRecord("best"), 10.5)

  saveRecord("lap", 9, "lowest")
  saveRecord("lap", 12, "lowest")
  saveRecord("lap", -0.1, "lowest")
  test.equal(loadRecord("lap"), -0.1)
  test.equal(loadData(), nil)
end)

test.case("records tell the largest integers apart", function()
  saveRecord("big", math.maxinteger - 1)
  saveRecord("big", math.maxinteger)
  test.equal(loadRecord("big"), math.maxinteger)
end)

test.case("a record from outside counts only if it is better", function()
  saveRecord("best", 10)
  test.hold('record="best",5 record="lap",2.5,lowest')
  test.equal({ loadRecord("best"), loadRecord("lap") }, { 10, 2.5 })
end)

test.case("a mistaken record is an error that changes nothing", function()
  saveRecord("lap", 9, "lowest")
  for _, case in ipairs({
    { "every time or never", "lap", 12 },
    { "argument 'kind'", "lap", 1, "low" },
    { "argument 'value'", "lap", 0 / 0, "lowest" },
    { "argument 'value'", "lap", "1", "lowest" },
    { "argument 'name'", "", 1 },
    { "argument 'name'", ("x"):rep(65), 1 },
  }) do
    local _, message = pcall(saveRecord, table.unpack(case, 2))
    assert(tostring(message):find(case[1], 1, true), message)
  end
  test.equal(loadRecord("lap"), 9)
end)

test.case("a cart keeps 1024 records", function()
  for i = 1, 1024 do
    saveRecord("level " .. i, i)
  end
  assert(select(2, pcall(saveRecord, "one more", 1)):find("too many records"))
  assert(saveRecord("level 1", 2))
end)
