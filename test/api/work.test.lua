-- Whatever takes time in proportion to a size that the cart picks must be charged in proportion.
local function workOf(action)
  _G.update = action
  test.step()
  return test.work()
end

local function compiled(source)
  return assert(load(source))
end

-- Each prepares something of about `size` and returns the action to measure.
local ACTIONS = {
  ["joining strings"] = function(size)
    local text = ("a"):rep(size)
    return function() return text .. "b" end
  end,
  ["equal strings"] = function(size)
    local a, b = ("a"):rep(size), ("a"):rep(size)
    return function() return a == b end
  end,
  ["ordering strings"] = function(size)
    local a, b = ("a"):rep(size), ("a"):rep(size)
    return function() return a < b end
  end,
  ["a string as a key"] = function(size)
    local key, set = ("a"):rep(size), { x = 1 }
    return function() return set[key] end
  end,
  ["a string as a number"] = function(size)
    local text = (" "):rep(size) .. "1"
    return function() return text + tonumber(text, 8) end
  end,
  ["plain find"] = function(size)
    local text = ("a"):rep(size)
    return function() return text:find("b", 1, true) end
  end,
  ["a pattern"] = function(size)
    local text = ("a"):rep(size)
    return function() return text:match("^%a*") == nil end
  end,
  ["a pack format"] = function(size)
    local format = (" "):rep(size)
    return function() return string.packsize(format) end
  end,
  ["utf8.offset"] = function(size)
    local text = ("a"):rep(size)
    return function() return utf8.offset(text, size) end
  end,
  ["unpacking"] = function(size)
    return function() table.unpack({}, 1, size) end
  end,
  ["inserting at the front"] = function(size)
    local list = range(size)
    return function() table.insert(list, 1, 0) end
  end,
  ["sorting"] = function(size)
    local list = range(size)
    return function() table.sort(list) end
  end,
  ["next on an emptied table"] = function(size)
    local list = range(size)
    table.move({}, 1, size, 1, list)
    return function() return next(list) end
  end,
  ["pairs on an emptied table"] = function(size)
    local set = {}
    for pass = 1, 2 do
      for i = 1, size do
        set[-i] = pass == 1 or nil
      end
    end
    return function()
      for key in pairs(set) do
        error(key)
      end
    end
  end,
  ["compiling"] = function(size)
    local source = (" "):rep(size)
    return function() load(source) end
  end,
  ["straight code"] = function(size)
    return compiled("local x = 0 " .. ("x = ~x "):rep(size))
  end,
  ["straight code that fails"] = function(size)
    local body = compiled("local x = 0 " .. ("x = ~x "):rep(size) .. "error()")
    return function() pcall(body) end
  end,
  ["straight code in a coroutine"] = function(size)
    local source = "local x = 0 coroutine.yield() " .. ("x = ~x "):rep(size)
    local resume = coroutine.wrap(compiled(source))
    resume()
    return resume
  end,
}

local NAMES = {}
for name in pairs(ACTIONS) do
  NAMES[#NAMES + 1] = name
end
table.sort(NAMES)

for _, name in ipairs(NAMES) do
  test.case(name .. " costs in proportion to its size", function()
    local small, large = workOf(ACTIONS[name](2000)), workOf(ACTIONS[name](50000))
    assert(large - small >= 48000 // 20, ("%d, then %d"):format(small, large))
  end)
end

test.case("code that is skipped costs nothing", function()
  local skipped = ("x = ~x "):rep(20000)
  local idle = workOf(function() end)
  for _, source in ipairs {
    "local x = 0 for _ = 1, 9 do if x == 1 then %s end end",
    "local x = 0 if x == 0 then return end %s",
    "local x = 0 if x == 0 then return tostring(x) end %s",
    "local x = 0 for _ = 1, 0 do %s end",
    "local x = 0 for _ in pairs {} do %s end",
  } do
    assert(workOf(compiled(source:format(skipped))) < idle + 400, source)
  end
end)

-- In each pair the first call takes several times as long as the second, though it writes no more.
test.case("slow ways of doing the same amount cost more", function()
  local wide, target = Grid.new(4096, 512), Grid.new(512, 512)
  local function stamp(degrees)
    return workOf(function() target:stamp(wide, degrees > 0 and 512 or 0, 0, degrees) end)
  end
  assert(stamp(90) > 3 * stamp(0))
  local function sines(angle)
    return workOf(function()
      for _ = 1, 1000 do
        math.sin(angle)
      end
    end)
  end
  assert(sines(1e300) > 2 * sines(1))
end)

test.case("a circle's outline costs in proportion to its length", function()
  local grid = Grid.new(4096, 4096)
  local function outline(radius)
    return workOf(function()
      drawTo(grid)
      circStroke(2048, 2048, radius, 1)
    end)
  end
  assert(outline(2000) < 11 * outline(200))
end)
