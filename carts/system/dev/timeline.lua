-- The run as a bar, with a mark at each edit. Dragging along it goes to any frame.

local layout = require("layout")
local ui = require("ui")

local timeline = {}

local FRAME_RATE = 60
local BOX = ui.box(layout.MARGIN, layout.BOTTOM + 4, layout.WIDTH - 2 * layout.MARGIN, 15)
local LEFT, WIDTH, MIDDLE = BOX.x + 6, BOX.width - 100, BOX.y + BOX.height // 2

local isDragging = false

function timeline.update()
  local pointer = ui.pointer
  isDragging = (pointer.pressed and ui.isOver(BOX)) or (isDragging and pointer.down)
  local frame, last = dev.timeline()
  if isDragging then
    dev.wish("seek", clamp((pointer.x - LEFT) / WIDTH, 0, 1) * last + 0.5)
  elseif pointer.wheel ~= 0 and ui.isOver(BOX) then
    dev.wish("seek", math.min(frame + pointer.wheel, last))
  end
end

function timeline.draw()
  local frame, last, edits = dev.timeline()
  local status, _, hasTrails = dev.status()
  ---@param at number
  ---@return number
  local function xOf(at)
    return LEFT + clamp(at / math.max(last, 1), 0, 1) * WIDTH
  end

  ui.fill(BOX, ui.PANEL)
  rectFill(LEFT, MIDDLE - 1, WIDTH + 1, 3, ui.SHADE)
  rectFill(LEFT, MIDDLE - 1, xOf(frame) - LEFT + 1, 3, status == "replaying" and ui.BLUE or ui.GREY)
  if hasTrails then
    local from, to = xOf(frame - 2 * FRAME_RATE), xOf(frame + 2 * FRAME_RATE)
    rectFill(from, MIDDLE - 1, to - from + 1, 3, ui.PLAIN)
  end
  for _, edit in ipairs(edits) do
    rectFill(xOf(edit), MIDDLE - 4, 1, 9, ui.AMBER)
  end
  rectFill(xOf(frame) - 1, MIDDLE - 5, 3, 11, ui.BRIGHT)

  local seconds = frame / FRAME_RATE
  print(LEFT + WIDTH + 8, MIDDLE - 2, ("%d:%05.2f"):format(seconds // 60, seconds % 60), ui.BRIGHT)
  ui.printRight(BOX.x + BOX.width - ui.PADDING, MIDDLE - 2, "frame " .. frame, ui.GREY)
end

return timeline
