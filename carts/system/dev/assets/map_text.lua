-- Maps as text. A map's value has its layers at 1 and up, and "name1", "hidden1" and so on.

local Cells = require("assets.cells")
local lines = require("assets.lines")

local mapText = { CELL_SIZE = 2, LEAST_WIDTH = 128, LEAST_HEIGHT = 64, LONGEST_SIDE = 1024 }

mapText.SPRITE, mapText.FLIP_D, mapText.FLIP_V, mapText.FLIP_H = 0x1fff, 0x2000, 0x4000, 0x8000

local MARKS, FLIPS_SHIFT, CSV_FLIPS_SHIFT = "+tvlhrux", 13, 29

---@param cell integer
---@return string
local function spell(cell)
  local number, flips = (cell & mapText.SPRITE) - 1, cell >> FLIPS_SHIFT
  if cell == 0 then
    return ".."
  elseif flips == 0 and number < 256 then
    return ("%02x"):format(number)
  end
  return ("%s%03x"):format(MARKS:sub(flips + 1, flips + 1), number)
end

---@param cell integer
---@return string
local function spellForCsv(cell)
  return tostring((cell & mapText.SPRITE) - 1 | cell >> FLIPS_SHIFT << CSV_FLIPS_SHIFT)
end

---@param row string
---@param words string[] an empty list to put them in
---@return string[]? words nil if it is no row
local function wordsOf(row, words)
  local at = 1
  while at <= #row do
    local word = row:match("^%x%x", at)
      or row:match("^%.%.", at)
      or row:match("^[+tvlhruxTVLHRUX]%x%x%x", at)
    if not word then
      return nil
    end
    words[#words + 1], at = word, at + #word
  end
  return words
end

---@param cells Cells
---@return string
function mapText.rows(cells)
  local rows = {}
  for y = 0, cells.height - 1 do
    local words = {}
    for x = 0, cells.width - 1 do
      words[x + 1] = spell(cells:get(x, y))
    end
    rows[y + 1] = table.concat(words)
  end
  return table.concat(rows, "\n")
end

---@param text string
---@return Cells? nil if the text is not rows of a map
function mapText.parse(text)
  local rows, width = {}, 0
  for _, line in ipairs(lines.split(text)) do
    local words = wordsOf(select(2, lines.parts(line)), {})
    if not words then
      return nil
    end
    rows[#rows + 1], width = #words > 0 and words or nil, math.max(width, #words)
  end
  if width == 0 or math.max(width, #rows) > mapText.LONGEST_SIDE then
    return nil
  end

  local cells = Cells.new(width, #rows, mapText.CELL_SIZE)
  for y, words in ipairs(rows) do
    for x, word in ipairs(words) do
      local flips = #word == 4 and MARKS:find(word:sub(1, 1):lower(), 1, true) - 1 or 0
      local number = tonumber(word:match("%x*$"), 16)
      cells:set(x - 1, y - 1, number and number + 1 | flips << FLIPS_SHIFT or 0)
    end
  end
  return cells
end

---How the rows of a format are taken apart and put together.
---@class RowFormat
---@field split fun(line: Line, words: string[])
---@field store fun(line: Line, row: string)
---@field spell fun(cell: integer): string
---@field separator string

---@type RowFormat
local HEX = {
  split = function(line, words)
    wordsOf(select(2, lines.parts(line)), words)
  end,
  store = lines.replace,
  spell = spell,
  separator = "",
}

---@param rows Line[]
---@param added string[] takes the rows after those
---@param before Cells
---@param after Cells
---@param format RowFormat
local function patchRows(rows, added, before, after, format)
  local firstAdded, empty = #added - #rows + 1, format.spell(0)
  -- A new list for each row would scatter the rows through memory, with no room left to join them.
  local words = {}
  for _, y in ipairs(before:rowsThatDiffer(after)) do
    for index = #words, 1, -1 do
      words[index] = nil
    end
    if rows[y + 1] then
      format.split(rows[y + 1], words)
    end
    for x = 0, math.max(before.width, after.width) - 1 do
      if before:get(x, y) ~= after:get(x, y) then
        for index = #words + 1, x do
          words[index] = empty
        end
        words[x + 1] = format.spell(after:get(x, y))
      end
    end

    local row = table.concat(words, format.separator)
    if rows[y + 1] then
      format.store(rows[y + 1], row)
    else
      for index = #added + 1, firstAdded + y do
        added[index] = index == firstAdded + y and row or empty
      end
    end
  end
end

---@param text Line[]
---@param before Value
---@param after Value
function mapText.patchCsv(text, before, after)
  local whole, rows = lines.join(text, "\n"), {}
  local separator = whole:match(",") or whole:match(";") or whole:match("\t") or ","
  for _, line in ipairs(text) do
    local isRow = line.text:find("%S") or separator == "\t" and line.text:find("^\t")
    rows[#rows + 1] = isRow and line or nil
  end

  patchRows(rows, rows[#rows].after, before[1], after[1], {
    split = function(line, words)
      for word in (line.text .. separator):gmatch("(.-)" .. separator) do
        words[#words + 1] = word
      end
    end,
    store = function(line, row)
      line.text = row
    end,
    spell = spellForCsv,
    separator = separator,
  })
end

---@param text Line[]
---@return { heading: Line?, rows: Line[] }[] layers
---@return Line[] sizes
---@return boolean hasObjects
local function findLayers(text)
  local layers, sizes, hasObjects = {}, {}, false
  for _, line in ipairs(text) do
    local _, content = lines.parts(line)
    local word = content:sub(1, #"objects "):match("^%S*"):lower()
    if word == "size" then
      sizes[#sizes + 1] = line
    elseif word == "layer" then
      layers[#layers + 1] = { heading = line, rows = {} }
    elseif word == "object" or word == "objects" then
      hasObjects = true
    elseif word ~= "" then
      layers[1] = layers[1] or { rows = {} }
      table.insert(layers[#layers].rows, line)
    end
  end
  return layers, sizes, hasObjects
end

---@param map Value
---@param index integer
---@return string
local function heading(map, index)
  local name = map["name" .. index]
  name = name
    and name:gsub('[%c"\\%]]', function(character)
      return ("\\x%02x"):format(character:byte())
    end)
  return "layer"
    .. (name and ' name="' .. name .. '"' or "")
    .. (map["hidden" .. index] and " visible=false" or "")
end

---@param layer { heading: Line?, rows: Line[] }
---@param text string
local function patchHeading(layer, text)
  local line = layer.heading
  if not line then
    table.insert(layer.rows[1].before, text)
    return
  end
  local unquoted = line.text:gsub('"[^"]*"', function(quoted)
    return ("_"):rep(#quoted)
  end)
  local comment = unquoted:find("%s*#")
  line.text = line.text:match("^%s*") .. text .. (comment and line.text:sub(comment) or "")
end

---A map without a `size` line is as large as its tiles need.
---@param map Value
---@return boolean
local function sizeGoesWithoutSaying(map)
  local width, height = mapText.LEAST_WIDTH, mapText.LEAST_HEIGHT
  for _, layer in ipairs(map) do
    local box = layer:bounds()
    width = math.max(width, box and box.x + box.width or 0)
    height = math.max(height, box and box.y + box.height or 0)
  end
  return width == map[1].width and height == map[1].height
end

---@param text Line[]
---@param sizes Line[]
---@param before Value
---@param after Value
local function patchSize(text, sizes, before, after)
  local width, height = after[1].width, after[1].height
  local size = ("size columns=%d rows=%d"):format(width, height)
  if #sizes == 0 and not sizeGoesWithoutSaying(after) then
    table.insert(text[1].before, 1, size)
  elseif #sizes > 0 and (before[1].width ~= width or before[1].height ~= height) then
    for _, line in ipairs(sizes) do
      lines.replace(line, size)
    end
  end
end

---@param text Line[]
---@param before Value
---@param after Value
function mapText.patch(text, before, after)
  local layers, sizes, hasObjects = findLayers(text)
  local nothing = Cells.new(1, 1, mapText.CELL_SIZE)
  for index = 1, math.max(#layers, #after) do
    local layer, title = layers[index], heading(after, index)
    if not after[index] then
      layer.heading.text = nil
      for _, row in ipairs(layer.rows) do
        row.text = nil
      end
    elseif layer then
      local last = layer.rows[#layer.rows] or layer.heading
      patchRows(layer.rows, last.after, before[index], after[index], HEX)
      if title ~= heading(before, index) then
        patchHeading(layer, title)
      end
    else
      if #after > 1 or title ~= "layer" or hasObjects and after[index]:bounds() then
        lines.append(text, title, true)
      end
      patchRows({}, text[#text].before, nothing, after[index], HEX)
    end
  end
  patchSize(text, sizes, before, after)
end

return mapText
