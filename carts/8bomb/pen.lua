-- Small drawing helpers that the other modules share.
local rules = require("rules")

local pen = {}

---Grids use 0 for "nothing here", so they hold the lightest colour as 8, which is drawn as 0.
pen.LIGHTEST = 8

local DARKEST = 7

---Calls `draw(thing, x)`, and again a screen away if the thing reaches across the seam.
---@generic T
---@param draw fun(thing: T, x: number)
---@param thing T
---@param x number
---@param reach number how far it extends to either side of `x`
function pen.wrapped(draw, thing, x, reach)
  draw(thing, x)
  if x < reach then
    draw(thing, x + rules.WIDTH)
  end
  if x > rules.WIDTH - reach then
    draw(thing, x - rules.WIDTH)
  end
end

---A filled circle that is rounder than `circFill`'s, and slower.
---@param x number
---@param y number
---@param radius integer
---@param color integer
function pen.disc(x, y, radius, color)
  for row = -radius, radius - 1 do
    local half = math.floor(math.sqrt(radius ^ 2 - (row + 0.5) ^ 2) + 0.5)
    rectFill(x - half, y + row, 2 * half, 1, color)
  end
end

---A rectangle without its corners.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
function pen.panel(x, y, width, height, color)
  rectFill(x + 1, y, width - 2, height, color)
  rectFill(x, y + 1, width, height - 2, color)
end

---Prints text with a dark shadow, so that it can be read on anything.
---@param x number
---@param y number
---@param text string|integer
---@param color integer
---@param scale? integer
function pen.label(x, y, text, color, scale)
  print(x + 1, y + 1, text, DARKEST, scale)
  print(x, y + 1, text, DARKEST, scale)
  print(x, y, text, color, scale)
end

---Prints a label in the middle of a row.
---@param y number
---@param text string|integer
---@param color integer
---@param scale? integer
function pen.centered(y, text, color, scale)
  pen.label((rules.WIDTH - textWidth(text, scale) + (scale or 1)) // 2, y, text, color, scale)
end

---Fills everything between a rolling line and `bottom`. The line joins up across the seam.
---@param y number the line's mean height
---@param swell number how far it strays from that
---@param bottom number
---@param color integer
function pen.hills(y, swell, bottom, color)
  local long, short = math.random() * math.pi * 2, math.random() * math.pi * 2
  local outline = { rules.WIDTH, bottom, 0, bottom }
  for x = 0, rules.WIDTH, 4 do
    local turn = x / rules.WIDTH * math.pi * 2
    outline[#outline + 1] = x
    outline[#outline + 1] = y + swell * (2 * math.sin(turn + long) + math.sin(3 * turn + short)) / 3
  end
  polyFill(outline, color)
end

return pen
