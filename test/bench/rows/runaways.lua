-- How long a cart that never finishes runs before it is stopped. RUNAWAYS is a shell pattern for
-- the names of carts in test/misbehaving; `*` takes two minutes a round.

local pattern = os.getenv("RUNAWAYS") or "{loop-at-load,loop-of-errors,huge-move}"
local commands = {}
local listing = assert(io.popen("bash -c 'ls test/misbehaving/" .. pattern .. ".cart'"))
for cart in listing:lines() do
  commands[#commands + 1] = "$TIME_COMMAND failure $DUSK8 run --headless " .. cart .. " 2>/dev/null"
end
listing:close()

return { { name = "runaway, until stopped", ours = commands, unit = "s" } }
