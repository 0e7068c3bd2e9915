local function screens(methods)
  return StateMachine({
    init = "title",
    transitions = {
      { name = "play", from = "title", to = "game" },
      { name = "lose", from = "game", to = "game-over" },
      { name = "back", from = { "game", "game-over" }, to = "title" },
      { name = "next", from = "*", to = "title" },
      { name = "next", from = "title", to = "game" },
      { name = "stay", from = "title", to = "title" },
    },
    methods = methods,
  })
end

-- Methods that note their names, and the state at the time, in the list that is also returned.
local function spies(names)
  local methods, calls = {}, {}
  for name in names:gmatch("%S+") do
    methods[name] = function(machine)
      calls[#calls + 1] = name .. ":" .. machine.state
    end
  end
  return methods, calls
end

test.case("transitions change the state, by colon or dot", function()
  local machine, other = screens(), screens()
  assert(machine:is("title") and machine.is("title") and not machine:is("game"))
  assert(machine:can("play") and not machine.can("lose") and machine:cannot("fly"))
  test.equal(machine:play(), true)
  machine.lose()
  test.equal({ machine.state, other.state }, { "game-over", "title" })
  machine:back()
  test.equal(machine.state, "title")
end)

test.case("a named state wins over any state", function()
  local machine = screens()
  machine:next()
  test.equal(machine.state, "game")
  machine:next()
  test.equal(machine.state, "title")
end)

test.case("callbacks run in order", function()
  local methods, calls = spies([[onPlay onAfterPlay onAfterTransition onGame onEnterGame
    onEnterState onTransition onLeaveTitle onLeaveState onBeforePlay onBeforeTransition]])
  screens(methods):play()
  test.equal(
    table.concat(calls, " "),
    "onEnterState:title onBeforeTransition:title onBeforePlay:title onLeaveState:title "
      .. "onLeaveTitle:title onTransition:title onEnterState:game onEnterGame:game onGame:game "
      .. "onAfterTransition:game onAfterPlay:game onPlay:game"
  )
end)

test.case("the first state is entered once, and staying does not leave it", function()
  local methods, calls = spies("onEnterTitle onLeaveTitle onStay onEnterGameOver")
  local machine = screens(methods)
  machine:stay()
  machine.state = "game"
  machine:lose()
  test.equal(calls, { "onEnterTitle:title", "onStay:title", "onEnterGameOver:game-over" })
end)

test.case("callbacks get the machine, the event and the arguments", function()
  local machine = screens({
    onPlay = function(self, ...)
      self.got = { ... }
    end,
  })
  machine:play(3, "easy")
  test.equal(machine.got, { { transition = "play", from = "title", to = "game" }, 3, "easy" })
end)

test.case("false cancels only before the state has changed", function()
  local function refuse()
    return false
  end
  for name, expected in pairs({ onBeforePlay = false, onLeaveTitle = false, onGame = true }) do
    local machine = screens({ [name] = refuse })
    test.equal({ machine:play(), machine:is("game") }, { expected, expected })
  end
end)

test.case("a callback may make another transition", function()
  local machine = screens({
    onEnterGame = function(self)
      self:lose()
    end,
    onBeforeStay = function(self)
      self:play()
    end,
  })
  test.equal({ machine:stay(), machine.state }, { false, "game-over" })
end)

test.case("a callback may yield", function()
  local machine = screens({ onLeaveTitle = coroutine.yield })
  for _, answer in ipairs({ false, true }) do
    local play = coroutine.wrap(machine.play)
    play()
    test.equal(machine.state, "title")
    test.equal(play(answer), answer)
  end
  test.equal(machine.state, "game")
end)

test.case("misuse is explained", function()
  local machine = screens()
  test.errors(machine.lose, "cannot 'lose' from the state 'title'")
  test.errors(machine.is, "'is' takes a name, not nil")
  machine.state = {}
  test.errors(machine.next, "'state' must be a string")
end)

test.case("a bad description is explained", function()
  local function with(transition)
    return { init = "a", transitions = { transition } }
  end
  for message, options in pairs({
    ["'init' is missing"] = { transitions = {} },
    ["'init' must be a string"] = { init = 1, transitions = {} },
    ["no option 'initial'"] = { initial = "a", transitions = {} },
    ["'transitions' must be a list"] = with("go"),
    ["'to' is missing"] = with({ name = "go", from = "a" }),
    ["'from' must be a string"] = with({ name = "go", from = { "a", 2 }, to = "b" }),
    ["1 to 64 characters"] = with({ name = ("x"):rep(65), from = "a", to = "b" }),
    ["'state' is already taken"] = with({ name = "state", from = "a", to = "b" }),
    ["'onA' must be a function"] = { init = "a", transitions = {}, methods = { onA = 1 } },
  }) do
    test.errors(function()
      StateMachine(options)
    end, message)
  end
end)

test.case("it works in a cart that has replaced the standard functions", function()
  local realType, realGsub = type, string.gsub
  _G.type, _G.string.gsub = "enemy", nil
  local entered = false
  local made, machine = pcall(StateMachine, {
    init = "game-over",
    transitions = {},
    methods = {
      onEnterGameOver = function()
        entered = true
      end,
    },
  })
  _G.type, _G.string.gsub = realType, realGsub
  test.equal({ made, entered, machine.state }, { true, true, "game-over" })
end)

test.case("errors name the cart's line, even after a tail call", function()
  local transitions = { { name = "go", from = "b", to = "a" } }
  local machine = StateMachine({ init = "a", transitions = transitions })
  local _, message = pcall(function()
    return machine:go()
  end)
  local said = message:match("%.test%.lua:%d+: (.*); ask")
  test.equal(said, "StateMachine: cannot 'go' from the state 'a'")
end)
