-- A plate in the floor, which any cell presses.

local REACH = 5 -- pixels above it within which a cell counts
local ARROW_SPRITE = 24

local switch = { WIDTH = 20 }

---@param place Point Its left end.
---@param organism Organism
---@return boolean
function switch.isPressed(place, organism)
  return organism:countIn(place.x, place.y - REACH, switch.WIDTH, REACH) > 0
end

---@param place Point
---@param isDown boolean
---@param frame integer
function switch.draw(place, isDown, frame)
  local x, y, rise = place.x, place.y, isDown and 0 or 3
  rectFill(x - 1, y - rise - 1, switch.WIDTH + 2, rise + 7, 7)
  rectFill(x, y - rise, switch.WIDTH, rise + 3, 1)
  rectFill(x, y - rise, switch.WIDTH, 1, 0)
  rectFill(x - 2, y + 3, switch.WIDTH + 4, 2, 3)
  if not isDown then
    switch.point(x + switch.WIDTH // 2, y - 7, frame)
  end
end

---An arrow that bobs above a point.
---@param x number
---@param y number
---@param frame integer
function switch.point(x, y, frame)
  sprite(x - 4, y - 8 + math.sin(frame / 10) * 2, ARROW_SPRITE)
end

return switch
