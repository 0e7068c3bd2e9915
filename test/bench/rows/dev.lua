-- What an author's tools cost in 8Bomb. The drag is made once, and its rows share the figures.

local FRAME_MS = 1000 / 60

local file = os.getenv("BENCH_BUILD") .. "/dev.txt"
os.remove(file)

---@param figure string
---@return string command
local function dragged(figure)
  local drag = "$BENCH_BUILD/time_dev carts/8bomb carts/8bomb/test/demo.input rules.lua GRAVITY"
  local command = "{ test -f %s || %s > %s; } && sed -n 's/^%s //p' %s"
  return command:format(file, drag, file, figure, file)
end

return {
  { name = "8bomb drag: slow frame", ours = dragged("playing"), unit = "ms", limit = FRAME_MS },
  { name = "8bomb drag: paused frame", ours = dragged("paused"), unit = "ms", limit = FRAME_MS },
  { name = "8bomb drag: growth", ours = dragged("growth"), unit = "MiB", limit = 1 },
  { name = "8bomb studio at rest", ours = dragged("resting"), unit = "%", limit = 0.5 },
  {
    name = "8bomb monkey over a run",
    ours = "test/bench/monkey_ratio.sh $DUSK8 carts/8bomb $BENCH_BUILD/monkey",
    unit = "x",
    limit = 1.8,
  },
}
