-- The colours of the view. The first fifteen are named in `ui`.

local theme = {
  WHITE = 15,
  ---The first of the game's eight, and of the same eight dimmed.
  ART = 16,
  FADED_ART = 24,
  CHECKER = 32,
  CHECKER_LIGHT = 33,
  RULE = 34,
  DEEP = 35,
  PINK = 36,
  SLATE = 37,
  ---From one line of text to the next.
  LINE = 11,
}

local colors = {
  [0] = 0xf6d6bd, 0xc3a38a, 0x997577, 0x816271, 0x4e495f, 0x20394f, 0x0f2a3f, 0x08141e,
  0xff6b6b, 0x7ee08a, 0xffc857, 0x62d0ff, 0x040a10, 0x3a1620, 0x8496ad, 0xffffff,
  [theme.CHECKER] = 0x2a2c31, [theme.CHECKER_LIGHT] = 0x34373d, [theme.RULE] = 0x17324a,
  [theme.DEEP] = 0x0b1f30, [theme.PINK] = 0xf59be0, [theme.SLATE] = 0x565a63,
}

---The dimmed colour for each of the game's.
---@type table<integer, integer>
theme.FADED = {}
for color = 0, 7 do
  theme.FADED[theme.ART + color] = theme.FADED_ART + color
end

---@param rgb integer
---@return integer
local function fade(rgb)
  return (rgb >> 2 & 0x3f3f3f) + (rgb >> 3 & 0x1f1f1f) + 0x1e2024
end

---@return table<integer, integer> colors as 0xRRGGBB, with the game's palette as it is now
function theme.colors()
  for index, rgb in ipairs({ dev.palette() }) do
    colors[theme.ART + index - 1], colors[theme.FADED_ART + index - 1] = rgb, fade(rgb)
  end
  return colors
end

---@param color integer
---@return boolean
function theme.isLight(color)
  local rgb = colors[color] or 0
  return 3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xff) + (rgb & 0xff) > 1280
end

return theme
