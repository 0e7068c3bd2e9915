-- The Play tab: the meters, the state and the log, beside the game.

local logs = require("play.logs")
local meters = require("play.meters")
local problem = require("play.problem")
local tree = require("play.tree")
local ui = require("ui")

local GAP, LEAST_LOG_HEIGHT = 3, 62

---@type Tab
return {
  name = "Play",
  digit = 1,
  draw = function(box, under)
    meters.draw(ui.box(box.x, box.y, box.width, meters.HEIGHT))

    local top = meters.HEIGHT + GAP
    local rest = ui.box(box.x, box.y + top, box.width, box.height - top)
    local logBox = under
    if under.height < LEAST_LOG_HEIGHT then
      local height = math.max(LEAST_LOG_HEIGHT, rest.height // 3)
      rest.height = rest.height - height - GAP
      logBox = ui.box(box.x, rest.y + rest.height + GAP, box.width, height)
    end

    tree.draw(rest)
    logs.draw(logBox)
    problem.draw(box)
  end,
}
