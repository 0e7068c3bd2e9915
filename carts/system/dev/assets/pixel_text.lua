-- Sprites, images and palettes as text.

local Cells = require("assets.cells")
local lines = require("assets.lines")
local theme = require("kit.theme")
local ui = require("ui")

local pixelText = {}

local SIDE, COLORS, LONGEST_ROW = 8, 8, 4096

---@param pixels Cells
---@param box Box
---@return string
function pixelText.rows(pixels, box)
  local rows = {}
  for y = box.y, box.y + box.height - 1 do
    local row = {}
    for x = box.x, box.x + box.width - 1 do
      local value = pixels:get(x, y)
      row[#row + 1] = value == 0 and "." or tostring(value - theme.ART)
    end
    rows[#rows + 1] = table.concat(row)
  end
  return table.concat(rows, "\n")
end

---@param sheet Value
---@param number integer
---@return Box in pixels
function pixelText.spriteBox(sheet, number)
  local columns = sheet.types.width
  return ui.box(number % columns * SIDE, number // columns * SIDE, SIDE, SIDE)
end

---@param sheet Value
---@param number integer
---@return integer
local function typeOf(sheet, number)
  return sheet.types:get(number % sheet.types.width, number // sheet.types.width)
end

---@param sheet Value
---@param number integer
---@return string
local function heading(sheet, number)
  local kind = typeOf(sheet, number)
  return "@" .. number .. (kind ~= 0 and " type=" .. kind or "")
end

---@param sheet Value
---@param number integer
---@return string
function pixelText.sprite(sheet, number)
  local rows = pixelText.rows(sheet.pixels, pixelText.spriteBox(sheet, number))
  return heading(sheet, number) .. "\n" .. rows
end

---@param sheet Value
---@return string
function pixelText.sheet(sheet)
  local texts = {}
  for number = 0, sheet.types.width * sheet.types.height - 1 do
    local isUsed = sheet.pixels:clone(pixelText.spriteBox(sheet, number)):bounds()
    texts[#texts + 1] = isUsed and pixelText.sprite(sheet, number) .. "\n" or nil
  end
  return table.concat(texts)
end

---Reads plain rows, or sprites, which lie as they would on a sheet of that many columns.
---@param text string
---@param columns integer
---@return Cells? pixels nil if the text is neither
---@return Cells? types if it is sprites
function pixelText.parse(text, columns)
  local rows, headings, x, y = {}, {}, 0, 0
  local left, top, right, bottom = math.maxinteger, math.maxinteger, 0, 0
  for _, line in ipairs(lines.split(text)) do
    local _, content = lines.parts(line)
    local number = tonumber(content:match("^@(%d%d?%d?%d?)%f[%D]"))
    if number then
      x, y = number % columns * SIDE, number // columns * SIDE
      headings[#headings + 1] = { x = x, y = y, kind = tonumber(content:match("=%s*(%d+)")) or 0 }
    elseif content:find("^[0-7.]+$") then
      rows[#rows + 1], y = { x = x, y = y, text = content }, y + 1
      left, top = math.min(left, x), math.min(top, y - 1)
      right, bottom = math.max(right, x + #content), math.max(bottom, y)
    elseif content ~= "" then
      return nil
    end
  end
  if #rows == 0 or math.max(right - left, bottom - top) > LONGEST_ROW then
    return nil
  end

  local pixels = Cells.new(right - left, bottom - top)
  for _, row in ipairs(rows) do
    for at, color in row.text:gmatch("()(%d)") do
      pixels:set(row.x - left + at - 1, row.y - top, theme.ART + tonumber(color))
    end
  end

  local types = Cells.new((pixels.width + SIDE - 1) // SIDE, (pixels.height + SIDE - 1) // SIDE)
  for _, found in ipairs(headings) do
    types:set((found.x - left) // SIDE, (found.y - top) // SIDE, math.min(found.kind, 255))
  end
  return pixels, #headings > 0 and types or nil
end

---@param texts Line[][]
---@return table<integer, { heading: Line, rows: Line[] }> by number
function pixelText.findSprites(texts)
  local sprites, current = {}, nil
  for _, text in ipairs(texts) do
    for _, line in ipairs(text) do
      local _, content = lines.parts(line)
      local number = content:match("^@%s*(%d+)")
      if number then
        current = { heading = line, rows = {} }
        sprites[tonumber(number)] = current
      elseif current and content:find("^[0-7.]") then
        table.insert(current.rows, line)
      end
    end
  end
  return sprites
end

---@param before Value
---@param after Value
---@return integer[] numbers
local function spritesThatDiffer(before, after)
  local rows, numbers, columns = {}, {}, after.types.width
  for _, y in ipairs(before.pixels:rowsThatDiffer(after.pixels)) do
    rows[y // SIDE] = true
  end
  for _, y in ipairs(before.types:rowsThatDiffer(after.types)) do
    rows[y] = true
  end

  for row = 0, after.types.height - 1 do
    for number = row * columns, rows[row] and (row + 1) * columns - 1 or -1 do
      local box = pixelText.spriteBox(after, number)
      local isSame = before.pixels:matches(after.pixels, box)
        and typeOf(before, number) == typeOf(after, number)
      numbers[#numbers + 1] = not isSame and number or nil
    end
  end
  return numbers
end

---@param line Line
---@param kind integer
local function patchType(line, kind)
  local _, content = lines.parts(line)
  local patched, count = content:gsub("(=%s*)%d+", "%1" .. kind)
  lines.replace(line, count > 0 and patched or content .. " type=" .. kind)
end

---@param texts Line[][]
---@param before Value
---@param after Value
---@param inImage integer how many sprites lie in sprites.png, where text needs no rows for them
function pixelText.patchSprites(texts, before, after, inImage)
  local sprites = pixelText.findSprites(texts)
  for _, number in ipairs(spritesThatDiffer(before, after)) do
    local found, box = sprites[number], pixelText.spriteBox(after, number)
    local hasNewType = typeOf(before, number) ~= typeOf(after, number)
    if found then
      for row, line in ipairs(found.rows) do
        lines.replace(line, pixelText.rows(after.pixels, ui.box(box.x, box.y + row - 1, SIDE, 1)))
      end
      if hasNewType then
        patchType(found.heading, typeOf(after, number))
      end
    elseif number >= inImage then
      lines.append(texts[#texts], pixelText.sprite(after, number))
    elseif hasNewType then
      lines.append(texts[#texts], heading(after, number))
    end
  end
end

---@param text Line[]
---@return Line[] those that are more than a comment
local function rowsOf(text)
  local rows = {}
  for _, line in ipairs(text) do
    rows[#rows + 1] = select(2, lines.parts(line)) ~= "" and line or nil
  end
  return rows
end

---@param text Line[]
---@param before Cells? nil for a new image
---@param after Cells
function pixelText.patchImage(text, before, after)
  local rows, isResized = rowsOf(text), not before or before.width ~= after.width
  local hasChanged = {}
  for _, y in ipairs(before and before:rowsThatDiffer(after) or {}) do
    hasChanged[y] = true
  end

  for y = 0, math.max(#rows, after.height) - 1 do
    local line, box = rows[y + 1], ui.box(0, y, after.width, 1)
    if y >= after.height then
      line.text = nil
    elseif not line then
      lines.append(text, pixelText.rows(after, box))
    elseif isResized or hasChanged[y] then
      lines.replace(line, pixelText.rows(after, box))
    end
  end
end

---@param text Line[]
---@param before Value
---@param after Value
function pixelText.patchPalette(text, before, after)
  local count = 0
  for _, line in ipairs(text) do
    if line.text:find("%x") then
      count = count + 1
      if before[count] ~= after[count] then
        line.text = line.text:gsub("%x+", ("%06x"):format(after[count]))
      end
    end
  end

  -- A short palette repeats its last colour.
  local needed = COLORS
  while needed > 1 and after[needed] == after[needed - 1] do
    needed = needed - 1
  end
  for index = count + 1, needed do
    lines.append(text, ("%06x"):format(after[index]))
  end
end

return pixelText
