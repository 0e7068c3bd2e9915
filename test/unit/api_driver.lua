-- Runs the API's examples with something wrong: see api_driver.h. Every function is wrapped, so that
-- its calls can be noted, altered or starved of memory.
local entries, fieldsOf, methodsOf, typeName, starve, libraryDriver = ...

local function nested(depth)
  return depth == 0 and 1 or { nested(depth - 1) }
end

local function removedBody()
  local world = World.new()
  local body = world:circle { x = 1, y = 1, radius = 2 }
  world:remove(body)
  return body
end

local function foreignBody()
  return World.new():circle { x = 1, y = 1, radius = 2 }
end

local function endless()
  local function huge()
    return 1 << 62
  end
  return setmetatable({}, { __len = huge, __index = function() return 1 end })
end

local function circular()
  local list = {}
  list[1], list[2] = list, list
  return list
end

local NOTHING, NEVER_VALID = {}, coroutine.create(type)
local ODD_VALUES = {
  NOTHING, NEVER_VALID, true, false, 0, -1, 0.5, -0.5, 1e-300, 255, 256, 700, -40000, 1 << 31,
  -(1 << 31) - 1, 1e10, math.maxinteger, math.mininteger, 1e300, -1e300, math.huge, -math.huge,
  0 / 0, "", "12", "\0\255\n%s", ("long "):rep(900), {}, { 0 / 0, 1e300, -1e300, 5, 1 << 31, 0 },
  { { 0 / 0, 1 }, { 1e300, -1e300 }, {} }, nested(300), endless(), circular(), screen,
  Grid.new(1, 1, 1), Grid.new(300, 2, 255), removedBody(), foreignBody(), error,
}

local function odd(index)
  local value = ODD_VALUES[index]
  if value ~= NOTHING then
    return value
  end
end

-- Wrapping

local intercept -- takes over each call: (entry, arguments) -> results
local objects = {} -- every object that a call has been given or has returned

local function noteObjects(values)
  for i = 1, values.n do
    if typeName(values[i]) and not objects[values[i]] and #objects < 12 then
      objects[#objects + 1], objects[values[i]] = values[i], true
    end
  end
  return values
end

local function call(entry, arguments)
  noteObjects(arguments)
  return noteObjects(table.pack(entry.original(table.unpack(arguments, 1, arguments.n))))
end

local function compileExample(entry)
  local frame = "local state = initialState or {} "
    .. "for _, name in ipairs { 'init', 'update', 'draw' } do "
    .. "(_ENV[name] or type)(state, { mouseX = 9, mouseY = 9, aPressed = true, p2 = {} }, 16) end"
  local source = "local _ENV = setmetatable({}, { __index = _G }) " .. entry.source .. "\n" .. frame
  return assert(load(source, "=" .. entry.name))
end

for _, entry in ipairs(entries) do
  local owner, separator, key = entry.name:match("^(%w+)([.:])(%w+)$")
  local home = separator == ":" and methodsOf(owner) or owner and _G[owner] or _G
  entry.original, entry.selfType = home[key or entry.name], separator == ":" and owner
  entry.example = compileExample(entry)
  home[key or entry.name] = function(...)
    local results = intercept(entry, table.pack(...))
    return table.unpack(results, 1, results.n)
  end
end

-- Learning. A site is a place where a call can be altered: an argument, or a field of one.

local function parameterTypes(entry, form)
  local types = { entry.selfType or nil }
  local parameters = form:match("^%b()"):sub(2, -2):gsub("%b()", ""):gsub("%b{}", "")
  for parameter in parameters:gmatch("[^,]+") do
    types[#types + 1] = parameter:match(":%s*(.*)") or "any"
  end
  return types
end

local function findSites(entry)
  local sites, known = {}, {}
  local function add(position, key)
    local name = position .. ":" .. tostring(key)
    if not known[name] then
      sites[#sites + 1], known[name] = { position = position, key = key }, true
    end
  end
  for form in entry.signature:gmatch("[^\n]+") do
    for position, typeText in ipairs(parameterTypes(entry, form)) do
      add(position)
      entry.takesAnything = entry.takesAnything or typeText:find("any")
      local shape = typeText:match("^%w+")
      local isOptions = fieldsOf[shape] and not pcall(methodsOf, shape)
      for _, field in ipairs(isOptions and fieldsOf[shape] or {}) do
        add(position, field)
      end
    end
  end
  for position = 1, entry.usual.n do
    if type(entry.usual[position]) == "table" then
      add(position, next(entry.usual[position]) or 1)
    end
  end
  return sites
end

for _, entry in ipairs(entries) do
  intercept = function(called, arguments)
    if called == entry and (not entry.usual or arguments.n > entry.usual.n) then
      entry.usual = arguments
    end
    return call(called, arguments)
  end
  entry.example()
  assert(entry.usual, "the example of " .. entry.name .. " never calls it")
  entry.sites = findSites(entry)
  intercept = call
  drawTo()
end
objects = {}

local function altered(arguments, site, value)
  local copy = table.pack(table.unpack(arguments, 1, math.max(arguments.n, site.position)))
  if site.key == nil then
    copy[site.position] = value
    return copy
  end
  local fields = {}
  for key, field in pairs(type(copy[site.position]) == "table" and copy[site.position] or {}) do
    fields[key] = field
  end
  copy[site.position], fields[site.key] = fields, value
  return copy
end

local SELF = { position = 1 }

-- Whatever was done to the objects, all of their fields and methods must still be safe to use.
local function useObjects()
  intercept = call
  for _, object in ipairs { table.unpack(objects) } do
    for _, field in ipairs(fieldsOf[typeName(object)]) do
      local readable, value = pcall(function() return object[field] end)
      -- A name that this kind of object lacks is the cart's own, and takes anything.
      local function isOwn() return pcall(function() object[field] = "own" end) end
      assert(not readable or value == value or isOwn(), field .. " became NaN")
    end
    for _, entry in ipairs(entries) do
      if entry.selfType == typeName(object) then
        pcall(call, entry, altered(entry.usual, SELF, object))
      end
    end
  end
end

local driver = {}

-- Case `text` of function `number`: one odd value at one site. False when there are no more.
function driver.alterArgument(number, text)
  local entry, case = entries[number], tonumber(text)
  local site, value = entry.sites[case // #ODD_VALUES + 1], odd(case % #ODD_VALUES + 1)
  if not site then
    return false
  end
  intercept = function(called, arguments)
    if called ~= entry then
      return call(called, arguments)
    end
    local succeeded, results = pcall(call, entry, altered(arguments, site, value))
    if value == NEVER_VALID and not site.key and site.position <= arguments.n then
      entry.fault = not entry.takesAnything and (succeeded or not results:find(entry.name, 1, true))
    end
    return succeeded and results or error(results, 0)
  end
  pcall(entry.example)
  assert(not entry.fault, ("no error names %s for argument %d"):format(entry.name, site.position))
  useObjects()
  return true
end

-- The same for the fields of the objects that a constructor's example makes.
function driver.alterField(number, text)
  local entry, case = entries[number], tonumber(text)
  local made
  intercept = function(called, arguments)
    local results = call(called, arguments)
    made = called == entry and typeName(results[1]) and results[1] or made
    return results
  end
  entry.example()
  local field = made and fieldsOf[typeName(made)][case // #ODD_VALUES + 1]
  if not field then
    return false
  end
  if pcall(function() made[field] = odd(case % #ODD_VALUES + 1) end) then
    useObjects()
  end
  return true
end

-- Fails one of the allocations that API calls make in `example`, after granting `left` of them, and
-- then goes on as a cart that catches the error might. False if the example makes too few.
local function refuseAllocation(example, left)
  local wrongError
  local function noteLeft(stillLeft, succeeded, ...)
    left = stillLeft
    return succeeded, table.pack(...)
  end
  intercept = function(entry, arguments)
    if left < 0 then
      return call(entry, arguments)
    end
    local succeeded, results =
      noteLeft(starve(left, entry.original, table.unpack(arguments, 1, arguments.n)))
    noteObjects(arguments)
    if succeeded then
      return noteObjects(results)
    end
    if left < 0 and not tostring(results[1]):find("not enough memory") then
      -- Lua can do without some blocks, and the call may fail in any case.
      local _, usualError = pcall(entry.original, table.unpack(arguments, 1, arguments.n))
      wrongError = usualError ~= results[1] and results[1]
    end
    return call(entry, arguments)
  end
  local succeeded, message = pcall(example)
  assert(not wrongError, wrongError)
  assert(succeeded or left < 0, message)
  useObjects()
  return left < 0
end

function driver.refuseInExample(number, text)
  return refuseAllocation(entries[number].example, tonumber(text))
end

function driver.refuseInCart(number, source)
  return refuseAllocation(compileExample { name = "cart", source = source }, number)
end

-- Any bytes are a sequence of calls, on the objects that earlier calls made.
function driver.playCalls(_, bytes)
  local at = 0
  local function byte()
    at = at + 1
    return bytes:byte(at) or 0
  end
  local function pick(list)
    return list[byte() % math.max(#list, 1) + 1]
  end
  local VALUES = {
    function() return odd(byte() % #ODD_VALUES + 1) end,
    function() return byte() - 64 end,
    function() return (byte() * 256 + byte() - 16384) / 64 end,
    function() return (byte() - 128) * 2.0 ^ (byte() % 64) end,
    function() return pick(objects) end,
  }
  local function withOwnObjects(arguments)
    for position = 1, arguments.n do
      local object = typeName(arguments[position]) and pick(objects)
      if object and typeName(object) == typeName(arguments[position]) then
        arguments = altered(arguments, { position = position }, object)
      end
    end
    return arguments
  end
  -- A call that fails, perhaps for want of memory, may leave something half done: it is made again.
  local function attempt(callee, ...)
    local granted = byte() - 224
    local results = granted < 0 and table.pack(pcall(callee, ...))
      or table.pack(select(2, starve(granted, callee, ...)))
    return results[1] and results or table.pack(pcall(callee, ...))
  end
  local callLibrary = libraryDriver(pick, function() return pick(VALUES)() end, attempt)
  intercept = call
  while at < #bytes do
    local action, entry, object = byte(), pick(entries), objects[#objects]
    if action % 8 == 0 then
      pcall(entry.example)
    elseif action % 4 == 2 then
      callLibrary()
    elseif action % 8 == 1 and object then
      object = pick(objects)
      pcall(function() object[pick(fieldsOf[typeName(object)])] = pick(VALUES)() end)
    else
      local arguments = withOwnObjects(entry.usual)
      for _ = 1, #entry.sites > 0 and action // 64 or 0 do
        arguments = altered(arguments, pick(entry.sites), pick(VALUES)())
      end
      attempt(call, entry, arguments)
    end
  end
  useObjects()
  return true
end

return driver
