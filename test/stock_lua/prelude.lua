-- What every generated program starts with. It hides only what may rightly differ between two Luas:
-- addresses, the sign of NaN and the order of `pairs`.
local helpers = {}

local function show(value, depth)
  if value ~= value then
    return "nan"
  elseif math.type(value) == "float" then
    return ("%a"):format(value)
  elseif type(value) == "string" then
    return ("%q"):format((value:gsub("0x%x%x%x%x%x%x%x%x+%f[^.%w]", "ADDRESS")))
  elseif type(value) ~= "table" or depth == 0 then
    return type(value) == "boolean" and tostring(value) or math.tointeger(value) or type(value)
  end

  local entries = {}
  for key, item in next, value do
    entries[#entries + 1] = show(key, 0) .. "=" .. show(item, depth - 1)
  end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

function helpers.say(...)
  local texts = table.pack(...)
  for i = 1, texts.n do
    texts[i] = show(texts[i], 2)
  end
  log((table.concat(texts, " "):gsub("[^ -~]", string.byte)))
  return ...
end

function helpers.real(number)
  return number == number and number or 0.5
end

-- Yields wherever that is allowed: in operands, metamethods, iterators and protected calls.
function helpers.pause(...)
  if coroutine.isyieldable() then
    return coroutine.yield(...)
  end
  return ...
end

-- Resumes with whatever was yielded, until the function ends.
function helpers.finish(body, ...)
  local thread = coroutine.create(body)
  local function continue(succeeded, ...)
    if coroutine.status(thread) == "dead" then
      return helpers.say(succeeded, ...)
    end
    return continue(coroutine.resume(thread, ...))
  end
  return continue(coroutine.resume(thread, ...))
end

function helpers.closer(name)
  local function close(_, problem)
    helpers.say(helpers.pause(name), problem)
  end
  return setmetatable({}, { __close = close })
end

-- A number in a table, with every metamethod.
local Box = {}

function helpers.box(number)
  return setmetatable({ number = number }, Box)
end

local function opened(value)
  return helpers.pause(getmetatable(value) == Box and value.number or value)
end

local OPERATORS = "add+ sub- mul* idiv// mod% band& shl<< concat.. eq== lt< le<="
for name, symbol in OPERATORS:gmatch("(%a+)(%S+)") do
  local operate = load("local a, b = ... return a " .. symbol .. " b")
  Box["__" .. name] = function(a, b) return operate(opened(a), opened(b)) end
end
Box.__unm = function(a) return -opened(a) end
Box.__len = opened
Box.__call = function(a, ...) return opened(a), ... end
Box.__index = function(a, key) return opened(a) + #tostring(key) end
Box.__newindex = function(a, _, value) a.number = helpers.pause(value) end

-- A chain of classes, of which the last is the most derived.
function helpers.classes(count)
  local list = { { get = function(self, extra) return (self.x or 0) + extra end, y = 7 } }
  for depth = 1, count do
    list[depth] = list[depth] or setmetatable({}, list[depth - 1])
    list[depth].__index = list[depth]
  end
  return list
end

return function(name, source)
  log("-- " .. name)
  local globals = setmetatable({}, { __index = _G })
  for key, helper in pairs(helpers) do
    globals[key] = helper
  end
  helpers.finish(assert(load(source, "=program", "t", globals)))
end
