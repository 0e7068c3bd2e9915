-- Plain Lua: the workloads of script/ against other Luas, and in Chromium against native.

local WORKLOADS = {
  "astar", "boids", "caves", "components", "coros", "entities", "events", "format", "gc",
  "minimax", "nbody", "raycast", "sorting", "strings", "transc", "undo", "vectors",
}

-- A command, and how many times faster we mean to be on each workload and on the mean.
local PEERS = { { "lua5.3", 1.4, 2 }, { "lua5.4", 0, 0 }, { "luajit -joff", 0, 1.1 } }

-- It logs what time_script.lua prints.
local CART = [[
local work = (function() %s end)()
local checksum, frame = 0, 0
function update()
  checksum, frame = (checksum * 31 + work()) %% 1000003, frame + 1
  if frame == 300 then log(checksum) end
end
]]

local folder = os.getenv("BENCH_BUILD")
local carts, rows = {}, {}

for i, name in ipairs(WORKLOADS) do
  carts[i] = ("%s/%s.cart"):format(folder, name)
  local source <close> = assert(io.open("test/bench/script/" .. name .. ".lua"))
  local cart <close> = assert(io.open(carts[i], "w"))
  cart:write(CART:format(source:read("a")))
end

for _, peer in ipairs(PEERS) do
  local command, target, meanTarget = table.unpack(peer)
  local program = command:match("%S+")
  local group = { name = "mean against " .. program, size = #WORKLOADS, target = meanTarget }
  for i, name in ipairs(WORKLOADS) do
    local timed = ("%s test/bench/time_script.lua test/bench/script/%s.lua"):format(command, name)
    rows[#rows + 1] = {
      name = name .. ", " .. program,
      ours = "$TIME_CART " .. carts[i],
      peer = { name = command, command = timed },
      target = target,
      group = group,
    }
  end
end

-- One browser times them all, and the rows share its figures.
local figures = folder .. "/browser.txt"
local play = ("node test/bench/time_page.js %s > %s"):format(table.concat(carts, " "), figures)
local group = { name = "mean in the browser", size = #WORKLOADS, target = 1 / 1.5 }
local native = "$TIME_CART --frames 100 --window 100 --repeat 3 "
os.remove(figures)
for i, name in ipairs(WORKLOADS) do
  rows[#rows + 1] = {
    name = name .. ", browser",
    ours = ("{ test -f %s || %s; } && sed -n %dp %s"):format(figures, play, i, figures),
    peer = { name = "native", command = native .. carts[i] },
    target = group.target,
    group = group,
  }
end

rows[#rows + 1] = {
  name = "collector: worst frame",
  ours = "$TIME_CART --report worst --repeat 3 --frames 400 test/bench/churning-heap.cart",
  unit = "us",
  limit = 4000,
}
return rows
