-- Loading takes time in proportion to a cart's size: ten times the code, about ten times as long.

---@param copies integer
---@return string command
local function load(copies)
  local cart = ("$BENCH_BUILD/large-%d.cart"):format(copies)
  return ("test/bench/large_cart.sh %d > %s && "):format(copies, cart)
    .. "$TIME_COMMAND time $DUSK8 run --headless --frames 0 "
    .. cart
end

return {
  {
    name = "load 800 KB of code",
    ours = load(10),
    peer = { name = "a tenth of it", command = load(1) },
    target = 0.09,
  },
  {
    name = "load 8 MB of code",
    ours = load(100),
    peer = { name = "a tenth of it", command = load(10) },
    target = 0.08,
  },
}
