-- How far a number moves at a time, and how it is then written.

local steps = {}

local LARGEST = 1e14

---@param text string
---@return integer decimals that it is written with
local function decimalsOf(text)
  return #(text:match("%.(%d*)") or "")
end

---The power of ten that suits a number. A whole one stays whole.
---@param text string
---@return integer
function steps.powerOf(text)
  local value = tonumber(text) or 0
  local size = value == 0 and 0 or math.floor(math.log(clamp(math.abs(value), 1e-9, LARGEST), 10))
  if math.type(value) == "integer" then
    return math.max(size - 2, 0)
  end
  return text:find("[eE]") and size - 1 or math.max(math.min(size - 1, -decimalsOf(text)), -10)
end

---Writes a value in the manner of `text`, to the nearest ten to the `power`.
---@param value number
---@param text string
---@param power integer
---@return string
function steps.format(value, text, power)
  value = clamp(value, -LARGEST, LARGEST)
  if text:find("[xX]") then
    local digits = #text:match("[xX](%x*)")
    local form = (value < 0 and "-0x%0" or "0x%0") .. math.max(digits, 1)
    return (form .. (text:find("[A-F]") and "X" or "x")):format(math.abs(math.floor(value + 0.5)))
  end

  local isFloat = math.type(tonumber(text)) == "float"
  local kept = math.min(math.max(decimalsOf(text), isFloat and 1 or 0), 10)
  local written = ("%%.%df"):format(math.max(kept, -power)):format(value)
  while decimalsOf(written) > kept and written:sub(-1) == "0" do
    written = written:sub(1, -2)
  end
  written = written:gsub("%.$", ""):gsub("^%-([0.]*)$", "%1")
  return tonumber(written) == tonumber(text) and text or written
end

return steps
