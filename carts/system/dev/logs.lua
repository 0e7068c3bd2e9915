-- The game's latest log lines, each with its frame.

local layout = require("layout")
local ui = require("ui")

local logs = {}

local list = ui.newList(layout.sideBox(202, layout.BOTTOM))
local TEXT_COLUMN = 32

function logs.update()
  ui.scrollList(list, dev.logCount(), -1)
end

function logs.draw()
  local count, box, present = dev.logCount(), list.box, dev.timeline()
  local shown = math.min(count, list.rows)
  ui.drawList(list, "log", count, count - shown - list.scroll)
  for line = 1, shown do
    local text, frame = dev.logLine(list.scroll + shown - line + 1)
    local y = list.top + (line - 1) * layout.ROW
    ui.printRight(box.x + TEXT_COLUMN - ui.PADDING, y, tostring(frame), ui.GREY)
    text = ui.fit(text, box.width - TEXT_COLUMN - ui.PADDING)
    print(box.x + TEXT_COLUMN, y, text, frame == present and ui.BRIGHT or ui.PLAIN)
  end
end

return logs
