-- The line of code that puts what is being edited in the game.

local commands = require("kit.commands")
local notices = require("kit.notices")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local usage = {}

local MOST_LINES, COPY = 2, "Copy the line of code"

---Draws it at the foot of an area. A click copies it.
---@param area Box
---@param code string
---@return Box rest
function usage.draw(area, code)
  local lines = ui.wrap(code, area.width - 6, MOST_LINES)
  local height = (#lines + 1) * theme.LINE + 3
  local box = ui.box(area.x, area.y + area.height - height, area.width, height)
  ui.fill(box, ui.isOver(box) and ui.SHADE or ui.PANEL)
  print(box.x + 3, box.y + 3, "in your code", ui.GREY)
  for index, line in ipairs(lines) do
    print(box.x + 3, box.y + 3 + index * theme.LINE, line, ui.BLUE)
  end

  widgets.tip(box, COPY)
  if commands.offer(COPY) or ui.isOver(box) and ui.pointer.pressed then
    dev.copy(code)
    notices.say("Copied " .. code, ui.GREEN)
  end
  return ui.box(area.x, area.y, area.width, area.height - height - 3)
end

return usage
