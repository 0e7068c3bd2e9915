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

  -- Pixels have other places on a sheet of another width.
  if asset.kind == "sprites" and theirs.types.width ~= asset.saved.types.width then
    if not values.equal(asset.saved, asset.value) then
      local kept = dev.keepCopy("sprites.txt", pixelText.sheet(asset.value))
      warn("The sheet's width has changed. Your unsaved sprites are in " .. tostring(kept))
    end
    history.forget(asset)
    merged, asset.recorded = values.copy(theirs), theirs
  end
  asset.value, asset.version, asset.revision = merged, asset.version + 1, asset.revision + 1
  history.record({ asset })
end

return outside
