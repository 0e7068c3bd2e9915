-- Asking why: who drew a pixel, who changed a value, and a prompt to try something.

local commands = require("kit.commands")
local game = require("game")
local popups = require("kit.popups")
local ui = require("ui")
local widgets = require("kit.widgets")

local why = {}

---@type List
local list = { scroll = 0 }
local lastLine, lastPixel = "", "64, 64"

---Paths lose their folders, if they lead to the cart.
---@param file string
---@param line integer
---@return string
local function placeName(file, line)
  return ("%s:%d"):format(file:match("[^/\\]*%.cart$") or file, line)
end

---@param x integer
---@param y integer
local function askPixel(x, y)
  list.scroll, lastPixel = 0, x .. ", " .. y
  dev.askPixel(x, y)
end

local function promptForPixel()
  popups.prompt("Who drew the pixel at x, y?", lastPixel, function(text)
    local x, y = text:match("^(%d%d?%d?)[%s,]+(%d%d?%d?)$")
    x, y = math.tointeger(tonumber(x or "")), math.tointeger(tonumber(y or ""))
    if not (x and y) or math.max(x, y) >= ui.SIZE then
      return "Type x, y, each from 0 to 127"
    end
    askPixel(x, y)
  end)
end

local function promptForLine()
  popups.prompt("Try a line of Lua. The log shows what it gives.", lastLine, function(text)
    lastLine = text
    dev.try(text)
  end)
end

local function chooseCause()
  local choices = {}
  for index = 1, select(3, dev.answer()) do
    local file, line, text = dev.cause(index)
    choices[index] = { label = text, key = placeName(file, line) }
    choices[index].run = function()
      dev.open(file, line)
    end
  end
  popups.menu("Open a line in the editor", choices)
end

local function followGame()
  local box, status = game.box, dev.status()
  local scale = box.width // ui.SIZE
  if dev.answer() == "drawn" then
    local x, y = lastPixel:match("(%d+), (%d+)")
    x, y = box.x + x * scale, box.y + y * scale
    rectStroke(x - 2, y - 2, scale + 4, scale + 4, ui.BLACK)
    rectStroke(x - 1, y - 1, scale + 2, scale + 2, ui.RED)
  end

  if status == "paused" or status == "stopped" then
    widgets.tip(box, "Click a pixel to see who drew it", "Ctrl+D")
    if ui.isOver(box) and ui.pointer.pressed then
      askPixel((ui.pointer.x - box.x) // scale, (ui.pointer.y - box.y) // scale)
    end
  end
end

---@param corner Box The prompt's button goes in its top right corner.
function why.offer(corner)
  followGame()
  if commands.offer("Who drew a pixel?", "Ctrl+D") then
    promptForPixel()
  end

  local button = { name = "Try a line of Lua", key = "Ctrl+E", label = "Try Lua" }
  local width = widgets.widthOf(button)
  local box = ui.box(corner.x + corner.width - width - 15, corner.y + 1, width, 13)
  if widgets.button(box, button) then
    promptForLine()
  end
end

---@param index integer
---@param row Box
local function drawCause(index, row)
  local file, line, text = dev.cause(index)
  if ui.isOver(row) then
    ui.fill(row, ui.SHADE)
    widgets.tip(row, ui.fit(text, dev.size() - 60), "Ctrl+O")
    if ui.pointer.pressed then
      dev.open(file, line)
    end
  end

  local place = ui.fit(placeName(file, line), row.width // 2)
  local x = row.x + ui.PADDING + textWidth(place) + 6
  print(row.x + ui.PADDING, row.y + 2, place, ui.BLUE)
  print(x, row.y + 2, ui.fit(text, row.x + row.width - x), ui.BRIGHT)
end

---@param kind string
---@param subject string
---@param count integer
---@param frame integer
---@return string title
---@return string? remark in place of causes
local function describe(kind, subject, count, frame)
  if kind == "drawn" then
    return "who drew " .. subject .. ", last first", count == 0 and "Nothing, in this frame." or nil
  elseif kind == "changed" then
    return ("%s, in frame %d"):format(subject, frame), count == 0 and "An edit changed it." or nil
  end
  return subject, kind == "unchanged" and "It has not changed." or "Searching at frame " .. frame
end

---@param box Box
function why.draw(box)
  local kind, subject, count, frame = dev.answer()
  if not kind then
    return
  end
  local title, remark = describe(kind, subject, count, frame)
  ui.list(list, box, ui.fit(title, box.width - (kind == "drawn" and 24 or 68)), count, drawCause)
  print(box.x + ui.PADDING, box.y + 17, remark or "", ui.BRIGHT)

  if count > 0 and commands.offer("Open a line of the answer", "Ctrl+O") then
    chooseCause()
  end
  local close = { name = "Close the answer", key = "Ctrl+B", label = "x" }
  if widgets.button(ui.box(box.x + box.width - 14, box.y + 1, 13, 13), close) then
    dev.dismiss()
  end
end

return why
