-- Draws the organism in layers: an outline, the flesh, and a lit bead for each cell.

local OUTLINE, FLESH = 7, 3
local BUD_FRAMES = 10 -- a bud takes this long to slide out of its parent
local YOUNG_FRAMES = 22
local BEADS = { bud = 1, young = 2, lit = 3, plain = 4, shaded = 5 }
local LIT, SHADED = -0.2, 0.3 -- where shades change, in radii from a piece's centre
local PULSE_FRAMES = 150 -- between the ripples of light that cross a piece

local cells = {}

-- Where each cell of the piece being drawn appears, and its flesh's radius.
local xs, ys, radii = {}, {}, {} ---@type number[], number[], integer[]

---@param piece Piece
local function place(piece)
  for index, cell in ipairs(piece.cells) do
    local x, y, radius, parent = cell.worldX, cell.worldY, 3, cell.parent
    if parent and cell.age < BUD_FRAMES then
      local left = 1 - cell.age / BUD_FRAMES
      x, y = x + (parent.worldX - x) * left, y + (parent.worldY - y) * left
      radius = 2
    end
    xs[index], ys[index], radii[index] = x, y, radius
  end
end

---@param piece Piece
---@param outline integer
---@param flesh integer
local function drawFlesh(piece, outline, flesh)
  place(piece)
  for index = 1, #piece.cells do
    circFill(xs[index], ys[index], radii[index] + 1, outline)
  end
  for index = 1, #piece.cells do
    circFill(xs[index], ys[index], radii[index], flesh)
  end
end

---@param piece Piece
---@param frame integer
function cells.draw(piece, frame)
  drawFlesh(piece, OUTLINE, FLESH)
  local body = piece.body
  local centerX, centerY, size = body.centerX, body.centerY, body.radius
  local ripple = frame % PULSE_FRAMES * 0.5
  local inner, outer = ripple * ripple, (ripple + 3) * (ripple + 3)
  for index, cell in ipairs(piece.cells) do
    local x, y = xs[index], ys[index]
    local dx, dy = x - centerX, y - centerY
    local shadow, distance = (dy + dx / 2) / size, dx * dx + dy * dy
    local bead = shadow < LIT and BEADS.lit or shadow < SHADED and BEADS.plain or BEADS.shaded
    if cell.age < YOUNG_FRAMES then
      bead = cell.age < BUD_FRAMES and BEADS.bud or BEADS.young
    elseif distance > inner and distance < outer then
      bead = bead - 1
    end
    sprite(x - 2, y - 2, bead)
  end
end

local SEARCH_OUTLINE, SEARCH_FLESH = 3, 7
local FRONTIER, UNSEEN = 0, 5
local GROUP_SHADES = { 1, 3, 2, 4 }

---Shows the flood fill instead: each group in its own shade, and the frontier bright.
---@param piece Piece
function cells.drawSearch(piece)
  drawFlesh(piece, SEARCH_OUTLINE, SEARCH_FLESH)
  for index, cell in ipairs(piece.cells) do
    local group, isFrontier = piece.fill:group(cell.x, cell.y)
    local x, y = xs[index] - 1, ys[index] - 1
    if group == 0 then
      rectFill(x, y, 2, 2, UNSEEN)
    else
      rectFill(x, y, 3, 3, isFrontier and FRONTIER or GROUP_SHADES[group % #GROUP_SHADES + 1])
    end
  end
end

return cells
