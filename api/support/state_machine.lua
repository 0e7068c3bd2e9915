-- StateMachine{...}. A machine is a plain table whose functions are closures, so `.` calls them as
-- well as `:`. The tables and functions that are made here take serial numbers from the cart: making
-- more, fewer or in another order would change the order of `pairs` in released carts.

---@type fun(message: string), fun(transition: table), fun(method: function, machine: table, routes: table, name: string?): function
local fail, checkTransition, bind = ...

---The state that each transition leads to, by its name and then by the state that it leaves.
---@alias Routes table<string, table<string, string>>

local NAME_LIMIT = 64

---@type table<string, string>
local titles = {}

---"game-over" becomes "GameOver".
---@param name string
---@return string
local function title(name)
  if not titles[name] then
    titles[name] = string.gsub(" " .. string.sub(name, 1, NAME_LIMIT), "[-_ ]+(.?)", string.upper)
  end
  return titles[name]
end

---@param machine table
---@param name string
---@param ... any
---@return any
local function notify(machine, name, ...)
  local callback = rawget(machine, name)
  if callback == nil then
    return nil
  elseif type(callback) ~= "function" and type(callback) ~= "table" then
    fail("attempt to call a " .. type(callback) .. " value")
  end
  return (callback(machine, ...))
end

---A callback cancels by returning false, or by making a transition of its own.
---@param machine table
---@param from string
---@param name string
---@param ... any
---@return boolean
local function allows(machine, from, name, ...)
  return rawget(machine, name) == nil
    or (notify(machine, name, ...) ~= false and machine.state == from)
end

---@param machine table
---@param state string
---@param ... any
local function notifyEntry(machine, state, ...)
  notify(machine, "onEnterState", ...)
  notify(machine, "onEnter" .. title(state), ...)
  notify(machine, "on" .. title(state), ...)
end

---@param routes Routes
---@param name string
---@param from any
---@return string?
local function destination(routes, name, from)
  local route = routes[name]
  return route and (route[from] or route["*"])
end

---@param machine table
---@param routes Routes
---@param name string
---@param ... any
---@return boolean
local function transit(machine, routes, name, ...)
  local from = machine.state
  local to = destination(routes, name, from)
  if type(from) ~= "string" then
    fail("StateMachine: 'state' must be a string")
  elseif not to then
    local advice = 'ask can("' .. name .. '") first'
    fail("StateMachine: cannot '" .. name .. "' from the state '" .. from .. "'; " .. advice)
  end
  ---@cast to string

  local event, stays = { transition = name, from = from, to = to }, from == to
  local allowed = allows(machine, from, "onBeforeTransition", event, ...)
    and allows(machine, from, "onBefore" .. title(name), event, ...)
    and (stays or allows(machine, from, "onLeaveState", event, ...))
    and (stays or allows(machine, from, "onLeave" .. title(from), event, ...))
    and allows(machine, from, "onTransition", event, ...)
  if not allowed then
    return false
  end

  machine.state = to
  if not stays then
    notifyEntry(machine, to, event, ...)
  end
  notify(machine, "onAfterTransition", event, ...)
  notify(machine, "onAfter" .. title(name), event, ...)
  notify(machine, "on" .. title(name), event, ...)
  return true
end

---@param machine table
---@param routes Routes
---@param question "is"|"can"|"cannot"
---@param name any
---@return boolean
local function ask(machine, routes, question, name)
  if type(name) ~= "string" then
    local found = name == nil and "nil" or "a " .. type(name)
    fail("StateMachine: '" .. question .. "' takes a name, not " .. found)
  elseif question == "is" then
    return machine.state == name
  end
  return (destination(routes, name, machine.state) ~= nil) == (question == "can")
end

---@param machine table
---@param _ Routes
---@param state string
local function enterFirst(machine, _, state)
  notifyEntry(machine, state, { transition = nil, from = nil, to = state })
end

---@param name any
---@param what string
---@return string
local function checkName(name, what)
  if type(name) ~= "string" or name == "" or #name > NAME_LIMIT or string.find(name, "\0") then
    fail(what .. " must be a string of 1 to " .. NAME_LIMIT .. " characters")
  end
  return name
end

---@param machine table
---@param name string
---@param value any
local function addMember(machine, name, value)
  if machine[name] ~= nil then
    fail("the name '" .. name .. "' is already taken")
  end
  machine[name] = value
end

---@param machine table
---@param routes Routes
---@param transition Transition
local function addTransition(machine, routes, transition)
  if type(transition) ~= "table" then
    fail("'transitions' must be a list of {name = ..., from = ..., to = ...}")
  end
  checkTransition(transition)

  local name = checkName(transition.name, "a transition's 'name'")
  if not routes[name] then
    routes[name] = {}
    addMember(machine, name, bind(transit, machine, routes, name))
  end

  local to, from = checkName(transition.to, "a transition's 'to'"), transition.from
  if type(from) ~= "table" then
    routes[name][checkName(from, "a transition's 'from'")] = to
    return
  end
  local index = 1
  while rawget(from, index) ~= nil do
    routes[name][checkName(from[index], "a transition's 'from'")] = to
    index = index + 1
  end
end

---@param machine table
---@param methods any
local function addMethods(machine, methods)
  if type(methods) ~= "table" then
    fail("'methods' must be a table of functions")
  end
  for name, method in next, methods do
    checkName(name, "a method's name")
    if type(method) ~= "function" then
      fail("the method '" .. name .. "' must be a function")
    end
    addMember(machine, name, method)
  end
end

---@param options StateMachineOptions Its keys have been checked.
---@return table
return function(options)
  local machine, routes = {}, {}
  machine.state = checkName(options.init, "'init'")
  machine.is = bind(ask, machine, routes, "is")
  machine.can = bind(ask, machine, routes, "can")
  machine.cannot = bind(ask, machine, routes, "cannot")

  if type(options.transitions) ~= "table" then
    fail("'transitions' must be a list")
  end
  for _, transition in next, options.transitions do
    addTransition(machine, routes, transition)
  end
  if rawget(options, "methods") ~= nil then
    addMethods(machine, options.methods)
  end

  bind(enterFirst, machine, routes, machine.state)()
  return machine
end
