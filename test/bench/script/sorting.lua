-- Sprites sorted by depth, a table of scores, and a list of names.
local seed = 1
local function random(high)
  seed = seed * 16807 % 2147483647
  return seed % high
end

local sprites = {}
for i = 1, 400 do
  sprites[i] = { id = i, y = random(128) }
end

local function isBehind(a, b)
  if a.y ~= b.y then
    return a.y < b.y
  end
  return a.id < b.id
end

return function()
  for _, sprite in ipairs(sprites) do
    sprite.y = (sprite.y + random(5)) % 128
  end
  table.sort(sprites, isBehind)

  local scores, names = {}, {}
  for i = 1, 300 do
    scores[i] = random(100000)
  end
  for i = 1, 60 do
    names[i] = "player" .. random(1000)
  end
  table.sort(scores)
  table.sort(names)
  return sprites[7].id + scores[9] + #names[1]
end
