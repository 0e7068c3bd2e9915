-- Calls of Lua's own libraries, for the API driver's random sequences. What a call returns, such as
-- an iterator or a coroutine, is called later too.
local pick, pickValue, attempt = ...

local functions = { load, next, pairs, ipairs, pcall, xpcall, select, tonumber, tostring }
table.move({ rawget, rawset, rawlen, setmetatable, StateMachine }, 1, 5, #functions + 1, functions)
for _, library in ipairs { string, table, math, utf8, coroutine } do
  for _, member in pairs(library) do
    functions[#functions + 1] = type(member) == "function" and member or nil
  end
end

local function failing()
  error({})
end

local function recursing(...)
  return 1 + recursing(...)
end

local function pausing(...)
  local _ <close> = setmetatable({}, { __close = coroutine.yield })
  return coroutine.yield(...)
end

local function trap(handler)
  local class = {}
  for event in ("index newindex len lt concat call pairs tostring close"):gmatch("%a+") do
    class["__" .. event] = handler
  end
  return setmetatable({}, class)
end

local values = {
  1, 2, 3, -1, 40, 1e15, 0.1, "a", "ab 12 (c)", ("a"):rep(300), ("a?"):rep(300), ("("):rep(40),
  "(%w+)()", "%b()", "%f[%w]", "[^%s", "[a-]*", ".-", "%1", "%", "\255\128\128", "\u{20ac}x",
  "%d", "%5.2f", "%-99.99f", "%s%q", "%c%x", "%020g", "i3s1z", "!8Xi16d", "c9", "#", "return ...",
  { 3, 1, 2 }, { "b", "a", 1 }, range(300, 0), { __mode = "k" }, { __mode = "v" },
  failing, recursing, pausing, coroutine.yield, trap(failing), trap(pausing), trap(rawequal),
}
local callables = {}

local function pickArgument()
  return pick { true, true, false } and pick(values) or pickValue()
end

return function()
  local callee = pick { true, true, false } and pick(functions) or pick(callables)
  local arguments = { n = pick { 0, 1, 2, 2, 3, 3, 4, 5 } }
  for i = 1, arguments.n do
    arguments[i] = pickArgument()
  end

  local results = attempt(type(callee) == "thread" and function(...)
    assert(coroutine.resume(callee, ...))
  end or callee, table.unpack(arguments, 1, arguments.n))
  for i = 2, math.min(results.n, 4) do
    local kind = type(results[i])
    if kind == "function" or kind == "thread" then
      callables[#callables + 1] = results[i]
    end
    values[#values + 1] = results[i] or nil
  end
end
