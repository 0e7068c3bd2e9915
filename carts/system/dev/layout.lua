-- Where the parts of the overlay are.

local ui = require("ui")

local layout = {}

layout.WIDTH, layout.HEIGHT, layout.MARGIN, layout.GAME_SIDE = dev.layout()
layout.SIDE_LEFT = layout.GAME_SIDE + 2 * layout.MARGIN
layout.SIDE_WIDTH = layout.WIDTH - layout.MARGIN - layout.SIDE_LEFT
layout.BOTTOM = layout.MARGIN + layout.GAME_SIDE
layout.ROW = 8

---A box across the column beside the game.
---@param top integer
---@param bottom integer
---@return Box
function layout.sideBox(top, bottom)
  return ui.box(layout.SIDE_LEFT, top, layout.SIDE_WIDTH, bottom - top)
end

return layout
