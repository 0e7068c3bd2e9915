-- Frame time, work and memory, each against its limit.

local theme = require("kit.theme")
local ui = require("ui")

local meters = { HEIGHT = 52 }

local BUDGET = 1000 / 60
local NAME_WIDTH, FIGURE_WIDTH, GRAPH_HEIGHT, KEPT_TIMES = 44, 84, 18, 90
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

local function noteTime()
  local frame = dev.timeline()
  if frame ~= lastFrame and dev.status() == "playing" then
    times[#times + 1] = dev.meters()
    if #times > KEPT_TIMES then
      table.remove(times, 1)
    end
  end
  lastFrame = frame
end

---Draws a meter's name, its figure and the ground of its bar.
---@param box Box
---@param y integer
---@param height integer
---@param name string
---@param text string
---@return Box bar
local function drawMeter(box, y, height, name, text)
  local bar = ui.box(box.x + NAME_WIDTH, y, box.width - NAME_WIDTH - FIGURE_WIDTH, height)
  print(box.x + ui.PADDING, y, name, ui.GREY)
  ui.printRight(box.x + box.width - ui.PADDING, y, text, ui.BRIGHT)
  rectFill(bar.x, bar.y, bar.width, bar.height, ui.NIGHT)
  return bar
end

---@param bar Box
---@param share number
local function fillBar(bar, share)
  rectFill(bar.x, bar.y, clamp(share * bar.width, 1, bar.width), bar.height, colorOf(share))
end

---@param box Box
---@param top integer
local function drawTimes(box, top)
  local total, worst = 0, 0
  for _, time in ipairs(times) do
    total, worst = total + time, math.max(worst, time)
  end
  local text = ("%.2f of %.1f ms"):format(total / math.max(#times, 1), BUDGET)
  local bar = drawMeter(box, top, GRAPH_HEIGHT, "frame", text)
  text = ("worst %.2f ms"):format(worst)
  ui.printRight(box.x + box.width - ui.PADDING, top + theme.LINE, text, ui.GREY)

  local pitch = bar.width / KEPT_TIMES
  for index, time in ipairs(times) do
    local height = math.ceil(clamp(time / BUDGET * GRAPH_HEIGHT, 1, GRAPH_HEIGHT))
    local x = bar.x + bar.width - (#times - index + 1) * pitch
    rectFill(x, top + GRAPH_HEIGHT - height, math.ceil(pitch), height, colorOf(time / BUDGET))
  end
end

---@param box Box
function meters.draw(box)
  noteTime()
  ui.fill(box, ui.PANEL)
  drawTimes(box, box.y + ui.PADDING)

  local _, work, workLimit, bytes, byteLimit = dev.meters()
  local y = box.y + 2 * ui.PADDING + GRAPH_HEIGHT + 1
  fillBar(drawMeter(box, y, 7, "work", short(work) .. " of " .. short(workLimit)), work / workLimit)
  local text = ("%.2f of %d MiB"):format(bytes / MEBIBYTE, byteLimit // MEBIBYTE)
  fillBar(drawMeter(box, y + theme.LINE, 7, "memory", text), bytes / byteLimit)
end

return meters
