-- The game's screen, with what the studio draws over it.

local notices = require("kit.notices")
local theme = require("kit.theme")
local ui = require("ui")

local game = { showsPhysics = false }

---Where it was last drawn.
game.box = ui.box(0, 0, ui.SIZE, ui.SIZE)

local NOTICE_LINES = 4

---@param text string
---@param top integer
---@param color integer
local function drawCaption(text, top, color)
  local lines = ui.wrap(text, game.box.width - 4 * ui.PADDING, NOTICE_LINES)
  local x = game.box.x + ui.PADDING
  text = table.concat(lines, "\n")
  ui.pill(x, top, textWidth(text) + 2 * ui.PADDING, theme.LINE * #lines + 3, ui.BLACK)
  print(x + ui.PADDING, top + 3, text, color)
end

---@param view Grid
---@param x integer
---@param y integer
---@param scale integer
---@return Box
function game.draw(view, x, y, scale)
  local side = scale * ui.SIZE
  game.box = ui.box(x, y, side, side)
  rectStroke(x - 1, y - 1, side + 2, side + 2, ui.SHADE)
  dev.drawGame(view, x, y, scale, theme.ART)

  if game.showsPhysics then
    clip(x, y, side, side)
    local bodies, contacts = dev.drawPhysics(ui.GREEN, ui.BLUE, ui.RED, ui.AMBER)
    drawCaption(("%d bodies, %d contacts"):format(bodies, contacts), y + side - 18, ui.GREY)
    clip()
  end
  return game.box
end

function game.drawNotice()
  local text, color = notices.current()
  if text then
    drawCaption(text, game.box.y + ui.PADDING, color)
  end
end

return game
