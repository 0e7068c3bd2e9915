-- The latest thing that the studio has to say, for as long as it takes to read.

local ui = require("ui")

local notices = {}

local TICKS, TICKS_PER_LETTER = 90, 4

local text, color, endTick = "", ui.AMBER, 0

---@param news string
---@param newsColor? integer
function notices.say(news, newsColor)
  text, color, endTick = news, newsColor or ui.AMBER, ui.ticks + TICKS + TICKS_PER_LETTER * #news
end

---@return string? text
---@return integer color
function notices.current()
  return ui.ticks < endTick and text or nil, color
end

return notices
