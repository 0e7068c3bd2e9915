-- Pinned numbers, each plotted over the whole run.

local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local plots = {}

local COLORS, HEIGHT = { ui.GREEN, ui.BLUE, ui.RED }, 30

---@return integer
function plots.height()
  local count = 0
  while dev.plot(count + 1, 1) do
    count = count + 1
  end
  return count * HEIGHT
end

---@param index integer
---@param box Box
---@return string? name
---@return string figures its present value, and its range
local function drawCurve(index, box)
  local name, lows, highs, present = dev.plot(index, box.width)
  if not name then
    return nil, ""
  end

  local least, most = math.huge, -math.huge
  for column, low in pairs(lows) do
    least, most = math.min(least, low), math.max(most, highs[column])
  end
  local scale = most > least and (box.height - 1) / (most - least) or 0
  for column, low in pairs(lows) do
    local top, bottom = (most - highs[column]) * scale // 1, (most - low) * scale // 1
    rectFill(box.x + column - 1, box.y + top, 1, bottom - top + 1, COLORS[index])
  end

  local range = most > least and (" (%.4g to %.4g)"):format(least, most) or ""
  return name, (present and ("%.6g"):format(present) or "none") .. range
end

---@param box Box
function plots.drawOnTimeline(box)
  for index = 1, #COLORS do
    drawCurve(index, box)
  end
end

---@param box Box
function plots.draw(box)
  local frame, last = dev.timeline()
  for index = 1, box.height // HEIGHT do
    local panel = ui.box(box.x, box.y + (index - 1) * HEIGHT, box.width, HEIGHT - 1)
    local x, y = panel.x + ui.PADDING, panel.y + 2
    local curve = ui.box(x, y + theme.LINE - 1, panel.width - 2 * ui.PADDING, HEIGHT - 15)
    ui.fill(panel, ui.PANEL)
    rectFill(x + frame / math.max(last, 1) * (curve.width - 1), curve.y, 1, curve.height, ui.GREY)

    local name, figures = drawCurve(index, curve)
    local room = curve.width - textWidth(figures) - 18
    print(x, y, ui.fit((name or ""):gsub("^state%.", ""), room), COLORS[index])
    ui.printRight(x + curve.width - 12, y, figures, ui.BRIGHT)

    if ui.isOver(curve) and ui.pointer.down then
      dev.command("seek", (ui.pointer.x - x) / (curve.width - 1) * last + 0.5)
    end
    local unpin = { name = "Stop plotting " .. (name or ""), label = "x" }
    if widgets.button(ui.box(x + curve.width - 8, panel.y, 11, 11), unpin) then
      dev.unpin(index)
      return
    end
  end
end

return plots
