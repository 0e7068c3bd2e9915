-- A selected rectangle. Once it moves it floats, and what is under it comes back as it passes.

---@class Selection
---@field box Box
---@field floating? Cells
---@field under? Cells
local Selection = {}
Selection.__index = Selection

---@param box Box
---@return Selection
function Selection.new(box)
  return setmetatable({ box = box }, Selection)
end

---@param cells Cells
---@param pasted Cells
---@param x integer
---@param y integer
---@return Selection
function Selection.paste(cells, pasted, x, y)
  local selection = Selection.new({ x = x, y = y, width = pasted.width, height = pasted.height })
  selection.floating, selection.under = pasted, cells:clone()
  selection:settle(cells)
  return selection
end

---@param x integer
---@param y integer
---@return boolean
function Selection:contains(x, y)
  local box = self.box
  return x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height
end

---@param cells Cells
---@return Cells
function Selection:content(cells)
  return self.floating or cells:clone(self.box)
end

---@param cells Cells
---@param leavesCopy? boolean
function Selection:lift(cells, leavesCopy)
  if leavesCopy or not self.floating then
    self.floating, self.under = self:content(cells), cells:clone()
    if not leavesCopy then
      self.under:clear(self.box)
    end
  end
end

---@param cells Cells
function Selection:settle(cells)
  cells:paste(self.under, 0, 0)
  cells:paste(self.floating, self.box.x, self.box.y, true)
end

---@param cells Cells
---@param dx integer
---@param dy integer
function Selection:move(cells, dx, dy)
  self:lift(cells)
  self.box.x, self.box.y = self.box.x + dx, self.box.y + dy
  self:settle(cells)
end

---@param cells Cells
---@param turn Transform
---@param turnValue? fun(value: integer, turn: Transform): integer
function Selection:turn(cells, turn, turnValue)
  self:lift(cells)
  local box, turned = self.box, self.floating:turned(turn, turnValue)

  -- Halving towards zero brings four turns back to the same place.
  box.x = box.x + math.floor((math.modf((box.width - turned.width) / 2)))
  box.y = box.y + math.floor((math.modf((box.height - turned.height) / 2)))
  box.width, box.height, self.floating = turned.width, turned.height, turned
  self:settle(cells)
end

---@param cells Cells
function Selection:delete(cells)
  self:lift(cells)
  cells:paste(self.under, 0, 0)
end

return Selection
