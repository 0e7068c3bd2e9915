-- A map as pixels. It is kept in chunks, and in miniature, and only what changes is drawn again.

local Cells = require("assets.cells")
local mapText = require("assets.map_text")
local pixelText = require("assets.pixel_text")
local theme = require("kit.theme")
local ui = require("ui")

local picture = {}

---A pixel to a cell.
picture.miniature = Grid.new(1, 1)

local SIDE, CHUNK, MOST_CHUNKS, LEAST_DETAILED_ZOOM = 8, 16, 400, 4

---@type Value, Value, Value
local map, sheet, drawn = {}, {}, {}
---@type table<integer, Grid>, table<integer, Grid>, table<integer, integer>
local tiles, chunks, colors = {}, {}, {}
local chunkCount, version, look, chunkLook = 0, -1, "", ""
local current, fadesOthers = 1, false

---@param cell integer
---@return Grid
function picture.tile(cell)
  if not tiles[cell] then
    local pixels = sheet.pixels:clone(pixelText.spriteBox(sheet, (cell & mapText.SPRITE) - 1))
    pixels = cell & mapText.FLIP_D ~= 0 and pixels:turned("turn"):turned("flipH") or pixels
    pixels = cell & mapText.FLIP_H ~= 0 and pixels:turned("flipH") or pixels
    pixels = cell & mapText.FLIP_V ~= 0 and pixels:turned("flipV") or pixels
    tiles[cell] = pixels.grid
  end
  return tiles[cell]
end

---The commonest in its tile.
---@param cell integer
---@return integer
local function colorOf(cell)
  if not colors[cell] then
    local tile, most = picture.tile(cell), 0
    colors[cell] = ui.EDGE
    for color = theme.ART, theme.ART + 7 do
      if tile:count(color) > most then
        colors[cell], most = color, tile:count(color)
      end
    end
  end
  return colors[cell]
end

---@param index integer
---@return boolean
local function isShown(index)
  return index == current or not map["hidden" .. index]
end

---@param box Box
local function drawMiniature(box)
  local miniature = picture.miniature
  miniature:fill(0, box.x, box.y, box.width, box.height)
  for index, layer in ipairs(map) do
    local cells = layer:clone(box)
    local used = not map["hidden" .. index] and cells:bounds() or ui.box(0, 0, 0, 0)
    for y = used.y, used.y + used.height - 1 do
      for x = used.x, used.x + used.width - 1 do
        local cell = cells:get(x, y)
        if cell ~= 0 then
          miniature:set(box.x + x, box.y + y, colorOf(cell))
        end
      end
    end
  end
end

---@param cells Cells
---@return Grid
function picture.render(cells)
  local grid = Grid.new(cells.width * SIDE, cells.height * SIDE)
  for y = 0, cells:bounds() and cells.height - 1 or -1 do
    for x = 0, cells.width - 1 do
      local cell = cells:get(x, y)
      if cell ~= 0 then
        grid:copy(picture.tile(cell), x * SIDE, y * SIDE)
      end
    end
  end
  return grid
end

---@param column integer
---@param row integer
---@return integer
local function chunkKey(column, row)
  return row * mapText.LONGEST_SIDE + column
end

---@param column integer
---@param row integer
---@return Grid
local function chunkAt(column, row)
  local key = chunkKey(column, row)
  if not chunks[key] then
    local chunk = Grid.new(CHUNK * SIDE, CHUNK * SIDE)
    for index, layer in ipairs(map) do
      if isShown(index) then
        local grid = picture.render(layer:clone(ui.box(column * CHUNK, row * CHUNK, CHUNK, CHUNK)))
        grid:remap(fadesOthers and index ~= current and theme.FADED or {})
        chunk:copy(grid, 0, 0, { transparent = 0 })
      end
    end
    chunks[key], chunkCount = chunk, chunkCount + 1
  end
  return chunks[key]
end

---@param box Box
local function redraw(box)
  drawMiniature(box)
  for row = box.y // CHUNK, (box.y + box.height - 1) // CHUNK do
    for column = box.x // CHUNK, (box.x + box.width - 1) // CHUNK do
      chunks[chunkKey(column, row)] = nil
    end
  end
end

---@param asset Asset
---@param sprites Asset
---@param layer integer the one being edited, which shows even if it is hidden
---@param fades boolean
function picture.update(asset, sprites, layer, fades)
  map, sheet, current, fadesOthers = asset.value, sprites.value, layer, fades
  local newLook = ("%d %d %d"):format(sprites.version, map[1].width, map[1].height)
  for index = 1, #map do
    newLook = newLook .. (map["hidden" .. index] and " hidden" or " shown")
  end
  newLook = newLook .. " " .. asset.name

  if newLook ~= look then
    tiles, colors, drawn, chunkLook = {}, {}, {}, ""
    picture.miniature = Grid.new(map[1].width, map[1].height)
  end
  for index = 1, (newLook ~= look or asset.version ~= version) and #map or 0 do
    local box = map[index]:difference(drawn[index] or Cells.new(1, 1, mapText.CELL_SIZE))
    if box then
      redraw(box)
      drawn[index] = map[index]:clone()
    end
  end
  look, version = newLook, asset.version

  local newChunkLook = layer .. tostring(fades)
  if newChunkLook ~= chunkLook or chunkCount > MOST_CHUNKS then
    chunks, chunkCount, chunkLook = {}, 0, newChunkLook
  end
end

---@param viewport Viewport
function picture.draw(viewport)
  local zoom, corner = viewport.zoom, viewport:place(ui.box(0, 0, 1, 1))
  if zoom < LEAST_DETAILED_ZOOM then
    return picture.miniature:draw(corner.x, corner.y, { scale = zoom })
  end

  local box, pitch = viewport:visible(map[1].width, map[1].height), CHUNK * zoom
  for row = box.y // CHUNK, (box.y + box.height - 1) // CHUNK do
    for column = box.x // CHUNK, (box.x + box.width - 1) // CHUNK do
      local x, y = corner.x + column * pitch, corner.y + row * pitch
      chunkAt(column, row):draw(x, y, { scale = zoom / SIDE })
    end
  end
end

return picture
