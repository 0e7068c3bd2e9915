-- What `time_cart` prints for a workload of script/, from any Lua: LUA time_script.lua FILE
local FRAMES, WINDOW = 300, 30

local work, checksum, finished = dofile(arg[1]), 0, { [0] = os.clock() }
for frame = 1, FRAMES do
  checksum = (checksum * 31 + work()) % 1000003
  finished[frame] = os.clock()
end

local best = math.huge
for frame = WINDOW, FRAMES do
  best = math.min(best, finished[frame] - finished[frame - WINDOW])
end
print(("%d\n%.3f"):format(checksum, best / WINDOW * 1e6))
