-- An animation: blocks that follow each other on the sheet, with a preview that loops.

local Sheet = require("paint.sheet")
local notices = require("kit.notices")
local ui = require("ui")
local widgets = require("kit.widgets")

local filmstrip = { HEIGHT = 36 }

local THUMB, GAP, MOST_FRAMES, FRAME_RATE, CONTROLS_WIDTH = 32, 4, 16, 60, 104
local SAMPLES = 16 -- along each side of a frame, to compare it with another
local IN_USE =
  'Sprite %d is already drawn. Copy the frames to a free row, or raise "frames" to use it.'

---@type Box
local first = ui.box(0, 0, 0, 0)
local count, speed = 1, 6

---The counts that the author has set, by first frame.
---@type table<string, integer>
local counts = {}

---@param block Box
---@return Box
function filmstrip.pixelsOf(block)
  local side = Sheet.SIDE
  return ui.box(block.x * side, block.y * side, block.width * side, block.height * side)
end

---@param block Box
---@return string
local function keyOf(block)
  return ("%d %d %d %d"):format(block.x, block.y, block.width, block.height)
end

---@param number integer
local function setCount(number)
  count, counts[keyOf(first)] = number, number
end

---Whether at least half of what is drawn in two blocks is the same.
---@param value Value
---@param block Box
---@param other Box
---@return boolean
local function resembles(value, block, other)
  local a, b, same, drawn = filmstrip.pixelsOf(block), filmstrip.pixelsOf(other), 0, 0
  for y = 0, a.height - 1, math.max(a.height // SAMPLES, 1) do
    for x = 0, a.width - 1, math.max(a.width // SAMPLES, 1) do
      local one, two = value.pixels:get(a.x + x, a.y + y), value.pixels:get(b.x + x, b.y + y)
      if one ~= 0 or two ~= 0 then
        same, drawn = same + (one == two and 1 or 0), drawn + 1
      end
    end
  end
  return drawn > 0 and 2 * same >= drawn
end

---A cart does not store its animations, so they are found from the art.
---@param sheet Sheet
---@param value Value
---@return integer
local function countAlike(sheet, value)
  local block = first
  for index = 1, MOST_FRAMES - 1 do
    local following = sheet:along(first, index)
    if not (following and resembles(value, block, following)) then
      return index
    end
    block = following
  end
  return MOST_FRAMES
end

---The animation starts anew at a block that is not one of its frames.
---@param sheet Sheet
---@param value Value
---@return Box[] frames
---@return integer current
local function framesOf(sheet, value)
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
    count = counts[keyOf(first)] or countAlike(sheet, value)
    return framesOf(sheet, value)
  end
  return frames, current
end

---@param sheet Sheet
---@param value Value
---@return Box? the frame before the one being edited
function filmstrip.previous(sheet, value)
  local frames, current = framesOf(sheet, value)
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

---Copies the last frame to the block after it, unless that is in use.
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

  local place = filmstrip.pixelsOf(block)
  if value.pixels:clone(place):bounds() then
    notices.say(IN_USE:format(sheet:number(block)))
    return false
  end

  setCount(math.max(count, last + 1))
  sheet:choose(block)
  local isCopied = mayWrite(block)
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
  local frames, current = framesOf(sheet, value)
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
  }, setCount)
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
