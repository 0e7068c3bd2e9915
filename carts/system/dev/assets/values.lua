-- An asset's value is a table of parts, each of them Cells or a plain value. So one comparison,
-- one undo and one merge serve every kind.

local Cells = require("assets.cells")

---@alias Value table<any, any>

local values = {}

---@param a any
---@param b any
---@return boolean
local function isSame(a, b)
  return a == b or type(a) == "table" and type(b) == "table" and a:equals(b)
end

---@param a any
---@param b any
---@return boolean
local function areAlike(a, b)
  return type(a) == "table" and type(b) == "table" and a.width == b.width and a.height == b.height
end

---@param part any
---@return any
local function copyOf(part)
  return type(part) == "table" and part:clone() or part
end

---@param a Value
---@param b Value
---@return any[] keys
function values.partsThatDiffer(a, b)
  local keys = {}
  for key, part in pairs(a) do
    keys[#keys + 1] = not isSame(part, b[key]) and key or nil
  end
  for key in pairs(b) do
    keys[#keys + 1] = a[key] == nil and key or nil
  end
  return keys
end

---@param a Value
---@param b Value
---@return boolean
function values.equal(a, b)
  return #values.partsThatDiffer(a, b) == 0
end

---@param value Value
---@param frozen? Value one that is never written to, and lends the parts that are the same
---@return Value
function values.copy(value, frozen)
  local copy = {}
  for key, part in pairs(value) do
    copy[key] = frozen and isSame(part, frozen[key]) and frozen[key] or copyOf(part)
  end
  return copy
end

---A part, or a rectangle of one. Cells are deflated, since undo has no limit.
---@class Patch
---@field plain? any
---@field box? Box
---@field size? integer
---@field deflated? string
---@field isWhole? boolean

---@param part any
---@param box? Box
---@return Patch
local function toPatch(part, box)
  if type(part) ~= "table" then
    return { plain = part }
  end
  local cut = box or { x = 0, y = 0, width = part.width, height = part.height }
  local deflated = dev.deflate(part:clone(cut).grid)
  return { box = cut, size = part.size, deflated = deflated, isWhole = not box }
end

---@param before Value
---@param after Value
---@return table<any, Patch>? back nil if they are the same
---@return table<any, Patch> forward
function values.patches(before, after)
  local back, forward = {}, {}
  for _, key in ipairs(values.partsThatDiffer(before, after)) do
    local box = areAlike(before[key], after[key]) and before[key]:difference(after[key]) or nil
    back[key], forward[key] = toPatch(before[key], box), toPatch(after[key], box)
  end
  return next(back) and back or nil, forward
end

---@param value Value
---@param patches table<any, Patch>
function values.apply(value, patches)
  for key, patch in pairs(patches) do
    local box = patch.box
    if box then
      local cells = Cells.new(box.width, box.height, patch.size)
      dev.inflate(patch.deflated, cells.grid)
      if patch.isWhole then
        value[key] = cells
      else
        value[key]:paste(cells, box.x, box.y)
      end
    else
      value[key] = patch.plain
    end
  end
end

---@param base Cells
---@param ours Cells
---@param merged Cells starts as theirs
---@return boolean overlaps
local function mergeCells(base, ours, merged)
  local overlaps = false
  for _, y in ipairs(base:rowsThatDiffer(ours)) do
    for x = 0, base.width - 1 do
      local was, our, their = base:get(x, y), ours:get(x, y), merged:get(x, y)
      if our ~= was then
        overlaps = overlaps or their ~= was and their ~= our
        merged:set(x, y, our)
      end
    end
  end
  return overlaps
end

---Puts our changes over theirs.
---@param base Value
---@param ours Value
---@param theirs Value
---@return Value merged
---@return boolean overlaps whether some change of theirs had to give way
function values.merge(base, ours, theirs)
  local merged, overlaps = values.copy(theirs), false
  for _, key in ipairs(values.partsThatDiffer(base, ours)) do
    if areAlike(base[key], ours[key]) and areAlike(base[key], theirs[key]) then
      overlaps = mergeCells(base[key], ours[key], merged[key]) or overlaps
    else
      overlaps = overlaps or not (isSame(base[key], theirs[key]) or isSame(ours[key], theirs[key]))
      merged[key] = copyOf(ours[key])
    end
  end
  return merged, overlaps
end

return values
