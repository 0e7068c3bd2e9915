-- The places where the VM takes a short cut or differs from stock Lua.
local function keysOf(iterate, ...)
  local keys = {}
  for key in iterate, ... do
    keys[#keys + 1] = key
  end
  return keys
end

-- The VM recognises `next` itself, but not a function around it.
local function slowNext(list, key)
  return next(list, key)
end

test.case("pairs walks tables of any shape as next does", function()
  local keys = { 0, -1, 1, 2, 3, 4, 5, 9, 100, 0.5, "a", "b", ("long"):rep(20), true, {}, print }
  for _ = 1, 300 do
    local mixed = {}
    for _ = 1, math.random(0, 30) do
      mixed[keys[math.random(#keys)]] = math.random(4) > 1 or nil
    end
    test.equal(keysOf(pairs(mixed)), keysOf(slowNext, mixed))
  end
end)

test.case("keys can be cleared during a walk", function()
  local set, seen = {}, 0
  for i = 1, 200 do
    set["key" .. i] = i
  end
  for key, value in pairs(set) do
    set[key], seen = nil, seen + value
    string.rep("garbage", 2000)
  end
  test.equal(seen, 200 * 201 // 2)
  test.equal(next(set), nil)
end)

test.case("a walk ends although new keys take the addresses of collected ones", function()
  local set = {}
  for _ = 1, 30000 do
    set["key" .. math.random(12)] = math.random(2) == 1 or nil
    string.rep("garbage", 3000)
    local count = 0
    for _ in slowNext, set do
      count = count + 1
      assert(count <= 12, "the walk goes round in a circle")
    end
  end
end)

test.case("a constructor's fields can be left out, deleted and set again", function()
  for _ = 1, 50 do
    local model, shaped = {}, { a = 1, b = nil, c = 3, d = 4, e = nil }
    local stores = {
      function(into, value) into.a = value end,
      function(into, value) into.b = value end,
      function(into, value) into.e = value end,
      function(into, value) into.f = value end,
    }
    model.a, model.c, model.d = 1, 3, 4
    for value = 1, 40 do
      local store, kept = stores[math.random(#stores)], math.random(2) == 1 and value or nil
      store(model, kept)
      store(shaped, kept)
      string.rep("garbage", 3000)
      test.equal(shaped, model)
      test.equal({ shaped.a, shaped.b, shaped.e }, { model.a, model.b, model.e })
    end
  end
end)

test.case("ipairs stops at the first nil and follows __index", function()
  test.equal(keysOf(ipairs { 1, 2, nil, 4 }), { 1, 2 })
  test.equal(keysOf(ipairs(setmetatable({ 1, nil, 3 }, { __index = { 0, 2 } }))), { 1, 2, 3 })
end)

test.case("table.insert and table.remove do to a list what they do through a proxy", function()
  local plain, behind = {}, {}
  local proxy = setmetatable({}, {
    __index = behind,
    __newindex = behind,
    __len = function() return #behind end,
  })
  for item = 1, 3000 do
    local at, growing = math.random(#plain + 1), item % 400 < 220
    if (math.random(5) > 1) == growing then
      table.insert(plain, at, item)
      table.insert(proxy, at, item)
    else
      test.equal(table.remove(plain, at), table.remove(proxy, at))
    end
    test.equal(table.concat(plain, " "), table.concat(proxy, " "))
  end
end)

test.case("methods come from the nearest class that has them, at any depth", function()
  local classes = { { name = function() return 1 end } }
  for depth = 2, 8 do
    classes[depth] = setmetatable({}, { __index = classes[depth - 1] })
  end
  for depth = 2, 8 do
    test.equal(classes[8]:name(), depth - 1)
    classes[depth].name = function() return depth end
  end
end)

test.case("math gives the same through the VM's short cuts as through pcall", function()
  local values = { 0, -0.0, 3, -3, 2.5, -2.5, 1e300, math.mininteger, 1 / 0, 0 / 0, "4", 2 ^ 53 }
  local function same(direct, _, through)
    test.equal(math.type(direct), math.type(through))
    test.equal(("%q"):format(direct), ("%q"):format(through))
  end
  for name in ("sin cos exp log atan sqrt abs floor ceil min max"):gmatch("%a+") do
    -- Each function gets call sites of its own, which then meet every other function too.
    local one = load("local f, a = ... return (f(a))")
    local two = load("local f, a, b = ... return (f(a, b))")
    for _, call in ipairs { math[name], math.abs, math.max, math.ceil } do
      for _, a in ipairs(values) do
        same(one(call, a), pcall(call, a))
        for _, b in ipairs(values) do
          if type(a) == type(b) then
            same(two(call, a, b), pcall(call, a, b))
          end
        end
      end
    end
  end
end)

test.case("division and remainder agree with their definition", function()
  local numbers = { 0, 1, 2, 3, 7, 8, 128, 1000, 1 << 31, (1 << 31) - 1, (1 << 32) + 5, 1 << 52 }
  for _, size in ipairs(numbers) do
    for _, step in ipairs(table.move(numbers, 2, #numbers, 1, {})) do
      for _, signs in ipairs { { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } } do
        local a, b = size * signs[1], step * signs[2]
        local rest = a % b
        test.equal(a // b * b + rest, a)
        assert(math.abs(rest) < step and (rest == 0 or (rest < 0) == (b < 0)))
        test.equal((a + 0.0) % b, rest + 0.0)
      end
    end
  end
  test.equal(-0.25 % 128, 127.75)
  test.equal(5.5 % -2, -0.5)
  test.equal(1 / math.fmod(-4.0, 2), -math.huge)
  test.errors(function() return 1 % 0 end, "attempt to perform 'n%0'")
end)

test.case("stores respect __newindex, and a new __index takes effect", function()
  local stored = {}
  local guarded = setmetatable({ 1, nil, 3, x = nil }, { __newindex = stored })
  guarded[2], guarded.x = "item", "field"
  test.equal(stored, { [2] = "item", x = "field" })
  local meta = { unused = nil }
  local object = setmetatable({}, meta)
  test.equal(object.name, nil)
  meta.__index = { name = "inherited" }
  test.equal(object.name, "inherited")
end)

test.case("numbers print as in stock Lua, and NaN has no sign", function()
  test.equal(("%s %s %s %s"):format(3.0, -0.0, 1e15, 0.1), "3.0 -0.0 1e+15 0.1")
  test.equal(tostring(math.mininteger), "-9223372036854775808")
  test.equal(("%s %s %f %d %5d"):format(0 / 0, -(0 / 0), 0 / 0, -12, 12), "nan nan nan -12    12")
  test.equal(string.pack("d", 0 / 0), string.pack("d", -(0 / 0)))
end)

test.case("objects print as distinct numbers, not addresses", function()
  assert(tostring({}):match("^table: 0x%x%x%x%x%x%x%x%x$"))
  assert(tostring({}) ~= tostring({}))
  assert(tostring(clear) ~= tostring(line) and tostring(clear) == tostring(clear))
end)

test.case("nothing reaches files, the clock, bytecode or the collector", function()
  for name in ("io os debug package dofile loadfile collectgarbage"):gmatch("%a+") do
    test.equal(_G[name], nil, name)
  end
  test.equal(rawget(_G, "system"), nil)
  test.equal(rawget(string, "dump"), nil)
  assert(select(2, load("\27Lua", "chunk", "b")):find("binary chunk"))
  test.equal(load("return x", "chunk", "t", { x = 4 })(), 4)
  test.equal(load("return math.pi")(), math.pi)
end)

test.case("math.random covers its range and follows its seed", function()
  local seen = {}
  for _ = 1, 200 do
    seen[math.random(-1, 2)] = true
  end
  test.equal(seen, { [-1] = true, [0] = true, true, true })
  local first, second = math.randomseed()
  local expected = math.random(0)
  math.randomseed(first, second)
  test.equal(math.random(0), expected)
  test.errors(function() math.random(2, 1) end, "interval is empty")
end)

test.case("carts can keep fields of their own on objects", function()
  local grid = Grid.new(3, 2)
  grid.name, grid[1] = "ground", true
  test.equal({ grid.name, grid[1], grid.other, grid.width }, { "ground", true, nil, 3 })
  test.errors(function() grid.width = 9 end, "the 'width' of a Grid cannot be set")
  test.errors(function() grid.get = 9 end, "the 'get' of a Grid cannot be set")
end)

test.case("argument errors name the line, the function and the argument", function()
  local message = test.errors(function() circFill(1, 2, "3") end, "must be a number, not a string")
  assert(message:match("language.test.lua:%d+: circFill: argument 'r"), message)
  test.errors(function() line(1, 2, 3) end, "line: argument 'y2' is missing")
  test.errors(function() screen.get(1, 2) end, "with ':', as in grid:get(...)")
  test.errors(function() Grid:new(8, 8) end, "with '.', as in Grid.new(...)")
  test.errors(function() World:new() end, "with '.', as in World.new(...)")
  test.errors(function() World.new { new = 1 } end, "there is no option 'new'")
  test.errors(function() print("a", "b", "c") end, "argument 'x' must be a number: print(")
  test.errors(function() screen:get(1, screen) end, "'y' must be a number, not a Grid")
end)

test.case("input is a new table each frame, with every button in three forms", function()
  local frames = {}
  _G.update = function(_, input, elapsed)
    frames[#frames + 1] = input
    test.equal(elapsed, 1000 / 60)
  end
  test.hold("a p2.left mouse=3,4", 2)
  test.step()
  local function forms(pad, name)
    return { pad[name], pad[name .. "Pressed"], pad[name .. "Released"] }
  end
  local expected = { { true, true, false }, { true, false, false }, { false, false, true } }
  for frame, input in ipairs(frames) do
    test.equal(forms(input, "a"), expected[frame])
    test.equal(forms(input.p2, "left"), expected[frame])
    test.equal(forms(input, "left"), { false, false, false })
    test.equal({ input.mouseX, input.mouseY }, { 3, 4 })
  end
end)

test.case("math has the names of Lua 5.3", function()
  test.equal({ math.pow(2, 10), math.pow(9, 0.5), math.log10(1000) }, { 1024, 3, 3 })
  test.equal(math.pow(1.1, 7.3), 1.1 ^ 7.3)
  test.equal(math.atan2(1, -2), math.atan(1, -2))
  test.equal({ math.frexp(48) }, { 0.75, 6 })
  test.equal({ math.frexp(math.huge) }, { math.huge, 0 })
  test.equal(math.ldexp(0.75, 6), 48)
  local text = ("%.12f %.12f %.12f"):format(math.sinh(1), math.cosh(1), math.tanh(1))
  test.equal(text, "1.175201193644 1.543080634815 0.761594155956")
end)

test.case("gmatch's iterator can be called again after it has failed", function()
  local iterator = ("a"):rep(400000):gmatch(("a?"):rep(400000))
  test.errors(iterator, "pattern too complex")
  test.errors(iterator, "pattern too complex")
end)

test.case("the bytes FE and FF start no character", function()
  test.equal({ utf8.len("\255" .. ("\128"):rep(7)) }, { nil, 1 })
  test.equal({ utf8.len("\254" .. ("\128"):rep(6), 1, -1, true) }, { nil, 1 })
end)

test.case("an error does not take a string for the globals", function()
  test.errors(load("return ('_ENV').x + 1"), "field 'x'")
end)

test.case("numbers are written as printf writes them, ties and all", function()
  -- A sign flag leaves the conversion to the C library.
  local function check(conversion, value)
    test.equal("+" .. ("%" .. conversion):format(value), ("%+" .. conversion):format(value))
  end
  for _ = 1, 20000 do
    local scale = ({ 2, 10 })[math.random(2)] ^ math.random(-12, 14)
    local values = { math.random(), math.random(0, 999), 1, 1 - 2 ^ -math.random(40, 53) }
    local value = values[math.random(#values)]
    check("." .. math.random(0, 15) .. "f", value * scale)
    check("." .. math.random(0, 15) .. "g", value * scale)
  end
end)

test.case("a yield returns through whatever lies between it and its resume", function()
  local yielding = setmetatable({}, { __index = function(_, key) return coroutine.yield(key) end })
  local resume = coroutine.wrap(function()
    local sum = coroutine.yield(1)
    sum = sum + select(2, pcall(function() return coroutine.yield(2) + coroutine.yield(3) end))
    assert(not pcall(function() error(coroutine.yield(4)) end))
    assert(not pcall(string.gsub, "a", ".", function() coroutine.yield("never") end))
    return coroutine.yield(sum + yielding[5])
  end)
  test.equal({ resume(), resume(10), resume(20), resume(30), resume(0) }, { 1, 2, 3, 4, 5 })
  test.equal({ resume(40), resume("a", "b") }, { 100, "a", "b" })
end)
