-- A plate in the floor, which takes a quarter of the organism to press.

local LOAD = 25 -- cells
local REACH = 30 -- pixels above it within which a cell counts
local TRAVEL = 3
local ARROW_SPRITE = 24

local switch = { WIDTH = 20 }

---@param place Point Its left end.
---@param organism Organism
---@return number depth How far down it is, from 0 to 1.
function switch.depth(place, organism)
  return math.min(organism:countIn(place.x, place.y - REACH, switch.WIDTH, REACH) / LOAD, 1)
end

---@param place Point
---@param depth number
---@param frame integer
function switch.draw(place, depth, frame)
  local x, y, rise = place.x, place.y, math.ceil(TRAVEL * (1 - depth))
  rectFill(x - 1, y - rise - 1, switch.WIDTH + 2, rise + 7, 7)
  rectFill(x, y - rise, switch.WIDTH, rise + 3, 1)
  rectFill(x, y - rise, switch.WIDTH, 1, 0)
  rectFill(x - 2, y + 3, switch.WIDTH + 4, 2, 3)
  if depth < 1 then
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
