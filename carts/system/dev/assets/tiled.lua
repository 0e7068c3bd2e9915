-- What Tiled's files give to the cart. The studio shows it, but neither writes nor undoes it.

local history = require("assets.history")
local pixelText = require("assets.pixel_text")
local sources = require("assets.sources")
local values = require("assets.values")

local tiled = {}

---@param cart LoadedCart
---@param block Box on the sheet
---@param columns integer of the sheet
---@param withTypes? boolean
---@return string? why these sprites cannot be changed
function tiled.lockOf(cart, block, columns, withTypes)
  for y = block.y, block.y + block.height - 1 do
    for number = y * columns + block.x, y * columns + block.x + block.width - 1 do
      if withTypes and cart.tiledTypes[number] and not cart.tiledPixels[number] then
        return ("Sprite %d has its type from Tiled: change it there"):format(number)
      elseif cart.tiledPixels[number] then
        local last = number
        while cart.tiledPixels[last + 1] do
          last = last + 1
        end
        return ("The sprites up to %d are a Tiled tileset's. Draw your own after it."):format(last)
      end
    end
  end
end

---Gives `sheet` what Tiled's sprites are in `from`, or empties them.
---@param cart LoadedCart
---@param sheet Value
---@param from? Value
function tiled.impose(cart, sheet, from)
  local columns = sheet.types.width
  for number in pairs(cart.tiledTypes) do
    local x, y, box = number % columns, number // columns, pixelText.spriteBox(sheet, number)
    sheet.types:set(x, y, from and from.types:get(x, y) or 0)
    if cart.tiledPixels[number] and from then
      sheet.pixels:paste(from.pixels:clone(box), box.x, box.y)
    elseif cart.tiledPixels[number] then
      sheet.pixels:clear(box)
    end
  end
end

---@param asset Asset
---@param theirs Value
---@param old LoadedCart
---@param cart LoadedCart
local function followSprites(asset, theirs, old, cart)
  for _, sheet in ipairs({ asset.value, asset.recorded, asset.saved, asset.origin.value }) do
    tiled.impose(old, sheet)
    tiled.impose(cart, sheet, theirs)
  end

  -- Another program's step is a rectangle, which could put tiles back where they no longer are.
  for number in pairs(old.tiledTypes) do
    if not cart.tiledTypes[number] or old.tiledPixels[number] ~= cart.tiledPixels[number] then
      return history.forget(asset, function(step)
        return not step.reveal
      end)
    end
  end
end

---Brings the asset's parts that are Tiled's up to date, as if they had always been so.
---@param asset Asset
---@param theirs Value
---@param old LoadedCart
---@param cart LoadedCart
---@return boolean hasChanged
function tiled.follow(asset, theirs, old, cart)
  if asset.kind == "sprites" and theirs.types.width == asset.saved.types.width then
    local before = values.copy(asset.saved)
    followSprites(asset, theirs, old, cart)
    return not values.equal(before, asset.saved)
  end

  local isTiledMap = asset.kind == "map" and select(3, sources.of(cart, asset)) ~= nil
  if not isTiledMap or asset.isUnsaved or values.equal(asset.saved, theirs) then
    return false
  end
  history.forget(asset)
  asset.value, asset.recorded, asset.saved = values.copy(theirs), theirs, theirs
  return true
end

return tiled
