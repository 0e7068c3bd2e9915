-- The sprites that come from Tiled's tilesets. The studio shows them, but never writes them.

local pixelText = require("assets.pixel_text")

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

---Gives `sheet` what Tiled's sprites are in `from`.
---@param cart LoadedCart
---@param sheet Value
---@param from Value
function tiled.impose(cart, sheet, from)
  local columns = sheet.types.width
  for number in pairs(cart.tiledTypes) do
    local x, y, box = number % columns, number // columns, pixelText.spriteBox(sheet, number)
    sheet.types:set(x, y, from.types:get(x, y))
    if cart.tiledPixels[number] then
      sheet.pixels:paste(from.pixels:clone(box), box.x, box.y)
    end
  end
end

return tiled
