-- Where lost cells grow back.

local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local SHARE = 0.07 -- of the missing cells grows each frame
local MOST_BUDS = 3 -- a frame
local GRACE = 8 -- frames for which a piece still grows after leaving a surface
local REACH = 16 -- pixels from the last wound within which a piece has first call on new cells

local growth = {}

---Lists each empty side of each cell. A hollow is listed from several sides, so it fills sooner
---than a tip grows, and the organism stays plump.
---@param pieces Piece[]
---@return {piece: Piece, parent: Cell, side: integer[]}[]
local function openSides(pieces)
  local sites = {}
  for _, piece in ipairs(pieces) do
    local grid = piece.grid
    for _, cell in ipairs(piece.cells) do
      for index = 1, #SIDES do
        local side = SIDES[index]
        if grid:get(cell.x + side[1], cell.y + side[2]) == 0 then
          sites[#sites + 1] = { piece = piece, parent = cell, side = side }
        end
      end
    end
  end
  return sites
end

---@param stage Stage
---@param pieces Piece[]
---@param wanted integer
---@return integer grown
local function budOn(stage, pieces, wanted)
  local sites, grown = openSides(pieces), 0
  while grown < wanted and #sites > 0 do
    local site = table.remove(sites, math.random(#sites))
    local piece, dx, dy = site.piece, site.side[1], site.side[2]
    local x, y = site.parent.x + dx, site.parent.y + dy
    if piece.grid:get(x, y) == 0 and stage:hasRoom(piece.body, piece:centerOf(x, y)) then
      piece:bud(site.parent, dx, dy)
      grown = grown + 1
    end
  end
  return grown
end

---Grows some of the missing cells on the pieces that touch a surface. Those near the last wound
---come first: otherwise a piece left on a switch would soak up the one being driven.
---@param stage Stage
---@param missing integer
---@return integer grown
function growth.regrow(stage, missing)
  local organism = stage.organism
  local near, far = {}, {}
  for _, piece in ipairs(organism.pieces) do
    if piece.airborne <= GRACE then
      local body = piece.body
      local dx, dy = body.centerX - organism.woundX, body.centerY - organism.woundY
      table.insert(math.sqrt(dx * dx + dy * dy) < body.radius + REACH and near or far, piece)
    end
  end
  local wanted = math.min(math.ceil(missing * SHARE), MOST_BUDS)
  local grown = budOn(stage, near, wanted)
  return grown > 0 and grown or budOn(stage, far, wanted)
end

return growth
