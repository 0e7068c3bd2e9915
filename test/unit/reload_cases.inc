// The cases of reload_test.c: a name, a source, and what is expected.

// Constants and data.

{"a top-level local",
 "local SPEED = @(1|10)@ local x = 0\n"
 "function update() x = x + SPEED log(x) end",
 "13"},
{"a <const>",
 "local SPEED <const> = @(1|10)@ local x = 0\n"
 "function update() x = x + SPEED log(x) end",
 "13"},
{"a <const> that becomes a plain local",
 "local SPEED @(<const> = 1|= 10)@ local x = 0\n"
 "function update() x = x + SPEED log(x) end",
 "13"},
{"a global, and one worked out from it",
 "G = @(1|2)@ H = G * 10 function update() log(G, H) end",
 "2 20"},
{"a nested field, held by state too",
 "local config = {ball = {size = {w = @(1|5)@}}}\n"
 "function update(s) s.size = s.size or config.ball.size log(s.size.w) end",
 "5"},
{"a whole number that becomes a float",
 "local N = @(1|1.0)@ function update() log(math.type(N)) end",
 "float"},
{"NaN is no edit",
 "local t = {v = 0/0} function update() t.v = 1 log(@(1|2)@) end",
 "2"},
{"data that the game changed stays",
 "local lives = @(9|50)@ local t = {n = @(0|70)@}\n"
 "function update() lives = lives - 1 t.n = t.n + 1 log(lives, t.n) end",
 "5 4", .kept = 2},
{"locals that init set stay",
 "local hero, count\n"
 "function init() hero = {x = 0} count = 100 end\n"
 "function update() hero.x = hero.x + @(1|10)@ log(hero.x, count) end",
 "13 100"},
{"a constant that init copied into state",
 "local SPEED = @(1|10)@\n"
 "function init(s) s.ball = {x = 0, speed = SPEED} end\n"
 "function update(s) s.ball.x = s.ball.x + s.ball.speed log(s.ball.x) end",
 "13"},
{"a field that init now sets",
 "function init(s) s.n = 0 @(|s.sparks = {})@ end\n"
 "function update(s) s.n = s.n + 1 log(s.n@(|, #s.sparks)@) end",
 "4 0"},
{"initialState",
 "initialState = {x = 0, speed = @(1|10)@}\n"
 "function update(s) s.x = s.x + s.speed log(s.x, s == initialState) end",
 "13 true"},
{"a removed field and a removed function",
 "local t = {@(bonus = 5|)@} @(function extra() end|)@\n"
 "function update() log(t.bonus, extra == nil) end",
 "nil true"},
{"a table that becomes a number",
 "local size = @({1}|2)@ function update() log(type(size)) end",
 "number"},
{"a name pointed at another table",
 "local levels = {easy = {speed = 1}, hard = {speed = 9}}\n"
 "local level = levels.@(easy|hard)@\n"
 "function update(s) s.easy = s.easy or levels.easy log(level.speed, s.easy.speed) end",
 "9 1"},
{"a local that the game pointed at another table",
 "local levels = {{speed = 1}, {speed = @(2|7)@}} local level = levels[1]\n"
 "function update() level = levels[2] log(level.speed, levels[1].speed) end",
 "7 1"},
{"an item put at the front of a list",
 "local kinds = {@(|{name = 'ant'}, )@{name = 'bat'}, {name = 'cat'}}\n"
 "function update(s) s.kind = s.kind or kinds[1] log(s.kind.name, kinds[1].name, #kinds) end",
 "bat ant 3"},
{"a list that the game has changed keeps its items",
 "local queue = {1, 2, 3, 4, 5, 6, 7, 8@(|, 9)@}\n"
 "function update() table.remove(queue, 1) log(table.concat(queue), queue[9]) end",
 "5678 nil", .kept = 1},
{"objects as keys",
 "local Bat, Cat = {}, {} local speeds = {[Bat] = {@(1|2)@}@(|, [Cat] = {3})@}\n"
 "function update() log(speeds[Bat][1], (speeds[Cat] or {})[1]) end",
 "2 3"},
{"a set of objects is not doubled",
 "local set = {} for _ = 1, 3 do set[{age = 0}] = true end\n"
 "function update() local sum = 0 for o in pairs(set) do o.age = o.age + @(1|2)@ sum = sum "
 "+ o.age end\nlog(sum) end",
 "15"},
{"a renamed local keeps its data",
 "local @(seen|visited)@ = {}\n"
 "function update() table.insert(@(seen|visited)@, 1) log(#@(seen|visited)@) end",
 "4"},
{"cycles",
 "local a = {n = @(1|2)@} a.self = {a} function update() log(a.self[1].n, a.self[1] == a) end",
 "2 true"},
{"locals that share a name",
 "do local n = 0 function up() n = n + 1 return n end end\n"
 "do local n = @(10|20)@ function get() return n end end\n"
 "function update() log(up(), get()) end",
 "4 20"},

// Functions.

{"a method of an object made in mid-game",
 "local Bat = {} Bat.__index = Bat\n"
 "function Bat:fly() self.x = self.x + @(1|10)@ end\n"
 "function update(s) s.bat = s.bat or setmetatable({x = 0}, Bat) s.bat:fly()\n"
 "log(s.bat.x, getmetatable(s.bat) == Bat) end",
 "13 true"},
{"a new method and a new metamethod",
 "local V = {} V.__index = V\n"
 "@(|function V:twice() return self.n * 2 end V.__len = function() return 8 end)@\n"
 "function update(s) s.v = s.v or setmetatable({n = 4}, V) log(#s.v@(|, s.v:twice())@) end",
 "8 8"},
{"a class that gets another parent",
 "local A, B = {name = 'a'}, {name = 'b'}\n"
 "local C = @(|setmetatable()@{}@(|, {__index = B}))@ C.__index = C\n"
 "function update(s) s.c = s.c or setmetatable({}, C) log(s.c.name, A.name) end",
 "b a"},
{"a function stored in state",
 "local function walk() return '@(old|new)@' end\n"
 "function update(s) s.mode = s.mode or walk log(s.mode(), s.mode == walk) end",
 "new true"},
{"a closure made in mid-game",
 "local function counter() local n = 0 return function() n = n + @(1|10)@ return n end end\n"
 "function update(s) s.next = s.next or counter() log(s.next()) end",
 "13"},
{"a closure that starts to use a local and the API",
 "local total = 0 @(|local BONUS = 5)@\n"
 "local function make() local n = 0\n"
 "  return function() n = n + 1 return n @(|+ math.abs(BONUS) + total)@ end end\n"
 "function update(s) total = total + 100 s.f = s.f or make() log(s.f()) end",
 "409"},
{"closures that share a local",
 "local function make() local n = 0\n"
 "  return {add = function() n = n + @(1|10)@ end, get = function() return n end} end\n"
 "function update(s) s.o = s.o or make() s.o.add() log(s.o.get()) end",
 "13"},
{"a function added above others",
 "local function make() return {\n"
 "@(|stop = function() return 'stop' end,)@\n"
 "run = function() return '@(run|RUN)@' end, hop = function() return '@(hop|HOP)@' end} end\n"
 "function update(s) s.o = s.o or make() log(s.o.run(), s.o.hop()) end",
 "RUN HOP"},
{"one of two twins",
 "local function make() return {function() return @(1|2)@ end,\n"
 "function() return 1 end} end\n"
 "function update(s) s.o = s.o or make() log(s.o[1](), s.o[2]()) end",
 "2 1"},
{"methods of one name in two classes, swapped",
 "A, B = {}, {}\n"
 "@(function A.f() return 1 end function B.f() return 2 end|function B.f() return 20 end "
 "function A.f() return 10 end)@\n"
 "function update(s) s.f = s.f or A.f log(s.f()) end",
 "10"},
{"a renamed function",
 "local n = 0 local function @(tick|step)@() n = n + 1 return n end\n"
 "function update(s) s.f = s.f or @(tick|step)@ log(s.f(), s.f == @(tick|step)@) end",
 "4 true"},
{"a function as a key",
 "local function f() return @(1|2)@ end\n"
 "function update(s) s.seen = s.seen or {[f] = 'yes'} log(s.seen[f], next(s.seen)()) end",
 "yes 2"},
{"closures made by a loop",
 "local f = {} for i = 1, 2 do local n = 0 f[i] = function() n = n + i * @(1|10)@ return n "
 "end end\n"
 "function update() log(f[1](), f[2]()) end",
 "13 26"},
{"update swapped by the game",
 "local function playing() log('@(old|new)@') end\n"
 "function update() update = playing end",
 "new"},
{"a method added to strings",
 "function string.shout(s) return s .. '@(!|?)@' end @(|function string.hush() return '.' "
 "end)@\n"
 "local WORD = ('a'):shout() function update() log(WORD, ('b'):shout()@(|:hush())@) end",
 "a? ."},
{"a wrapped API function is wrapped once",
 "local plain = log function log(text) plain('@(<|>)@' .. text) end\n"
 "function update() log('x') end",
 ">x"},
{"the camera of the start",
 "camera(@(1|5)@, 0) function update() clear() setPixel(5, 0, 2) log(screen:get(0, 0)) end", "2"},
{"a colour swap of the start",
 "colorSwap(1, @(2|3)@) function update() setPixel(0, 0, 1) log(screen:get(0, 0)) end", "3"},
{"a camera that the game has moved",
 "camera(@(1|5)@, 0) function update() camera(9, 0) log('x') end", "x", RELOAD_DONE, 1},
{"the font of the start", "font('@(small|large)@') function update() end", "the font",
 RELOAD_NEEDS_REPLAY},
{"the song of the start", "playSong(@(0|1)@) function update() end", "starts playing",
 RELOAD_NEEDS_REPLAY},
{"a terrain that only its world holds",
 "local world = World.new() world:terrain(Grid.new(128, 8, @(1|0)@), {y = 50})\n"
 "function update() log(world:ray(20, 0, 20, 100) ~= nil) end",
 "false"},
{"whether a joint's bodies collide",
 "local w = World.new() w:link{a = w:circle{x = 1, y = 1, radius = 4},\n"
 "b = w:circle{x = 5, y = 1, radius = 4}, collide = @(false|true)@} function update() w:step() end",
 "the edit changes", RELOAD_NEEDS_REPLAY},
{"a fill's anchor",
 "local fill = DynamicFill.new(Grid.new(8, 8, 1), {anchor = '@(top|left)@'})\n"
 "function update() fill:step(9) end",
 "how a DynamicFill is set up", RELOAD_NEEDS_REPLAY},
{"a state machine",
 "local m = StateMachine{init = 'a', transitions = {{name = 'go', from = '*', to = 'b'}@(|,\n"
 "{name = 'back', from = 'b', to = 'a'})@}, methods = {onGo = function() log('@(old|new)@') "
 "end}}\n"
 "function update() log(m.state) m:go() @(|m:back() log(m.state))@ end",
 "b; new; a"},
{"code from load",
 "local f = load('return @(1|2)@') function update() log(f()) end",
 "2"},
{"a cart that forbids new globals",
 "local n = 0 function update() n = n + @(1|10)@ log(n) end\n"
 "setmetatable(_G, {__index = function(_, k) error(k) end, __newindex = error})",
 "13"},
{"lines move with the code",
 "local function make() return function()@(|\n"
 "\n)@ error('here') end end\n"
 "function update(s) s.f = s.f or make() log(select(2, pcall(s.f))) end",
 "main.lua:3: here"},

// Modules.

{"a module's function, constant and data",
 "local m = require('m') local step, SIZE = m.step, m.SIZE\n"
 "function update() log(step(), SIZE, require('m') == m) end\n"
 "==m.lua\n"
 "local M, n = {SIZE = @(1|2)@}, 0 function M.step() n = n + @(1|10)@ return n end return M",
 "13 2 true"},
{"a module that is a function",
 "local f = require('m') function update() log(f()) end\n"
 "==m.lua\n"
 "return function() return @(1|2)@ end",
 "2"},
{"a new module",
 "@(|local m = require('m'))@ function update() log(@(0|m.n)@) end@(|\n"
 "==m.lua\nreturn {n = 5})@",
 "5"},
{"a module first required in mid-game",
 "function update() local m = require('m') m.n = m.n + m.STEP log(m.n, LIMIT) end\n"
 "==m.lua\n"
 "LIMIT = @(1|2)@ return {n = 0, STEP = @(1|10)@}",
 "13 2"},
{"a function moved to a module",
 "@(local function hi() return 'hi' end|local hi = require('m'))@\n"
 "function update(s) s.f = s.f or hi log(s.f(), s.f == hi) end@(|\n"
 "==m.lua\n"
 "local function hi() return 'hi' end return hi)@",
 "hi true"},
{"a broken file that nothing requires",
 "function update() log(@(1|2)@) end\n"
 "==notes.lua\n@(|to do)@",
 "2"},

// Side effects of starting.

{"logs, drawing, sound and saves are not repeated",
 "-- id: a\n"
 "log('top') clear(3) camera(0, 0) playSong(0, true) saveData(1)\n"
 "function init(s) s.n = 0 log('init') end\n"
 "function update(s) s.n = s.n + 1 log(@(0|1)@, getPixel(50, 0), isSongPlaying(), loadData())\n"
 "camera(50, 0) setPixel(0, 0, 2) setPixel(50, 0, 5) stopSong() saveData(s.n) end\n"
 "==sound.txt\nphrase 0\nC4 - - -\nchain 0\n"
 "0\nsong 0\n0",
 "1 5 false 3"},
{"a screen that is drawn only at the start",
 "function init() clear(@(1|2)@) end function update() log(getPixel(0, 0)) end",
 "2"},
{"random numbers are the same as they were",
 "local first = math.random(1 << 40)\n"
 "function update(s) s.first = s.first or first log(s.first == first, @(1|2)@) end",
 "true 2"},
{"bodies are not added twice, and their settings follow",
 "local world = World.new{gravity = @(0|1)@}\n"
 "local ball = world:circle{x = 0, y = 0, radius = @(2|3)@} ball.name = '@(a|b)@'\n"
 "function update() world:step() log(#world:bodies(), ball.radius, ball.vy, ball.name) end",
 "1 3.0 1.0 b"},
{"a grid that the game has left alone",
 "local art = Grid.new(@(2|3)@, 2) art:set(0, 0, @(1|6)@)\n"
 "function update(s) s.art = s.art or art log(s.art:get(0, 0), art.width) end",
 "6 3"},
{"a grid that the game has dug",
 "local ground = Grid.new(4, 4) ground:fill(@(1|2)@)\n"
 "function update() log(ground:get(0, 0), ground:get(1, 1)) ground:set(0, 0, 0) end",
 "0 2", .kept = 1},
{"a grid that the game has dug elsewhere",
 "local ground = Grid.new(4, 4, 1) ground:set(1, 1, @(1|2)@)\n"
 "function update() log(ground:get(0, 0), ground:get(1, 1)) ground:set(0, 0, 0) end",
 "0 2"},
{"a dug grid that is too large to keep a copy of",
 "local ground = Grid.new(4096, 2048, 1) ground:set(1, 1, @(1|2)@)\n"
 "function update() log(ground:get(1, 1)) ground:set(0, 0, 0) end",
 "1", .kept = 1},
{"a grid that the game has mostly replaced",
 "local ground = Grid.new(4, 4, 1) ground:set(3, 3, @(1|2)@)\n"
 "function update() log(ground:get(3, 3)) ground:fill(0, 0, 0, 4, 2) end",
 "1", .kept = 1},
{"the size of a box",
 "local world = World.new() local box = world:box{x = 0, y = 0, width = @(8|10)@, height = 5}\n"
 "function update() world:step() log(box.width, box.mass) end",
 "10.0 1.0"},
{"the cells of a piece",
 "local art = Grid.new(5, 5, 1) art:set(2, 2, @(1|0)@)\n"
 "local piece = World.new():piece{grid = art, x = 3, y = 4}\n"
 "function update() log(piece.count, ('%.3f'):format(piece.mass), piece.x) end",
 "24 0.480 3.0"},
{"the size of a piece",
 "local piece = World.new():piece{grid = Grid.new(@(8|12)@, 8, 2), x = 3, y = 4}\n"
 "function update() log(piece.count, ('%.3f'):format(piece.mass), piece.x) end",
 "96 1.920 3.0"},
{"the settings of a joint",
 "local world = World.new() local sails = world:box{x = 9, y = 9, width = 8, height = 2}\n"
 "local hub = world:pin{a = sails, motor = @(2|3)@} hub.strength = @(50|60)@\n"
 "function update() world:step() log(hub.strength, ('%.1f'):format(sails.spin)) end",
 "60.0 3.0"},
{"the settings of a joint that only its world holds",
 "local world = World.new() local sails = world:box{x = 9, y = 9, width = 8, height = 2}\n"
 "world:pin{a = sails, motor = @(2|3)@}\n"
 "function update() world:step() log(('%.1f'):format(sails.spin)) end",
 "3.0"},
{"the settings of a joint that the game has changed",
 "local world = World.new() local sails = world:box{x = 9, y = 9, width = 8, height = 2}\n"
 "local hub = world:pin{a = sails, motor = @(2|3)@} function update() hub.motor = 5 log(1) end",
 "1", .kept = 1},
{"a table that the game has made anew",
 "local level local function build() level = {ball = {size = @(3|4)@, bounce = @(0|1)@}} end\n"
 "build() function update(s) if not s.began then s.began = true build() end\n"
 "log(level.ball.size) end",
 "3", .kept = 1},
{"a body that the game has made anew",
 "function init(s) s.ball = World.new():circle{x = 0, y = 0, radius = @(3|4)@} end\n"
 "function update(s) if not s.began then s.began = true init(s) end log(s.ball.radius) end",
 "3.0", .kept = 1},
{"an item that the game has only moved along its list",
 "local bats = {{speed = @(1|2)@}}\n"
 "function update() table.insert(bats, 1, {}) log(bats[#bats].speed) end",
 "2"},
{"a new name for the state that a machine is in",
 "local m = StateMachine{init = 'a', transitions = {{name = 'go', from = 'a', to = '@(b|c)@'}}}\n"
 "function update() if m:can('go') then m:go() end log(m.state) end",
 "b", .kept = 1},
{"a new spelling of a word that the game holds",
 "local mode = 'title' function update(s)\n"
 "if mode == 'title' then mode = '@(game|play)@' s.last = mode end log(mode) end",
 "game", .kept = 2},
{"the map keeps the game's tiles and takes the author's",
 "function update() log(getTile(0, 0), getTile(1, 0).number) setTile(0, 0, nil) end\n"
 "==map.txt\n01@(02|03)@",
 "nil 3"},
{"sprites",
 "function draw() sprite(0, 0, 0) log(getPixel(0, 0)) end\n"
 "==sprites.txt\n@0\n@(1|4)@.......\n"
 "........\n........\n........\n........\n"
 "........\n........\n........",
 "4"},

// Coroutines.

{"a coroutine calls the new code",
 "local STEP = @(1|10)@ local function show(n) log('@(old|new)@', n) end\n"
 "local co = coroutine.wrap(function(...) local n = 0\n"
 "  while true do n = n + STEP show(n) coroutine.yield() end end)\n"
 "function update() co() end",
 "new 13"},
{"a coroutine in a function that only moved",
 "@(|\n\n"
 ")@local function wait(n) for _ = 1, n do coroutine.yield() end end\n"
 "local function story() wait(3) log(select(2, pcall(function() error('@(a|b)@') end))) "
 "wait(9) end\n"
 "function update(s) s.co = s.co or coroutine.create(story) assert(coroutine.resume(s.co)) end",
 "main.lua:4: b"},
{"a coroutine that has been dropped",
 "local function story() log(@(1|2)@) coroutine.yield() end\n"
 "function update() coroutine.wrap(story)() end",
 "2"},

// Edits that need a replay.

{"a coroutine in the middle of an edited function",
 "local co = coroutine.wrap(function() while true do log(@(1|2)@) coroutine.yield() end end)\n"
 "function update() co() end",
 "main.lua:1 has changed while a coroutine", RELOAD_NEEDS_REPLAY},
{"a closure that needs a local which it never kept",
 "local function make(a, b)\n"
 "  return function() return a @(|+ b)@ end end\n"
 "function update(s) s.f = s.f or make(1, 2) log(s.f()) end",
 "main.lua:2 now uses a local", RELOAD_NEEDS_REPLAY},
{"a deleted function that the game holds",
 "@(local function walk() return 1 end|)@\n"
 "function update(s) s.f = s.f or @(walk|math.random)@ log(s.f()) end",
 "main.lua:1 is gone", RELOAD_NEEDS_REPLAY},
{"one more body",
 "local world = World.new{}\n"
 "for i = 1, @(1|2)@ do world:circle{x = i * 9, y = 0, radius = 2} end\n"
 "function update() log(#world:bodies()) end",
 "which bodies", RELOAD_NEEDS_REPLAY},
{"terrain in another place",
 "local world = World.new{} world:terrain(Grid.new(8, 8), {y = @(0|50)@})\n"
 "function update() log(#world:bodies()) end",
 "how a World is set up", RELOAD_NEEDS_REPLAY},
{"a joint that nothing holds",
 "local world = World.new{} local ball = world:circle{x = 0, y = 0, radius = 2}\n"
 "world:link{a = ball, bx = 0, by = @(9|20)@} function update() log(ball.y) end",
 "how a World is set up", RELOAD_NEEDS_REPLAY},
{"a cart too large to rehearse",
 "local big = {} for i = 1, @(1|3)@ do big[i] = Grid.new(4096, 4096) end\n"
 "function update() log(#big) end",
 "no room", RELOAD_NEEDS_REPLAY},

// Broken saves.

{"a syntax error",
 "local n = 0\n"
 "function update() n = n + 1 log(n) @(end|)@",
 "main.lua:3: 'end' expected", RELOAD_BROKEN},
{"a syntax error in a module",
 "local m = require('m') function update() log(m) end\n"
 "==m.lua\n\nreturn @(1|1 +)@",
 "m.lua:3:", RELOAD_BROKEN},
{"an error at the top level",
 "local t = {n = 0} t.n = @(0|5)@ @(|clear(1) log('x') missing())@\n"
 "function update() t.n = t.n + 1 log(t.n, getPixel(0, 0)) end",
 "main.lua:1: attempt to call a nil value (global 'missing')", RELOAD_BROKEN},
{"an error in init",
 "function init(s) s.n = @(0|s.a.b)@ end function update(s) log(s.n) end",
 "field 'a'", RELOAD_BROKEN},
{"an endless loop",
 "@(|while true do local _ = ('x'):rep(1 << 20) end)@ function update() log(1) end",
 "too much work", RELOAD_BROKEN},
{"an empty file",
 "@(function update() log(1) end|)@",
 "neither update nor draw", RELOAD_BROKEN},
