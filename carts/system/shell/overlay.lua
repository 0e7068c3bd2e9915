-- What is drawn over a running game: first hints, the rewind clock and notices.

local hints = require("hints")
local ui = require("ui")

local overlay = {}

local FRAME_RATE = 60
local HINT_TICKS = 3 * FRAME_RATE
local HINT_CHANCES = 60 * FRAME_RATE -- the ticks in which it may find room
local HINT_HEIGHT, HINT_RETRY_TICKS = ui.SIZE - hints.FOOTER_TOP, 45
-- A letter or a digit has at least this many sharp edges, counted row by row, in this many columns.
local GLYPH_EDGES, GLYPH_WIDTH = 10, 5
local NOTICE_WIDTH, NOTICE_LINES = 116, 5

---@param x integer
---@param top integer
---@return integer # The edges between this column of a band and the next, less any upright line.
local function countEdges(x, top)
  local edges = 0
  for y = top, top + HINT_HEIGHT - 1 do
    -- The console's neighbouring colours blend, but a cart's own, which follow those, may not.
    local left, right = getPixel(x, y), getPixel(x + 1, y)
    edges = edges + (math.abs(left - right) > (left > ui.NIGHT and 0 or 1) and 1 or 0)
  end
  return edges < HINT_HEIGHT and edges or 0
end

---Whether a band of the screen has nothing as fine as text in it, such as a score.
---@param top integer
---@return boolean
local function isPlain(top)
  local columns, edges = {}, 0
  for x = 0, ui.SIZE - 2 do
    columns[x] = countEdges(x, top)
    edges = edges + columns[x] - (columns[x - GLYPH_WIDTH] or 0)
    if edges >= GLYPH_EDGES then
      return false
    end
  end
  return true
end

---Tells a newcomer of the menu and of rewind, at the top or the bottom, wherever it hides nothing.
---@return fun() draw
local function newHint()
  local ticksLeft, chances, top, wait = HINT_TICKS, HINT_CHANCES, 0, 0
  return function()
    chances, wait = chances - 1, wait - 1
    if ticksLeft == 0 or chances < 0 or wait > 0 or system.notice() then
      return
    elseif not isPlain(top) then
      top, wait = hints.FOOTER_TOP - top, ticksLeft < HINT_TICKS and HINT_RETRY_TICKS or 0
      return
    end

    ticksLeft = ticksLeft - 1
    camera(0, hints.FOOTER_TOP - top)
    hints.footer("menu", "menu", "rewind", "rewind")
    camera()
  end
end

---@return View
function overlay.playing()
  local _, frame = system.game()
  local drawHint = frame <= 1 and system.has("hints") and newHint()
  return {
    draw = function()
      system.drawGame()
      if drawHint and system.has("hints") then
        drawHint()
      end
    end,
  }
end

---@return View
function overlay.rewinding()
  return {
    draw = function()
      system.drawGame()
      local _, frame, speed = system.game()
      local seconds, tenths = frame // FRAME_RATE, frame * 10 // FRAME_RATE % 10
      local text = ("%d:%02d.%d"):format(seconds // 60, seconds % 60, tenths)
      if speed > 1 and frame > 1 then
        text = text .. " x" .. speed
      end
      local width = textWidth(text) + 18
      local left, color = ui.MIDDLE - width // 2, frame > 1 and ui.BRIGHT or ui.DIM
      ui.panel(left, 113, width, 11)
      ui.arrow(left + 4, 118, -1, color)
      ui.arrow(left + 7, 118, -1, color)
      print(left + 14, 116, text, color)
    end,
  }
end

---@type string?
local notice
---@type string[]
local lines = {}
local noticeIsLow = false

function overlay.drawNotice()
  if notice ~= system.notice() then
    notice = system.notice()
    lines = ui.wrap(notice or "", NOTICE_WIDTH, NOTICE_LINES)
    -- A game's score may be at the top.
    noticeIsLow = system.screen() == "playing" and not isPlain(0) and isPlain(hints.FOOTER_TOP)
  end
  if notice then
    local text = table.concat(lines, "\n")
    local width = textWidth(text) + 8
    local height = #lines * ui.LINE + 5
    local top = noticeIsLow and ui.SIZE - height - 3 or 3
    ui.panel(ui.MIDDLE - width // 2, top, width, height)
    print(ui.MIDDLE - width // 2 + 4, top + 3, text, ui.BRIGHT)
  end
end

return overlay
