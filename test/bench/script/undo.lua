-- A level editor's undo and save: a deep copy, and the level written out as text.
local level, frame = { name = "cellar", rooms = {} }, 0
for i = 1, 30 do
  local room = { x = i * 8, y = i % 5, lit = i % 2 == 0, title = "room " .. i, items = {} }
  for j = 1, 4 do
    room.items[j] = { kind = "key", worth = i * j, place = { i, j } }
  end
  level.rooms[i] = room
end

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local twin = {}
  for key, item in pairs(value) do
    twin[key] = copy(item)
  end
  return setmetatable(twin, getmetatable(value))
end

local function write(value, parts)
  if type(value) == "table" then
    table.insert(parts, "{")
    for key, item in pairs(value) do
      table.insert(parts, type(key) == "string" and key .. "=" or "")
      write(item, parts)
      table.insert(parts, ",")
    end
    table.insert(parts, "}")
  else
    table.insert(parts, type(value) == "string" and ("%q"):format(value) or tostring(value))
  end
  return parts
end

return function()
  frame = frame + 1
  level = copy(level)
  level.rooms[frame % 30 + 1].x = frame
  return #table.concat(write(level, {}))
end
