-- The best time for each level, which also marks it as finished. They are records, so no rewind
-- or second window loses one.

local progress = {}

---@param number integer
---@return number? frames
function progress.best(number)
  return loadRecord("level " .. number)
end

---@param number integer
---@param frames integer
---@return boolean isBest
function progress.finish(number, frames)
  return saveRecord("level " .. number, frames, "lowest")
end

---@param count integer How many levels there are.
---@return integer number The first that is not finished, or else the first.
function progress.next(count)
  for number = 1, count do
    if not progress.best(number) then
      return number
    end
  end
  return 1
end

---@param frames number
---@return string
function progress.clock(frames)
  return ("%d:%02d"):format(frames // 3600, frames // 60 % 60)
end

return progress
