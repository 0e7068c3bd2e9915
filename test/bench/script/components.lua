-- Entities as sets of components: tables keyed by objects and by strings, walked with `pairs`.
local places, speeds, lives, frame = {}, {}, {}, 0

local function spawn(i)
  local entity = { tags = { solid = true, ["team" .. i % 4] = true } }
  places[entity] = { x = i % 128, y = i % 77 }
  speeds[entity] = i % 3 > 0 and { x = i % 5 - 2, y = 1 } or nil
  lives[entity] = i % 40 + 1
end

return function()
  frame = frame + 1
  for i = 1, 40 do
    spawn(frame * 40 + i)
  end
  for entity, speed in pairs(speeds) do
    local place = places[entity]
    place.x, place.y = (place.x + speed.x) % 128, (place.y + speed.y) % 128
  end
  for entity, life in pairs(lives) do
    if life == 1 then
      places[entity], speeds[entity], lives[entity] = nil, nil, nil
    else
      lives[entity] = life - 1
    end
  end

  local counts, occupied, crowded = {}, {}, 0
  for entity, place in pairs(places) do
    for tag in pairs(entity.tags) do
      counts[tag] = (counts[tag] or 0) + 1
    end
    local cell = math.floor(place.x / 8) .. "," .. math.floor(place.y / 8)
    crowded, occupied[cell] = crowded + (occupied[cell] and 1 or 0), true
  end
  return counts.solid + counts.team1 + crowded
end
