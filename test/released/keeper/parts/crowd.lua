-- A set of objects of every kind, some made by the cart and some by the console.
local members, count = {}, 0

local function join(object)
  count = count + 1
  members[object] = count
end

for _ = 1, 4 do
  join({})
  join(function() return count end)
  join(coroutine.create(join))
  join(Grid.new(2, 2))
  join(World.new())
end
for _, object in ipairs { math, string, table, Grid, World, _G, print, circFill, math.floor, getTile(0, 0) } do
  join(object)
end

local crowd = {}

function crowd.add(input)
  if input.aPressed then
    join(input)
    join(input.p2)
    join(StateMachine { init = "idle", transitions = { { name = "go", from = "idle", to = "busy" } } })
    join({})
  end
end

function crowd.order()
  local words = {}
  for _, number in pairs(members) do
    words[#words + 1] = number .. (#words % 10 == 9 and "\n" or " ")
  end
  return table.concat(words)
end

return crowd
