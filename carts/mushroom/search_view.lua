-- The flood fill slowed down, and a meter of what it saves.

local text = require("art.text")

local FRAMES_PER_VISIT = 3
local BAR_X, BAR_WIDTH = 34, 70

---@class SearchView
---@field frame integer
---@field erased integer The stage's count of erased cells when it was last measured.
---@field visited integer Cells that the dynamic fill has visited since the view opened.
---@field whole integer Cells that filling the whole organism after each erasure would have.
local SearchView = {}
SearchView.__index = SearchView

---@param stage Stage
---@return SearchView
function SearchView.new(stage)
  return setmetatable({ frame = 0, erased = stage.erased, visited = 0, whole = 0 }, SearchView)
end

---@return integer cells That each piece's search may visit in this frame.
function SearchView:budget()
  return self.frame % FRAMES_PER_VISIT == 0 and 1 or 0
end

---Call it once a frame.
---@param stage Stage
---@param visited integer
function SearchView:measure(stage, visited)
  self.frame = self.frame + 1
  self.visited = self.visited + visited
  if stage.erased ~= self.erased then
    self.erased = stage.erased
    self.whole = self.whole + stage.organism:count()
  end
end

---@param y integer
---@param label string
---@param value integer
---@param most integer
---@param color integer
local function drawBar(y, label, value, most, color)
  print(3, y, label, color)
  rectFill(BAR_X, y + 1, BAR_WIDTH, 3, 5)
  rectFill(BAR_X, y + 1, math.ceil(BAR_WIDTH * value / most), 3, color)
  print(screen.width - 1 - textWidth(tostring(value)), y, tostring(value), color)
end

function SearchView:draw()
  local most = math.max(self.visited, self.whole, 1)
  rectFill(0, 0, screen.width, 33, 7)
  text.centered(2, "Cut it: each shade is a search\nfor the part that came loose.", 1)
  drawBar(19, "checked", self.visited, most, 0)
  drawBar(26, "if all", self.whole, most, 2)
  text.centered(120, buttonName("select") .. " ends this demo", 1)
end

return SearchView
