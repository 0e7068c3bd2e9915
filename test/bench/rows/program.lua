-- The games, from their recorded runs, and the command as a whole.

local DEMO = "carts/8bomb --input carts/8bomb/test/demo.input"

---A command for each of Mushroom's recorded runs.
---@param report string
---@return string[]
local function mushroomRuns(report)
  local commands = {}
  local listing = assert(io.popen("find carts/mushroom/test -name '*.input' 2>/dev/null"))
  for input in listing:lines() do
    commands[#commands + 1] = "$TIME_CART carts/mushroom --repeat 3 --report "
      .. report
      .. " --input "
      .. input
  end
  listing:close()
  return commands
end

return {
  {
    name = "8Bomb, average frame",
    ours = "$TIME_CART --repeat 3 --report mean " .. DEMO,
    limit = 0.15,
  },
  { name = "8Bomb, worst frame", ours = "$TIME_CART --repeat 3 --report worst " .. DEMO },
  { name = "Mushroom, average frame", ours = mushroomRuns("mean"), limit = 0.5 },
  { name = "Mushroom, worst frame", ours = mushroomRuns("worst"), limit = 2 },
  {
    name = "start-up to a first frame",
    ours = "$TIME_COMMAND time $STATIC_DUSK8 run 8bomb --headless --frames 1",
    limit = 10,
  },
  {
    name = "8Bomb, resident memory",
    ours = "$TIME_COMMAND memory $DUSK8 run --headless " .. DEMO,
    unit = "MiB",
    limit = 8,
  },
}
