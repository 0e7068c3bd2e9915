-- An animation: blocks that follow each other on the sheet, with a preview that loops.

local Sheet = require("paint.sheet")
local ui = require("ui")
local widgets = require("kit.widgets")

local filmstrip = { HEIGHT = 36 }

local THUMB, GAP, MOST_FRAMES, FRAME_RATE, CONTROLS_WIDTH = 32, 4, 16, 60, 104

---@type Box
local first = ui.box(0, 0, 1, 1)
local count, speed = 2, 6

---@param block Box
---@return Box
function filmstrip.pixelsOf(block)
  local side = Sheet.SIDE
  return ui.box(block.x * side, block.y * side, block.width * side, block.height * side)
end

---The animation starts anew at a block that is not one of its frames.
---@param sheet Sheet
---@return Box[] frames
---@return integer current
local function framesOf(sheet)
  local block, frames, current = sheet.block, {}, nil
  local isAlike = first.width == block.width and first.height == block.height
  for index = 1, isAlike and first.x + first.width <= sheet.columns and count or 0 do
    frames[index] = sheet:along(first, index - 1)
    if frames[index] and sheet:number(frames[index]) == sheet:number() then
      current = index
    end
  end
  if not current then
    first = block
    return framesOf(sheet)
  end
  return frames, current
end

---@param sheet Sheet
---@return Box? the frame before the one being edited
function filmstrip.previous(sheet)
  local frames, current = framesOf(sheet)
  return #frames > 1 and frames[ui.cycle(current, -1, #frames)] or nil
end

---@param box Box
---@param value Value
---@param block Box
local function drawThumb(box, value, block)
  local pixels = value.pixels:clone(filmstrip.pixelsOf(block))
  local scale = THUMB / math.max(pixels.width, pixels.height)
  scale = scale >= 1 and scale // 1 or scale
  Sheet.drawChecks(box, THUMB // 4)
  local x, y = (THUMB - pixels.width * scale) // 2, (THUMB - pixels.height * scale) // 2
  pixels.grid:draw(box.x + x, box.y + y, { scale = scale })
end

---Goes on to the block after the last frame, which starts as a copy unless it is in use.
---@param sheet Sheet
---@param value Value
---@param frames Box[]
---@param mayWrite fun(block: Box): boolean
---@return boolean hasChanged
local function addFrame(sheet, value, frames, mayWrite)
  local last = #frames
  while last > 1 and not value.pixels:clone(filmstrip.pixelsOf(frames[last])):bounds() do
    last = last - 1
  end
  local block = last < MOST_FRAMES and sheet:along(frames[last], 1)
  if not block then
    return false
  end

  count = math.max(count, last + 1)
  sheet:choose(block)
  local place = filmstrip.pixelsOf(block)
  local isCopied = not value.pixels:clone(place):bounds() and mayWrite(block)
  if isCopied then
    value.pixels:paste(value.pixels:clone(filmstrip.pixelsOf(frames[last])), place.x, place.y)
  end
  return isCopied
end

---@param box Box
---@param sheet Sheet
---@param value Value
---@param mayWrite fun(block: Box): boolean
---@return boolean hasChanged whether the sheet's pixels have
function filmstrip.draw(box, sheet, value, mayWrite)
  local frames, current = framesOf(sheet)
  local preview = ui.box(box.x + 1, box.y + 2, THUMB, THUMB)
  drawThumb(preview, value, frames[ui.ticks * speed // FRAME_RATE % #frames + 1])
  widgets.outline(preview, false)
  widgets.tip(preview, "The frames, played in a loop")

  local bar =
    widgets.toolbar(ui.box(box.x + THUMB + 2 * GAP, box.y + 2, CONTROLS_WIDTH, box.height))
  bar:stepper({
    name = "Frames in the loop",
    label = "frames",
    labelWidth = 34,
    key = "Shift+F",
    value = count,
    low = 1,
    high = MOST_FRAMES,
  }, function(number)
    count = number
  end)
  bar:newLine()
  bar:stepper({
    name = "Frames a second",
    label = "speed",
    labelWidth = 34,
    key = "Shift+S",
    value = speed,
    low = 1,
    high = FRAME_RATE,
  }, function(number)
    speed = number
  end)

  local x, pitch = bar.x + 2 * GAP, THUMB + GAP
  local room = math.max((box.x + box.width - x - widgets.HEIGHT) // pitch, 1)
  local from = clamp(current - room // 2, 1, math.max(#frames - room + 1, 1))
  for index = from, math.min(#frames, from + room - 1) do
    local thumb = ui.box(x, box.y + 2, THUMB, THUMB)
    drawThumb(thumb, value, frames[index])
    rectStroke(x - 1, thumb.y - 1, THUMB + 2, THUMB + 2, index == current and ui.AMBER or ui.SHADE)
    widgets.tip(
      thumb,
      ("Frame %d: sprite %d"):format(index, sheet:number(frames[index])),
      "PageDown"
    )
    if ui.isOver(thumb) and ui.pointer.pressed then
      sheet:choose(frames[index])
    end
    x = x + pitch
  end

  local add =
    { name = "Add a frame: a copy of the last, in the next sprite", key = "N", icon = "plus" }
  return widgets.button(ui.box(x, box.y + 2, widgets.HEIGHT, THUMB), add)
    and addFrame(sheet, value, frames, mayWrite)
end

return filmstrip
