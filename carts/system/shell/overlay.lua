-- What is drawn over a running game: first hints, the rewind clock and notices.

local hints = require("hints")
local ui = require("ui")

local overlay = {}

local FRAME_RATE = 60
local HINT_TICKS = 3 * FRAME_RATE
local NOTICE_WIDTH, NOTICE_LINES = 116, 5

---@return View
function overlay.playing()
  local _, frame = system.game()
  local hintTicks = frame <= 1 and HINT_TICKS or 0
  return {
    draw = function()
      system.drawGame()
      if hintTicks > 0 and system.has("hints") and not system.notice() then
        hintTicks = hintTicks - 1
        -- At the top, since title screens tend to have their instructions at the bottom.
        camera(0, hints.FOOTER_TOP)
        hints.footer("menu", "menu", "rewind", "rewind")
        camera()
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

function overlay.drawNotice()
  if notice ~= system.notice() then
    notice = system.notice()
    lines = ui.wrap(notice or "", NOTICE_WIDTH, NOTICE_LINES)
  end
  if notice then
    local text = table.concat(lines, "\n")
    local width = textWidth(text) + 8
    ui.panel(ui.MIDDLE - width // 2, 3, width, #lines * ui.LINE + 5)
    print(ui.MIDDLE - width // 2 + 4, 6, text, ui.BRIGHT)
  end
end

return overlay
