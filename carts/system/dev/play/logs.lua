-- The game's latest log lines, each with its frame.

local ui = require("ui")
local widgets = require("kit.widgets")

local logs = {}

local TEXT_COLUMN = 36

---@type List
local list = { scroll = 0, startsAtBottom = true }

---@param box Box
function logs.draw(box)
  local count, present = dev.logCount(), dev.timeline()
  ui.list(list, box, "log", count, function(index, row)
    local text, frame = dev.logLine(count - index + 1)
    ui.printRight(row.x + TEXT_COLUMN - ui.PADDING, row.y + 2, tostring(frame), ui.GREY)
    local shown = ui.fit(text, row.width - TEXT_COLUMN)
    print(row.x + TEXT_COLUMN, row.y + 2, shown, frame == present and ui.BRIGHT or ui.PLAIN)
    if shown ~= text then
      widgets.tip(row, text)
    end
  end)
end

return logs
