-- Frame time, work and memory, each against its limit.

local layout = require("layout")
local ui = require("ui")

local meters = {}

local BOX = layout.sideBox(18, 62)
local BUDGET = 1000 / 60
local BAR_LEFT, BAR_WIDTH = BOX.x + 34, 90
local GRAPH_HEIGHT = 16
local MEBIBYTE = 1 << 20

---The latest frames' milliseconds, oldest first.
---@type number[]
local times = {}
local lastFrame = 0

---@param share number
---@return integer
local function colorOf(share)
  return share > 0.9 and ui.RED or share > 0.5 and ui.AMBER or ui.GREEN
end

---@param count number
---@return string
local function short(count)
  for _, unit in ipairs({ "", "k", "M" }) do
    if count < 999.5 then
      return ("%.3g%s"):format(count, unit)
    end
    count = count / 1000
  end
  return ("%.3gG"):format(count)
end

---@param y integer
---@param name string
---@param text string
local function drawLabels(y, name, text)
  print(BOX.x + ui.PADDING, y, name, ui.GREY)
  ui.printRight(BOX.x + BOX.width - ui.PADDING, y, text, ui.BRIGHT)
end

---@param y integer
---@param share number
local function drawBar(y, share)
  rectFill(BAR_LEFT, y, BAR_WIDTH, 5, ui.NIGHT)
  rectFill(BAR_LEFT, y, clamp(share * BAR_WIDTH, 1, BAR_WIDTH), 5, colorOf(share))
end

---@param top integer
local function drawTimes(top)
  local total, worst = 0, 0
  rectFill(BAR_LEFT, top, BAR_WIDTH, GRAPH_HEIGHT, ui.NIGHT)
  for index, time in ipairs(times) do
    local height = math.ceil(clamp(time / BUDGET * GRAPH_HEIGHT, 1, GRAPH_HEIGHT))
    local x = BAR_LEFT + BAR_WIDTH - #times + index - 1
    rectFill(x, top + GRAPH_HEIGHT - height, 1, height, colorOf(time / BUDGET))
    total, worst = total + time, math.max(worst, time)
  end
  drawLabels(top + 1, "frame", ("%.2f of %.1f ms"):format(total / math.max(#times, 1), BUDGET))
  local right = BOX.x + BOX.width - ui.PADDING
  ui.printRight(right, top + 1 + layout.ROW, ("worst %.2f ms"):format(worst), ui.GREY)
end

function meters.update()
  local frame = dev.timeline()
  if frame ~= lastFrame and dev.status() == "playing" then
    times[#times + 1] = dev.meters()
    if #times > BAR_WIDTH then
      table.remove(times, 1)
    end
  end
  lastFrame = frame
end

function meters.draw()
  local _, work, workLimit, bytes, byteLimit = dev.meters()
  ui.fill(BOX, ui.PANEL)
  drawTimes(BOX.y + ui.PADDING)
  local y = BOX.y + 2 * ui.PADDING + GRAPH_HEIGHT
  drawBar(y, work / workLimit)
  drawLabels(y, "work", short(work) .. " of " .. short(workLimit))
  y = y + layout.ROW + 2
  drawBar(y, bytes / byteLimit)
  drawLabels(y, "memory", ("%.2f of %d MiB"):format(bytes / MEBIBYTE, byteLimit // MEBIBYTE))
end

return meters
