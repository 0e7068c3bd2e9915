-- Where lost cells grow back.

local SIDE_X, SIDE_Y = { 1, -1, 0, 0 }, { 0, 0, 1, -1 }
local SHARE = 0.12 -- of the missing cells grows each frame
local MOST_BUDS = 5 -- a frame
local GRACE = 8 -- frames for which a piece still grows after leaving a surface
local HURT_FRAMES = 4 -- pieces hurt within this of the latest loss have first call on new cells
local RIVALS = 3 -- random places that compete for each bud
local SAG = 0.8 -- how much being low counts in that contest, against being far from the wound

---@class Site An empty place beside a cell.
---@field piece Piece
---@field parent Cell
---@field side integer

local growth = {}

---A hollow is listed from several sides, so it fills sooner than a tip grows, and the organism
---stays plump.
---@param pieces Piece[]
---@return Site[]
local function listSites(pieces)
  local sites = {}
  for _, piece in ipairs(pieces) do
    local grid = piece.grid
    for _, cell in ipairs(piece.cells) do
      for side = 1, #SIDE_X do
        if grid:get(cell.x + SIDE_X[side], cell.y + SIDE_Y[side]) == 0 then
          sites[#sites + 1] = { piece = piece, parent = cell, side = side }
        end
      end
    end
  end
  return sites
end

---Takes a random site from the list. Favouring low ones far from the wound makes the organism
---flow away from the eraser, where an even chance would pile it into a tower.
---@param sites Site[]
---@param organism Organism
---@return Site
local function takeSite(sites, organism)
  local best, bestScore = 1, -math.huge
  for _ = 1, organism.wound and RIVALS or 1 do
    local index = math.random(#sites)
    local x, y = sites[index].parent.worldX, sites[index].parent.worldY
    local score = organism:distanceToWound(x, y) + y * SAG
    if score > bestScore then
      best, bestScore = index, score
    end
  end
  return table.remove(sites, best)
end

---@param stage Stage
---@param pieces Piece[]
---@param wanted integer
---@return integer grown
local function budOn(stage, pieces, wanted)
  local sites, grown = listSites(pieces), 0
  while grown < wanted and #sites > 0 do
    local site = takeSite(sites, stage.organism)
    local piece, dx, dy = site.piece, SIDE_X[site.side], SIDE_Y[site.side]
    local x, y = site.parent.x + dx, site.parent.y + dy
    if piece.grid:get(x, y) == 0 and stage:hasRoom(piece.body, piece:centerOf(x, y)) then
      piece:bud(site.parent, dx, dy)
      grown = grown + 1
    end
  end
  return grown
end

---Grows some of the missing cells on the pieces that touch a surface. Those hurt last come
---first: otherwise crumbs, or a piece left on a switch, would soak up the one being driven.
---@param stage Stage
---@param missing integer
---@return integer grown
function growth.regrow(stage, missing)
  local pieces, latest = stage.organism.pieces, math.huge
  for _, piece in ipairs(pieces) do
    latest = math.min(latest, piece.healed)
  end
  local hurt, others = {}, {}
  for _, piece in ipairs(pieces) do
    if piece.airborne <= GRACE then
      table.insert(piece.healed <= latest + HURT_FRAMES and hurt or others, piece)
    end
  end
  local wanted = math.min(math.ceil(missing * SHARE), MOST_BUDS)
  local grown = budOn(stage, hurt, wanted)
  return grown > 0 and grown or budOn(stage, others, wanted)
end

return growth
