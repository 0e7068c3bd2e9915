-- What the painting tools do between a press and its release.

local Cells = require("assets.cells")
local shapes = require("paint.shapes")

---@class Ink
---@field pattern Cells repeats without end; its empty cells paint nothing
---@field erases? boolean where the pattern is not empty
---@field size? integer of a round nib. Without one, the pencil stamps the whole pattern.

---@class Stroke
---@field tool string
---@field ink Ink
---@field isSolid boolean
---@field before Cells
---@field startX integer
---@field startY integer
---@field x integer where it has come to
---@field y integer
---@field strip? Cells the pattern, as wide as the cells and lined up with them

local tools = {}

---@param stroke Stroke
---@param cells Cells
---@return Span
local function spanOf(stroke, cells)
  local pattern, size = stroke.ink.pattern, cells.size
  local anchorX, anchorY = stroke.startX, stroke.startY
  if stroke.ink.size then
    anchorX, anchorY = 0, 0
  end
  if not stroke.strip then
    stroke.strip = Cells.new(cells.width, pattern.height, size)
    for x = anchorX % pattern.width - pattern.width, cells.width - 1, pattern.width do
      stroke.strip:paste(pattern, x, 0)
    end
  end

  local options = { height = 1, transparent = 0, value = stroke.ink.erases and 0 or nil }
  return function(x, y, length)
    local left, right = math.max(x, 0), math.min(x + length, cells.width)
    if left < right then
      options.x, options.width = left * size, (right - left) * size
      options.y = (y - anchorY) % pattern.height
      cells.grid:copy(stroke.strip.grid, left * size, y, options)
    end
  end
end

---What the pencil covers at a cell.
---@param ink Ink
---@param x integer
---@param y integer
---@return Box
function tools.nibAt(ink, x, y)
  local size = ink.size
  if size then
    return { x = x - (size - 1) // 2, y = y - (size - 1) // 2, width = size, height = size }
  end
  return { x = x, y = y, width = ink.pattern.width, height = ink.pattern.height }
end

---@param stroke Stroke
---@param span Span
---@return fun(x: integer, y: integer)
local function plotOf(stroke, span)
  local ink, isFreehand = stroke.ink, stroke.tool == "pencil" or stroke.tool == "eraser"
  return function(x, y)
    if ink.size then
      shapes.solid(tools.nibAt(ink, x, y), ink.size > 3, span)
    elseif isFreehand then
      -- A block is stamped whole, in step with the first.
      x = x - (x - stroke.startX) % ink.pattern.width
      y = y - (y - stroke.startY) % ink.pattern.height
      shapes.solid(tools.nibAt(ink, x, y), false, span)
    else
      span(x, y, 1)
    end
  end
end

---Carries the stroke on to a cell.
---@param stroke Stroke
---@param cells Cells
---@param x integer
---@param y integer
function tools.extend(stroke, cells, x, y)
  local tool, span = stroke.tool, spanOf(stroke, cells)
  local plot, box = plotOf(stroke, span), shapes.boxOf(stroke.startX, stroke.startY, x, y)

  if tool == "pencil" or tool == "eraser" then
    shapes.line(stroke.x, stroke.y, x, y, plot)
  elseif tool == "fill" then
    shapes.flood(stroke.before, stroke.startX, stroke.startY, span)
  else
    cells:paste(stroke.before, 0, 0)
    if tool == "line" then
      shapes.line(stroke.startX, stroke.startY, x, y, plot)
    elseif stroke.isSolid then
      shapes.solid(box, tool == "ellipse", span)
    else
      shapes.outline(box, tool == "ellipse", plot)
    end
  end
  stroke.x, stroke.y = x, y
end

return tools
