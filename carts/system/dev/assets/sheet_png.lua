-- Where the sprites lie in sprites.png, which may have a margin and gaps.

local Cells = require("assets.cells")
local lines = require("assets.lines")
local pixelText = require("assets.pixel_text")

local sheetPng = {}

local SIDE, SIZE_AT = 8, 17

---@param side integer
---@param cart LoadedCart
---@return integer
local function spritesAlong(side, cart)
  local pitch, inner = SIDE + cart.spacing, side - cart.margin
  return math.max((inner - cart.margin + pitch - 1) // pitch, (inner + cart.spacing) // pitch)
end

---@param png? string
---@param cart LoadedCart
---@return integer count of the sprites that it has room for
---@return integer columns
function sheetPng.measure(png, cart)
  if not png then
    return 0, 1
  end
  local width, height = string.unpack(">I4I4", png, SIZE_AT)
  return spritesAlong(width, cart) * spritesAlong(height, cart), spritesAlong(width, cart)
end

---@param texts string[]
---@return table<integer, boolean> those that have rows there, by number
local function spritesIn(texts)
  local split, found = {}, {}
  for index, text in ipairs(texts) do
    split[index] = lines.split(text)
  end
  for number, sprite in pairs(pixelText.findSprites(split)) do
    found[number] = #sprite.rows > 0 or nil
  end
  return found
end

---The sheet as the PNG would have it. That grows if it cuts short a sprite that needs the room.
---@param sheet Value
---@param origin Origin
---@return Cells
function sheetPng.layOut(sheet, origin)
  local cart, png = origin.cart, assert(origin.png)
  local count, columns = sheetPng.measure(png, cart)
  local width, height = string.unpack(">I4I4", png, SIZE_AT)
  local picture, inText = Cells.new(width + SIDE, height + SIDE), spritesIn(origin.texts)

  for number = 0, count - 1 do
    if not inText[number] then
      local x, y = number % columns, number // columns
      x, y = cart.margin + x * (SIDE + cart.spacing), cart.margin + y * (SIDE + cart.spacing)
      picture:paste(sheet.pixels:clone(pixelText.spriteBox(sheet, number)), x, y)
    end
  end

  local used = picture:bounds() or { x = 0, y = 0, width = 0, height = 0 }
  width, height = math.max(width, used.x + used.width), math.max(height, used.y + used.height)
  return picture:clone({ x = 0, y = 0, width = width, height = height })
end

return sheetPng
