-- The run as a bar, with a mark at each edit. Dragging along it goes to any frame.

local plots = require("play.plots")
local ui = require("ui")

local timeline = {}

local FRAME_RATE = 60
local CLOCK_WIDTH = 116

local isDragging = false

---@param box Box
---@param left integer
---@param width integer
local function follow(box, left, width)
  local pointer = ui.pointer
  isDragging = (pointer.pressed and ui.isOver(box)) or (isDragging and pointer.down)
  local frame, last = dev.timeline()
  if isDragging then
    dev.command("seek", clamp((pointer.x - left) / width, 0, 1) * last + 0.5)
  elseif pointer.wheel ~= 0 and ui.isOver(box) then
    dev.command("seek", math.min(frame + pointer.wheel, last))
  end
end

---@param box Box
function timeline.draw(box)
  local left, width, middle = box.x + 6, box.width - CLOCK_WIDTH - 6, box.y + box.height // 2
  follow(box, left, width)

  local frame, last, edits, first = dev.timeline()
  local status, _, hasTrails = dev.status()
  ---@param at number
  ---@return number
  local function xOf(at)
    return left + clamp(at / math.max(last, 1), 0, 1) * width
  end

  ui.fill(box, ui.PANEL)
  rectFill(left, middle - 1, width + 1, 3, ui.SHADE)
  rectFill(left, middle - 1, xOf(frame) - left + 1, 3, status == "replaying" and ui.BLUE or ui.GREY)
  for _, row in ipairs({ middle - 1, middle + 1 }) do
    rectFill(left, row, xOf(first) - left, 1, ui.PANEL)
  end
  if hasTrails then
    local from, to = xOf(frame - 2 * FRAME_RATE), xOf(frame + 2 * FRAME_RATE)
    rectFill(from, middle - 1, to - from + 1, 3, ui.PLAIN)
  end
  plots.drawOnTimeline(ui.box(left, box.y + 1, width, box.height - 2))
  for _, edit in ipairs(edits) do
    rectFill(xOf(edit), middle - 4, 1, 9, ui.AMBER)
  end
  rectFill(xOf(frame) - 1, middle - 5, 3, 11, ui.BRIGHT)

  local seconds = frame / FRAME_RATE
  print(left + width + 8, middle - 3, ("%d:%05.2f"):format(seconds // 60, seconds % 60), ui.BRIGHT)
  ui.printRight(box.x + box.width - ui.PADDING, middle - 3, "frame " .. frame, ui.GREY)
end

return timeline
