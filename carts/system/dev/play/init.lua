-- The Play tab: the meters, the state and the log, beside the game.

local logs = require("play.logs")
local meters = require("play.meters")
local plots = require("play.plots")
local problem = require("play.problem")
local tree = require("play.tree")
local ui = require("ui")
local why = require("play.why")
local widgets = require("kit.widgets")

local GAP, LEAST_LOG_HEIGHT = 3, 62

---@param corner Box
local function offerCode(corner)
  local file = dev.codeFile()
  if not file then
    return
  end

  local label = ui.fit("Code: " .. file:match("[^/\\]*$"), corner.width - 95)
  local button = { name = "Open the game's code in your text editor", label = label }
  local width = widgets.widthOf(button)
  local box = ui.box(corner.x + corner.width - width - 15, corner.y + 1, width, 13)
  if widgets.button(box, button) then
    dev.open("main.lua", 1)
  end
end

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

    -- An answer takes the place of what it was not asked from.
    local answer, plotHeight = dev.answer(), plots.height()
    if answer == "drawn" then
      why.draw(rest)
    else
      plots.draw(ui.box(rest.x, rest.y + rest.height - plotHeight + 1, rest.width, plotHeight))
      tree.draw(ui.box(rest.x, rest.y, rest.width, rest.height - plotHeight))
      offerCode(rest)
    end
    if answer and answer ~= "drawn" then
      why.draw(logBox)
    else
      logs.draw(logBox)
    end
    why.offer(logBox)
    problem.draw(box)
  end,
}
