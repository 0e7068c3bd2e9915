-- What another program has changed, met with what the studio has, so that neither is lost.

local history = require("assets.history")
local notices = require("kit.notices")
local pixelText = require("assets.pixel_text")
local sources = require("assets.sources")
local ui = require("ui")
local values = require("assets.values")

local outside = {}

---@param text string
local function warn(text)
  notices.say(text, ui.RED)
  dev.report(text)
end

---Keeps what the asset's files hold in `from`, where that differs from `other`.
---@param asset Asset
---@param from LoadedCart
---@param other LoadedCart
---@param isTheirs boolean
---@return string? where
local function keepFiles(asset, from, other, isTheirs)
  local texts, png = sources.of(from, asset)
  local kept
  for _, source in ipairs(flatten({ texts, { png } })) do
    local content = from.contents[source.file]
    if content ~= other.contents[source.file] then
      kept = dev.keepCopy(source.file, content, isTheirs) or kept
    end
  end
  return kept
end

---Whether they have changed something that the studio had already changed and written.
---@param asset Asset
---@param theirs Value
---@return boolean
local function overwritesOurs(asset, theirs)
  return not values.equal(values.merge(asset.origin.value, asset.saved, theirs), theirs)
end

---@param asset Asset
---@param value Value
local function show(asset, value)
  asset.value, asset.version, asset.revision = value, asset.version + 1, asset.revision + 1
end

---Pixels have other places on a sheet of another width, so nothing can be merged or undone.
---@param asset Asset
---@param theirs Value
---@param old LoadedCart
---@param cart LoadedCart
function outside.takeNewWidth(asset, theirs, old, cart)
  local kept
  if not values.equal(asset.saved, asset.value) then
    kept = dev.keepCopy("sprites.txt", pixelText.sheet(asset.value))
  elseif not values.equal(asset.origin.value, asset.saved) then
    kept = keepFiles(asset, old, cart, false)
  end
  if kept then
    warn("The sheet's width has changed, which ends its undo. Your last version is in " .. kept)
  end

  history.forget(asset)
  asset.recorded = theirs
  show(asset, values.copy(theirs))
end

---For an asset whose own files are the same, but load as something else: Tiled has saved, or a
---PNG's colours have other numbers in the palette. That is no step, and there is nothing to write.
---@param asset Asset
---@param theirs Value
function outside.takeReading(asset, theirs)
  local saved = asset.saved
  asset.origin.value = values.merge(saved, asset.origin.value, theirs)
  asset.recorded = values.merge(saved, asset.recorded, theirs)
  asset.saved, asset.isUnsent = theirs, asset.isUnsent or asset.kind ~= "map"
  show(asset, (values.merge(saved, asset.value, theirs)))
end

---Takes what another program has made of an asset, with any unsaved edits on top.
---@param asset Asset
---@param theirs Value
---@param old LoadedCart
---@param cart LoadedCart
function outside.takeChange(asset, theirs, old, cart)
  local merged, overlaps = values.merge(asset.saved, asset.value, theirs)
  if overlaps then
    local kept = keepFiles(asset, cart, old, true)
    warn(
      "Another program changed what you were editing. Yours stands; theirs is "
        .. (kept and "in " .. kept or "one undo away")
    )
    asset.value = values.copy(theirs)
    history.record({ asset })
  elseif overwritesOurs(asset, theirs) then
    local kept = keepFiles(asset, old, cart, false)
    notices.say("Another program has overwritten your edits. Ctrl+Z brings them back.")
    dev.report(
      "edits made in the studio were overwritten" .. (kept and "; a copy is " .. kept or "")
    )
  end
  show(asset, merged)
  history.record({ asset })
end

return outside
