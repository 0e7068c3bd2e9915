-- How the beetle looks.

local switch = require("props.switch")

local WIDTH, HEIGHT = 76, 28
local LEG_ROOM = 7
local CHITIN, SEAM = 1, 2
local LOOK = { colors = { [CHITIN] = 6, [SEAM] = 3 }, lit = 1, shaded = 3 }

local art = { WIDTH = WIDTH, HEIGHT = HEIGHT }

---Its shape, for the physics too: a back that is flat enough to ride on.
art.SHELL = Grid.new(WIDTH, HEIGHT - LEG_ROOM)
drawTo(art.SHELL)
polyFill({ 0, 21, 0, 11, 4, 6, 11, 3, 26, 0, 50, 0, 65, 3, 72, 6, 76, 11, 76, 21 }, CHITIN)
for x = 13, WIDTH - 10, 10 do
  line(x, 5, x - 2, 20, SEAM)
end
drawTo()

---@param body Body
---@param heading integer|nil -1 or 1 while it lives.
---@param frame integer
function art.draw(body, heading, frame)
  local belly = body.y + HEIGHT - LEG_ROOM
  for leg = 0, 5 do
    local hipX = body.x + 10 + leg * 11
    local stride = heading and 4 * math.sin(frame / 7 + leg * 2) or 6
    polyFill({ hipX - 2, belly - 1, hipX + 2, belly - 1, hipX + stride, belly + LEG_ROOM + 1 }, 7)
  end
  body:draw(LOOK)

  -- It has a head at each end, and the one behind sleeps.
  for side = -1, 1, 2 do
    local x, isAwake = body.x + WIDTH / 2 + side * (WIDTH / 2 - 5), side == heading
    local gape = isAwake and 2 + 2 * math.sin(frame / 4) or 0
    polyFill({ x, belly - 3, x + side * 11, belly + 1 - gape, x, belly + 2 }, 1)
    polyFill({ x, belly + 2, x + side * 10, belly + 3 + gape, x, belly + 6 }, 2)
    circFill(x, belly - 7, 4, 7)
    if isAwake then
      circFill(x + side, belly - 7, 3, 0)
      setPixel(x + 2 * side, belly - 7, 7)
    else
      line(x - 2, belly - 7, x + 2, belly - 7, 2)
    end
  end
end

---@param x number
---@param y number
---@param smothered number|nil From 0 to 1, for the one that glows.
---@param frame integer
function art.drawSpot(x, y, smothered, frame)
  circFill(x, y, 5, 7)
  circFill(x, y, 4, smothered and frame // 8 % 2 or 3)
  if smothered then
    circStroke(x, y, 12 - 7 * smothered, 0)
    switch.point(x, y - 13, frame)
  end
end

return art
