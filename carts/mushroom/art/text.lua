-- Text that can be read against any background.

local LINE_HEIGHT = 8
local SHADOW = 7

local text = {}

---@param x number
---@param y number
---@param words string
---@param color integer
---@param scale? integer
function text.shadowed(x, y, words, color, scale)
  print(x + 1, y + 1, words, SHADOW, scale)
  print(x, y + 1, words, SHADOW, scale)
  print(x, y, words, color, scale)
end

---Centres each line on the screen.
---@param y number
---@param lines string
---@param color integer
---@param scale? integer
function text.centered(y, lines, color, scale)
  for words in lines:gmatch("[^\n]+") do
    text.shadowed((screen.width - textWidth(words, scale)) // 2, y, words, color, scale)
    y = y + LINE_HEIGHT * (scale or 1)
  end
end

return text
