-- The cells that each tool covers, as runs along rows.

local Cells = require("assets.cells")

---@alias Span fun(x: integer, y: integer, length: integer)

local shapes = {}

---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return Box that has both cells at its corners
function shapes.boxOf(x1, y1, x2, y2)
  local width, height = math.abs(x2 - x1) + 1, math.abs(y2 - y1) + 1
  return { x = math.min(x1, x2), y = math.min(y1, y2), width = width, height = height }
end

---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param plot fun(x: integer, y: integer)
function shapes.line(x1, y1, x2, y2, plot)
  local steps = math.max(math.abs(x2 - x1), math.abs(y2 - y1), 1)
  for step = 0, steps do
    local share = step / steps
    plot(math.floor(x1 + (x2 - x1) * share + 0.5), math.floor(y1 + (y2 - y1) * share + 0.5))
  end
end

---How many cells an ellipse leaves out at each end of a row. A rectangle leaves out none.
---@param box Box
---@param row integer
---@param isRound boolean
---@return integer
local function insetAt(box, row, isRound)
  if row < 0 or row >= box.height then
    return box.width
  elseif not isRound then
    return 0
  end

  -- Slightly flattened, so that the smallest still lose their corners.
  local down = (2 * row + 1 - box.height) / (box.height - 0.2)
  local half = (box.width - 0.2) / 2 * math.sqrt(math.max(1 - down * down, 0))
  return math.min(math.ceil(box.width / 2 - half - 0.5), (box.width - 1) // 2)
end

---@param box Box
---@param isRound boolean
---@param span Span
function shapes.solid(box, isRound, span)
  for row = 0, box.height - 1 do
    local inset = insetAt(box, row, isRound)
    span(box.x + inset, box.y + row, box.width - 2 * inset)
  end
end

---@param box Box
---@param isRound boolean
---@param plot fun(x: integer, y: integer)
function shapes.outline(box, isRound, plot)
  for row = 0, box.height - 1 do
    local inset = insetAt(box, row, isRound)
    local inner = math.max(insetAt(box, row - 1, isRound), insetAt(box, row + 1, isRound))
    for x = inset, math.min(math.max(inner - 1, inset), (box.width - 1) // 2) do
      plot(box.x + x, box.y + row)
      plot(box.x + box.width - 1 - x, box.y + row)
    end
  end
end

---1 where a cell has this value, and 0 elsewhere.
---@param cells Cells
---@param value integer
---@return Grid
local function matching(cells, value)
  local mask = Grid.new(cells.width, cells.height)
  for y = 0, cells.height - 1 do
    for x = 0, cells.width - 1 do
      if cells:get(x, y) == value then
        mask:set(x, y, 1)
      end
    end
  end
  return mask
end

---@param cells Cells
---@param x integer
---@param y integer
---@param span Span
function shapes.flood(cells, x, y, span)
  local mask = matching(cells, cells:get(x, y))
  mask:flood(x, y, 2)
  mask:remap({ [1] = 0 })

  local box = assert(Cells.of(mask):bounds())
  for row = box.y, box.y + box.height - 1 do
    local start
    for column = box.x, box.x + box.width do
      if mask:get(column, row) ~= 0 then
        start = start or column
      elseif start then
        span(start, row, column - start)
        start = nil
      end
    end
  end
end

return shapes
