-- The cart's assets as the editors have them, kept in step with the game and the files.
--
-- An editor writes to an asset's `value` and calls `assets.touch`. The game has the edit on its
-- next frame. While `assets.hold` is called it is one stroke: one step to undo, which the file gets
-- every so often and at its end.

local Cells = require("assets.cells")
local history = require("assets.history")
local mapText = require("assets.map_text")
local notices = require("kit.notices")
local outside = require("assets.outside")
local soundText = require("assets.sound_text")
local sources = require("assets.sources")
local tiled = require("assets.tiled")
local ui = require("ui")
local values = require("assets.values")
local writer = require("assets.writer")

---@class Asset
---@field kind string
---@field name string
---@field value Value empty for an image or a map whose making has been undone
---@field version integer rises with each change
---@field revision integer rises with each that its editor did not make
---@field recorded Value as the history has it
---@field saved Value as its files have it
---@field origin Origin
---@field isUnsaved? boolean
---@field isUnsent? boolean to the game
---@field isInStroke? boolean

local assets = {}

local SAVE_TICKS, RETRY_TICKS = 12, 45

---@type Asset[]
local all = {}
---@type LoadedCart
local cart
---Of the files that `cart` came from; and of the last that were tried, which may not load.
---@type integer?, integer?
local stamp, triedStamp
---@type string?, string?
local loadProblem, writeProblem
---@type integer?
local saveTick
local isHeld, wasWaiting, mayLoadOtherwise = false, false, false

---@param asset Asset
---@return boolean
local function exists(asset)
  return asset.name == "" or next(asset.value) ~= nil
end

---@param kind string
---@param name string
---@return Asset?
local function findEvenUnmade(kind, name)
  for _, asset in ipairs(all) do
    if asset.kind == kind and asset.name == name then
      return asset
    end
  end
end

---@param kind string
---@param name? string
---@return Asset?
function assets.find(kind, name)
  local asset = findEvenUnmade(kind, name or "")
  return asset and exists(asset) and asset or nil
end

---Every cart has sprites, a palette, sound and a main map.
---@param kind string
---@return Asset
function assets.main(kind)
  return assert(assets.find(kind))
end

---@param kind string
---@return Asset[]
function assets.list(kind)
  local list = {}
  for _, asset in ipairs(all) do
    list[#list + 1] = asset.kind == kind and exists(asset) and asset or nil
  end
  return list
end

---@param asset Asset
---@return Source[] texts
---@return Source? png
---@return Source? foreign
function assets.sourcesOf(asset)
  return sources.of(cart, asset)
end

---Also counts a file that does not load, which a new one must not replace.
---@param kind string
---@param name string
---@return boolean
function assets.isNameTaken(kind, name)
  for _, other in ipairs(flatten({ assets.list(kind), cart.refused })) do
    if other.kind == kind and other.name:lower() == name:lower() then
      return true
    end
  end
  return false
end

---@param block Box on the sheet
---@param withTypes? boolean
---@return string? why these sprites cannot be changed
function assets.lockOfSprites(block, withTypes)
  return tiled.lockOf(cart, block, assets.main("sprites").value.types.width, withTypes)
end

---@param asset Asset
local function noteChange(asset)
  asset.version, asset.isUnsent, asset.isUnsaved = asset.version + 1, true, true
  saveTick = saveTick or ui.ticks + SAVE_TICKS

  -- A PNG holds colours and not their numbers, so it follows the palette.
  for _, other in ipairs(asset.kind == "palette" and all or {}) do
    other.isUnsaved = other.isUnsaved or other.origin.png ~= nil
  end
end

---@type Asset[]
local stroke = {}

---@param asset Asset
function assets.touch(asset)
  noteChange(asset)
  for _, other in ipairs(stroke) do
    if other == asset then
      return
    end
  end
  stroke[#stroke + 1] = asset
end

function assets.hold()
  isHeld = true
end

---@type fun()?
local reveal

local function endStroke()
  history.record(stroke, reveal)
  for _, asset in ipairs(stroke) do
    asset.isInStroke = false
  end
  stroke, reveal = {}, nil
end

---@param isRedo boolean
---@return boolean
function assets.canUndo(isRedo)
  return history.has(isRedo) or not isRedo and #stroke > 0
end

---@param isRedo boolean
function assets.undo(isRedo)
  endStroke()
  if not history.has(isRedo) then
    return
  end
  local step = history.travel(isRedo)
  for _, change in ipairs(step.changes) do
    local asset = change.asset
    if asset.kind == "sprites" then
      -- Tiled may have changed its sprites since that step.
      tiled.impose(cart, asset.value, asset.saved)
      tiled.impose(cart, asset.recorded, asset.saved)
    end
    asset.revision = asset.revision + 1
    noteChange(asset)
  end
  local first = step.changes[1].asset
  if step.reveal then
    step.reveal()
  else
    local verb, kind = isRedo and "Redid" or "Undid", first.kind
    notices.say(("%s another program's change to the %s"):format(verb, kind))
  end
  if not exists(first) then
    notices.say(("Took away the new %s, %s"):format(first.kind, first.name))
  end
end

---@param kind string
---@param given Value as the host has it
---@return Value
local function fromHost(kind, given)
  local value = {}
  for key, part in pairs(kind == "sound" and soundText.parse(given.text) or given) do
    if type(part) == "userdata" then
      value[key] = Cells.of(part --[[@as Grid]], kind == "map" and mapText.CELL_SIZE or 1)
    else
      value[key] = kind == "sound" and soundText.format(part) or part
    end
  end
  return value
end

---@param asset Asset
local function send(asset)
  local given = {}
  for key, part in pairs(asset.value) do
    given[key] = type(part) == "table" and part.grid or part
  end
  given = asset.kind == "sound" and { text = soundText.formatAll(asset.value) } or given
  dev.put(asset.kind, asset.name, given, asset.isInStroke)
  asset.isUnsent, asset.isInStroke = false, isHeld
end

---@param asset Asset
---@param value Value
local function setOrigin(asset, value)
  local texts, png = writer.read(cart, asset)
  local palette = asset.kind == "palette" and value or assets.main("palette").saved
  local facts = { margin = cart.margin, spacing = cart.spacing, transparent = cart.transparent }
  asset.saved = value
  asset.origin = {
    cart = facts,
    value = value,
    palette = palette,
    texts = texts,
    png = png,
    namesPalette = cart.paletteFile ~= nil,
  }
end

---@param kind string
---@param name string
---@param value Value
---@param saved Value
---@return Asset
local function add(kind, name, value, saved)
  local asset = { kind = kind, name = name, version = 0, revision = 0 }
  asset.value, asset.recorded = values.copy(value), value
  all[#all + 1] = asset
  setOrigin(asset, saved)
  return asset
end

---Makes an image or a further map.
---@param kind string
---@param name string
---@param value Value
function assets.create(kind, name, value)
  local asset = findEvenUnmade(kind, name) or add(kind, name, {}, {})
  asset.value, asset.revision = value, asset.revision + 1
  assets.touch(asset)
end

---@param asset Asset
local function drop(asset)
  history.forget(asset)
  for index, other in ipairs(all) do
    if other == asset then
      table.remove(all, index)
    end
  end
end

---@param asset Asset
---@param old LoadedCart
---@return boolean
local function hasOtherFiles(asset, old)
  local texts, png = writer.read(cart, asset)
  local oldTexts, oldPng = writer.read(old, asset)
  return png ~= oldPng or not values.equal(texts, oldTexts)
end

---@param loaded LoadedCart
local function take(loaded)
  local old, isListed, hasNewPalette = cart, {}, false
  cart = loaded
  if not cart.contents then -- a built-in cart
    cart.contents, cart.sources = { [sources.MAIN] = "" }, {}
  end
  endStroke()

  for _, entry in ipairs(loaded.assets) do
    local asset, theirs = findEvenUnmade(entry.kind, entry.name), fromHost(entry.kind, entry.value)
    local hasChanged = asset and not values.equal(asset.saved, theirs) or false
    local isRewritten = asset and (hasOtherFiles(asset, old) or hasChanged and not exists(asset))
    if asset and isRewritten and not exists(asset) then
      drop(asset)
      asset = nil
    end

    if not asset then
      asset = add(entry.kind, entry.name, theirs, theirs)
    else
      local hasNewWidth = asset.kind == "sprites" and theirs.types.width ~= asset.saved.types.width
      hasNewPalette = hasNewPalette or hasChanged and asset.kind == "palette"
      if hasNewWidth then
        outside.takeNewWidth(asset, theirs, old, cart)
      elseif hasChanged and isRewritten then
        outside.takeChange(asset, theirs, old, cart)
      elseif hasChanged then
        outside.takeReading(asset, theirs)
      end
      if isRewritten or hasNewWidth or hasNewPalette and (asset.name == "" or asset.origin.png) then
        setOrigin(asset, theirs)
        history.forgetMaking(asset) -- undoing that would remove their file
      end
    end
    isListed[asset] = true
  end
  loaded.assets = {}

  for index = #all, 1, -1 do
    local asset = all[index]
    if not isListed[asset] and asset.isUnsaved then
      setOrigin(asset, {})
    elseif not isListed[asset] and exists(asset) then
      drop(asset)
    end
  end
end

---Reads the files again whenever another program has written them.
local function followFiles()
  local present = dev.stamp()
  if present and present ~= (stamp or triedStamp) then
    local loaded, problem = dev.readCart()
    stamp, triedStamp, loadProblem = loaded and present, problem and present, problem
    if loaded then
      take(loaded)
    end
    wasWaiting = true
  end

  -- A reload has given the game what the files had.
  for _, asset in ipairs(present and wasWaiting and all or {}) do
    asset.isUnsent = asset.isUnsent or asset.isUnsaved
  end
  wasWaiting = not present
end

---A PNG's pixel loads as the first of the nearest colours, which may not be the one that it was.
---@return boolean
local function mayNumberColorsOtherwise()
  local palette, hasPng = assets.main("palette"), next(cart.tiledPixels) ~= nil
  for _, asset in ipairs(all) do
    hasPng = hasPng or asset.origin.png ~= nil
  end

  local seen, hasTwins = {}, false
  for _, color in ipairs(palette.value) do
    hasTwins = hasTwins or seen[color] ~= nil
    seen[color] = true
  end
  return hasPng and (palette.isUnsaved or hasTwins)
end

---@return boolean isSaved
local function save()
  local problem = loadProblem

  ---@type Write
  local function write(file, content)
    local other, written = sources.inTheWayOf(cart, file), nil
    if other then
      problem = ("%s is in the way of %s: rename it"):format(other, file)
    elseif stamp then
      written, stamp, problem = dev.writeFile(file, content, stamp)
    end
    if written then
      sources.noteWrite(cart, file, content, written)
    end
    return written ~= nil
  end

  -- One file that cannot be written does not hold up the others.
  local isSaved, firstProblem = true, nil
  mayLoadOtherwise = mayLoadOtherwise or mayNumberColorsOtherwise()
  for _, asset in ipairs(all) do
    if asset.isUnsaved then
      local isWritten, reason = writer.write(cart, asset, assets.main("palette").value, write)
      if isWritten then
        asset.saved, asset.isUnsaved = values.copy(asset.value, asset.recorded), false
      end
      isSaved, firstProblem = isSaved and isWritten, firstProblem or reason or problem
    end
  end

  if firstProblem and firstProblem ~= writeProblem then
    dev.report("not saved: " .. firstProblem)
  end
  writeProblem = firstProblem or not isSaved and writeProblem or nil
  saveTick = not isSaved and ui.ticks + (firstProblem and RETRY_TICKS or 1) or nil
  return isSaved
end

---Reads the cart, the first time that an editor needs it.
---@return boolean isOpen
---@return string? problem
function assets.open()
  if not cart then
    followFiles()
  end
  return cart ~= nil, loadProblem
end

---@return "saved"|"saving"|"not saved"|nil status nil until there has been an edit
---@return string? problem
function assets.status()
  if writeProblem then
    return "not saved", writeProblem
  end
  return saveTick and "saving" or (history.has(false) or history.has(true)) and "saved" or nil
end

---Comes last in each frame.
---@param bookmark fun(): fun()? makes a function that shows what is now being edited
---@param isLeaving? boolean writes at once
---@param isBehind? boolean more events are waiting, so one write can do for all
function assets.finishFrame(bookmark, isLeaving, isBehind)
  if not cart then
    return
  end
  reveal = reveal or #stroke > 0 and bookmark() or nil
  followFiles()

  for _, asset in ipairs(all) do
    if asset.isUnsent then
      send(asset)
    end
  end
  if not isHeld then
    endStroke()
  end

  local isAtRest = not (isHeld or isBehind or writeProblem)
  isHeld = false
  if saveTick and (ui.ticks >= saveTick or isLeaving or isAtRest) and dev.stamp() then
    save()
  end
  if mayLoadOtherwise and isAtRest and not saveTick then
    stamp, mayLoadOtherwise = nil, false -- so the files are read again
  end
end

return assets
