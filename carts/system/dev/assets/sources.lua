-- Where an asset's text is: a whole file, or a block in the main file.

---@class Source
---@field kind string
---@field name string
---@field file string
---@field line integer the first inside a block, or 0 for a whole file
---@field isTileset boolean

---The cart as its files have it.
---@class LoadedCart
---@field assets { kind: string, name: string, value: Value }[]
---@field sources Source[]
---@field refused { kind: string, name: string }[] images and maps that do not load
---@field tiledPixels table<integer, boolean> the sprites that a Tiled tileset has drawn
---@field tiledTypes table<integer, boolean> those, and any other that one has given a type
---@field contents table<string, string> by file
---@field files? string[] all that are in its folder
---@field isOneFile boolean
---@field paletteFile? string
---@field margin integer of sprites.png, like the next two
---@field spacing integer
---@field transparent? integer

local sources = { MAIN = "main.lua" }

local BYTE_ORDER_MARK = "\239\187\191"

---@param content string
---@return integer
local function startOf(content)
  return content:sub(1, 3) == BYTE_ORDER_MARK and 4 or 1
end

---@param content? string
---@return string
function sources.newlineOf(content)
  local at = content and content:find("[\r\n]")
  return content and at and content:match("^\r?\n?", at) or "\n"
end

---@param cart LoadedCart
---@param asset Asset
---@return Source[] texts
---@return Source? png
---@return Source? foreign one that another program edits: a Tiled map, or its tileset
function sources.of(cart, asset)
  local texts, png, foreign = {}, nil, nil
  for _, source in ipairs(cart.sources) do
    if source.kind == asset.kind and source.name == asset.name then
      if source.isTileset or source.file:find("%.tm[xj]$") then
        foreign = source
      elseif source.file:find("%.png$") then
        png = source
      else
        texts[#texts + 1] = source
      end
    end
  end
  return texts, png, foreign
end

---@param content string
---@param source Source
---@return integer from the first byte of the text
---@return integer stop the one after its last
---@return integer marker where a block starts
local function locate(content, source)
  local marker = startOf(content)
  if source.line == 0 then
    return marker, #content + 1, marker
  end

  for _ = 3, source.line do
    marker = content:match("^\r?\n?()", content:find("[\r\n]", marker))
  end
  local stop =
    assert(content:find("]" .. content:match("^%-%-%[(=*)%[", marker) .. "]", marker, true))
  local from = math.min(content:match("^[^\r\n]*\r?\n?()", marker), stop)

  -- The closing brackets may be indented, or follow two dashes.
  local closer = content:sub(math.max(from, stop - 80), stop - 1):match("[ \t]*%-%-%s*$")
    or content:sub(math.max(from, stop - 80), stop - 1):match("[ \t]*$")
  return from, stop - #closer, marker
end

---@param cart LoadedCart
---@param source Source
---@return string
function sources.read(cart, source)
  local content = cart.contents[source.file]
  local from, stop = locate(content, source)
  return stop - from == #content and content or content:sub(from, stop - 1)
end

---@param cart LoadedCart
---@param source Source
---@param text string
---@return string content of its file
function sources.replace(cart, source, text)
  local content = cart.contents[source.file]
  local from, stop = locate(content, source)
  if stop - from == #content then
    return text
  end

  local head = content:sub(1, from - 1)
  local needsLine = source.line > 0 and text ~= "" and not head:find("[\r\n]", -1)
  return head .. (needsLine and sources.newlineOf(content) or "") .. text .. content:sub(stop)
end

---@param cart LoadedCart
---@param file string
---@return string? other a file that writing this one could replace, and that is no part of the cart
function sources.inTheWayOf(cart, file)
  for _, other in ipairs(not cart.contents[file] and cart.files or {}) do
    if other:lower() == file:lower() then
      return other
    end
  end
end

---@param cart LoadedCart
---@param file string
---@param content string? nil if it has been removed
---@param newSources Source[]
function sources.noteWrite(cart, file, content, newSources)
  cart.contents[file], cart.sources = content, newSources
  for index, other in ipairs(not content and cart.files or {}) do
    if other == file then
      table.remove(cart.files, index)
    end
  end
end

---@param cart LoadedCart
---@return string
function sources.newPaletteFile(cart)
  local file, number = "palette.hex", 1
  while sources.inTheWayOf(cart, file) do
    number = number + 1
    file = ("palette-%d.hex"):format(number)
  end
  return file
end

---A place for an asset that has no text yet.
---@param cart LoadedCart
---@param asset Asset
---@param text string
---@return string file
---@return string content
function sources.add(cart, asset, text)
  local kind, name = asset.kind, asset.name
  if not cart.isOneFile then
    local file = name == "" and kind .. ".txt" or kind .. "s/" .. name .. ".txt"
    return kind == "palette" and cart.paletteFile or file, text
  end

  local content = cart.contents[sources.MAIN]
  local newline, isPlain = sources.newlineOf(content), name == "" and kind ~= "palette"
  local marker = (isPlain and "" or "dusk8:") .. kind .. (name == "" and "" or " " .. name)
  local block = newline .. "--[[" .. marker .. newline .. text .. "]]"
  return sources.MAIN,
    content .. (content:find("[\r\n]", -1) and block .. newline or newline .. block)
end

---Takes away what `add` made: a file, or a block with the lines that it put around it.
---@param cart LoadedCart
---@param source Source
---@return string? content
function sources.remove(cart, source)
  if source.line == 0 then
    return nil
  end

  local content = cart.contents[source.file]
  local _, stop, marker = locate(content, source)
  local newline, after = sources.newlineOf(content), content:match("%]=*%]()", stop)
  local head, tail = content:sub(1, marker - 1), content:sub(after)

  ---@param text string
  ---@return string
  local function withoutLastNewline(text)
    return text:sub(-#newline) == newline and text:sub(1, -#newline - 1) or text
  end
  if tail == "" then
    return withoutLastNewline(withoutLastNewline(head))
  end
  return (head:sub(-2 * #newline) == newline:rep(2) and withoutLastNewline(head) or head)
    .. tail:gsub("^" .. newline, "")
end

---@param cart LoadedCart
---@param isNamed boolean
---@return string content of the main file, with or without the header that names a new palette
function sources.namePalette(cart, isNamed)
  local content = cart.contents[sources.MAIN]
  local start, line = startOf(content), "-- palette: " .. cart.paletteFile
  line = line .. sources.newlineOf(content)
  local from, to = content:find(line, 1, true)
  if isNamed then
    return content:sub(1, start - 1) .. line .. content:sub(start)
  end
  return from and content:sub(1, from - 1) .. content:sub(to + 1) or content
end

return sources
