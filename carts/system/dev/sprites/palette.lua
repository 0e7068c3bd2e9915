-- The cart's eight colours: as swatches to paint with, and as sliders to change them.

local Sheet = require("paint.sheet")
local assets = require("assets")
local commands = require("kit.commands")
local events = require("kit.events")
local notices = require("kit.notices")
local popups = require("kit.popups")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local palette = { NONE = 8, WIDTH = 76 }

---0 to 7, or NONE.
palette.color = 0

local COLORS, SWATCH, GAP, SLIDER_HEIGHT, LONG_STEP = 8, 24, 2, 20, 16
local CHANNELS, CHANNEL_COLORS = { "Red", "Green", "Blue" }, { ui.RED, ui.GREEN, ui.BLUE }

local channel = 1
---@type integer?
local dragged

---@param box Box
---@param color integer
local function drawSwatch(box, color)
  local name, value = color == palette.NONE and "No colour" or "Colour " .. color, theme.ART + color
  if color == palette.NONE then
    Sheet.drawChecks(box, 6)
  else
    rectFill(box.x, box.y, box.width, box.height, value)
  end
  local ink = color ~= palette.NONE and theme.isLight(value) and ui.BLACK or theme.WHITE
  print(box.x + 3, box.y + 3, tostring(color), ink)

  local isChosen = color == palette.color
  rectStroke(box.x, box.y, box.width, box.height, isChosen and ui.BLACK or theme.RULE)
  if isChosen then
    rectStroke(box.x - 1, box.y - 1, box.width + 2, box.height + 2, ui.AMBER)
    rectStroke(box.x - 2, box.y - 2, box.width + 4, box.height + 4, ui.AMBER)
  end
  widgets.tip(box, name, tostring(color))
  if events.take(tostring(color)) or ui.isOver(box) and ui.pointer.pressed then
    palette.color = color
  end
end

---@param x integer
---@param y integer
---@return boolean isChosen
function palette.drawSwatches(x, y)
  local old = palette.color
  commands.describe("Choose a colour, or none", "0 to 8")
  for color = 0, palette.NONE do
    local pitch = SWATCH + GAP
    drawSwatch(ui.box(x + color % 3 * pitch, y + color // 3 * pitch, SWATCH, SWATCH), color)
  end
  return palette.color ~= old
end

---A PNG could not tell two equal colours apart, so one that is taken moves a little.
---@param index integer
---@param rgb integer
local function setColor(index, rgb)
  local asset, isTaken = assets.main("palette"), {}
  for other, color in ipairs(asset.value) do
    isTaken[color] = isTaken[color] or other ~= index
  end
  local nudge = 0
  while isTaken[rgb ~ nudge] do
    nudge = nudge + 1
  end

  if asset.value[index] ~= rgb ~ nudge then
    asset.value[index] = rgb ~ nudge
    assets.touch(asset)
  end
end

---@param text string
---@return integer[]? colors nil unless the text is one to eight of them
local function parse(text)
  local colors = {}
  for word in text:gmatch("[^%s,]+") do
    local digits = word:match("^#?(%x%x%x%x%x%x)$")
    if not digits or #colors == COLORS then
      return nil
    end
    colors[#colors + 1] = tonumber(digits, 16)
  end
  return #colors > 0 and colors or nil
end

---@param index integer
local function followClipboard(index)
  if commands.offer("Copy the palette", "Ctrl+C") then
    dev.copy(("%06x\n"):rep(COLORS):format(table.unpack(assets.main("palette").value)))
    notices.say("Copied the palette", ui.GREEN)
  end

  commands.describe("Paste a colour, or a whole palette", "Ctrl+V")
  local colors = events.now.pasted and parse(events.now.pasted)
  if events.now.pasted and not colors then
    notices.say("The clipboard has no colours: up to eight lines of RRGGBB")
  elseif colors and #colors > 1 then
    table.move(colors, 1, #colors, 1, assets.main("palette").value)
    assets.touch(assets.main("palette"))
    for each = 1, COLORS do
      setColor(each, assets.main("palette").value[each])
    end
  elseif colors then
    setColor(index, colors[1])
  end
end

---@param box Box
---@param which integer
---@param index integer
local function drawSlider(box, which, index)
  local name, shift, color = CHANNELS[which], 24 - 8 * which, CHANNEL_COLORS[which]
  local rgb = assets.main("palette").value[index]
  local level, track = rgb >> shift & 0xff, ui.box(box.x + 38, box.y, box.width - 66, box.height)

  dragged = ui.isOver(box) and ui.pointer.pressed and which or ui.pointer.down and dragged or nil
  local wanted = level + (ui.isOver(box) and ui.pointer.wheel or 0)
  if dragged == which then
    wanted, channel = (ui.pointer.x - track.x) * 255 // (track.width - 1), which
    assets.hold()
  elseif channel == which then
    local step = events.take("Right") and 1 or events.take("Left") and -1 or 0
    local leap = events.take("Shift+Right") and 1 or events.take("Shift+Left") and -1 or 0
    wanted = wanted + step + leap * LONG_STEP
  end
  if clamp(wanted, 0, 255) ~= level then
    setColor(index, rgb & ~(0xff << shift) | clamp(wanted, 0, 255) << shift)
  end

  local middle, filled = box.y + box.height // 2, level * (track.width - 1) // 255
  print(box.x, middle - 3, name, channel == which and ui.AMBER or ui.GREY)
  ui.pill(track.x, middle - 2, track.width, 5, ui.SHADE)
  ui.pill(track.x, middle - 2, filled + 1, 5, color)
  ui.pill(track.x + filled - 2, middle - 6, 5, 13, theme.WHITE)
  ui.printRight(box.x + box.width, middle - 3, tostring(level), ui.BRIGHT)
end

---@param box Box
---@return string hint
function palette.drawEditor(box)
  palette.color = palette.color % COLORS
  local pitch = math.min(box.width // COLORS, 56)
  commands.describe("Choose a colour", "0 to 7")
  for color = 0, COLORS - 1 do
    drawSwatch(ui.box(box.x + 2 + color * pitch, box.y + 2, pitch - 4, pitch + 8), color)
  end

  local index, top = palette.color + 1, box.y + pitch + 20
  local hex = ("%06x"):format(assets.main("palette").value[index])
  local bar = widgets.toolbar(ui.box(box.x, top, box.width, widgets.HEIGHT))
  bar:label("Colour " .. palette.color)
  if bar:button({ name = "Type the colour", key = "Enter", label = "#" .. hex }) then
    popups.prompt("Colour " .. palette.color .. ", as RRGGBB", hex, function(text)
      local colors = parse(text)
      if not colors then
        return "Type six hex digits, such as f6d6bd"
      end
      setColor(index, colors[1])
    end)
  end

  channel = ui.cycle(channel, events.take("Down") and 1 or events.take("Up") and -1 or 0, #CHANNELS)
  for which = 1, #CHANNELS do
    drawSlider(
      ui.box(box.x, top + which * SLIDER_HEIGHT, COLORS * pitch, SLIDER_HEIGHT),
      which,
      index
    )
  end
  followClipboard(index)
  return "Digits choose a colour, and the arrows mix it. Ctrl+V takes a list of RRGGBB."
end

return palette
