-- Writes an asset into its own files. Each time, it patches the text as the author left it, so that
-- undoing an edit also undoes all that the edit did to the file.

local lines = require("assets.lines")
local mapText = require("assets.map_text")
local pixelText = require("assets.pixel_text")
local sheetPng = require("assets.sheet_png")
local soundText = require("assets.sound_text")
local sources = require("assets.sources")
local values = require("assets.values")

---An asset as another program last left it.
---@class Origin
---@field cart LoadedCart
---@field value Value
---@field palette Value
---@field texts string[]
---@field png? string
---@field namesPalette boolean

---Replaces or removes a file, and brings the cart up to date. False if it could not.
---@alias Write fun(file: string, content: string?): boolean

local writer = {}

---@param cart LoadedCart
---@param asset Asset
---@return string[] texts
---@return string? png
function writer.read(cart, asset)
  local texts, png = sources.of(cart, asset)
  local read = {}
  for index, source in ipairs(texts) do
    read[index] = sources.read(cart, source)
  end
  return read, png and cart.contents[png.file]
end

---@param cart LoadedCart
---@param asset Asset
---@return string[] one for each of its text sources, or one for a new source
local function patchTexts(cart, asset)
  local origin, texts, places = asset.origin, {}, sources.of(cart, asset)
  for index = 1, math.max(#origin.texts, 1) do
    texts[index] = lines.split(origin.texts[index] or "")
  end

  local before, after = origin.value, asset.value
  if asset.kind == "sprites" then
    pixelText.patchSprites(texts, before, after, (sheetPng.measure(origin.png, origin.cart)))
  elseif asset.kind == "sound" then
    soundText.patch(texts, before, after)
  elseif asset.kind == "image" and not origin.png then
    pixelText.patchImage(texts[1], before.pixels, after.pixels)
  elseif asset.kind == "palette" and not values.equal(before, after) then
    pixelText.patchPalette(texts[1], before, after)
  elseif asset.kind == "map" and places[1] and places[1].file:find("%.csv$") then
    mapText.patchCsv(texts[1], before, after)
  elseif asset.kind == "map" then
    mapText.patch(texts[1], before, after)
  end

  local joined = {}
  for index, text in ipairs(texts) do
    local isFile = places[index] and places[index].line == 0 and (origin.texts[index] or "") ~= ""
    local sample = isFile and origin.texts[index] or cart.contents[sources.MAIN]
    joined[index] = lines.join(text, sources.newlineOf(sample))
  end
  return joined
end

---@param asset Asset
---@param palette Value
---@return string? png
---@return string? problem
local function patchPng(asset, palette)
  local origin = asset.origin
  local before, after, transparent = origin.value.pixels, asset.value.pixels, nil
  if asset.kind == "sprites" then
    before, after = sheetPng.layOut(origin.value, origin), sheetPng.layOut(asset.value, origin)
    transparent = origin.cart.transparent
  end
  return dev.patchPng(
    assert(origin.png),
    before.grid,
    origin.palette,
    after.grid,
    palette,
    transparent
  )
end

---@param cart LoadedCart
---@param asset Asset
---@param index integer
---@param text string
---@param write Write
---@return boolean
local function writeText(cart, asset, index, text, write)
  local source, isWanted = sources.of(cart, asset)[index], text ~= ""
  isWanted = isWanted or asset.name ~= "" and next(asset.value) ~= nil
  if not source then
    return not isWanted or write(sources.add(cart, asset, text))
  elseif not isWanted and #asset.origin.texts == 0 then
    return write(source.file, sources.remove(cart, source))
  end
  return text == sources.read(cart, source)
    or write(source.file, sources.replace(cart, source, text))
end

---A cart's first palette needs a name in the header too. The cart has to load after each step.
---@param cart LoadedCart
---@param asset Asset
---@param text string
---@param write Write
---@return boolean
local function writeFirstPalette(cart, asset, text, write)
  local isNamed, isWanted = cart.paletteFile ~= nil, text ~= ""
  cart.paletteFile = cart.paletteFile or sources.newPaletteFile(cart)

  local comesFirst = isWanted ~= cart.isOneFile
  local isWritten = not comesFirst or writeText(cart, asset, 1, text, write)
  if isWritten and isNamed ~= isWanted then
    isWritten = write(sources.MAIN, sources.namePalette(cart, isWanted))
    isNamed = isNamed ~= isWritten
  end
  if isWritten and isWanted and not comesFirst then
    isWritten = writeText(cart, asset, 1, text, write)
  elseif isWritten and not isWanted and cart.contents[cart.paletteFile] then
    isWritten = write(cart.paletteFile, nil)
  end

  cart.paletteFile = isNamed and cart.paletteFile or nil
  return isWritten
end

---@param cart LoadedCart
---@param asset Asset
---@param palette Value
---@param write Write
---@return boolean isWritten
---@return string? problem unless `write` has failed
function writer.write(cart, asset, palette, write)
  if asset.name ~= "" and not next(asset.value) then
    return writeText(cart, asset, 1, "", write)
  end

  local _, png = sources.of(cart, asset)
  if png then
    local content, problem = patchPng(asset, palette)
    if not content or content ~= cart.contents[png.file] and not write(png.file, content) then
      return false, problem
    elseif asset.kind == "image" then
      return true
    end
  end

  local texts = patchTexts(cart, asset)
  if asset.kind == "palette" and not asset.origin.namesPalette then
    return writeFirstPalette(cart, asset, texts[1], write)
  end
  for index, text in ipairs(texts) do
    if not writeText(cart, asset, index, text, write) then
      return false
    end
  end
  return true
end

return writer
