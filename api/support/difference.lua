-- How test.equal compares two values, and says where they part.

---@type fun(message: string), fun(value: any): string
local fail, showPlain = ...

local next, rawget, type = next, rawget, type

local SHOWN_TEXT, SHOWN_ENTRIES, SHOWN_DEPTH = 200, 8, 2
local DEPTH_LIMIT = 200

---@type fun(value: any, depth: integer): string
local show

---@param key any
---@param dot string What goes before a name.
---@return string
local function showKey(key, dot)
  local isName = type(key) == "string" and string.find(key, "^[%a_][%w_]*$")
  return isName and dot .. key or "[" .. show(key, 0) .. "]"
end

---As Lua source would write it, abridged.
function show(value, depth)
  if type(value) == "string" then
    local start = string.gsub(string.sub(value, 1, SHOWN_TEXT), "\n", "\\n")
    return '"' .. string.gsub(start, "\0", "\\0") .. (#value > SHOWN_TEXT and '"...' or '"')
  elseif type(value) ~= "table" then
    return showPlain(value)
  end

  local text, count = "{", 0
  for key, item in next, value do
    text = text .. (count > 0 and ", " or "")
    if depth == 0 or count == SHOWN_ENTRIES then
      return text .. "...}"
    end
    count = count + 1
    text = text .. (key == count and "" or showKey(key, "") .. " = ") .. show(item, depth - 1)
  end
  return text .. "}"
end

---@param actual any
---@param expected any
---@param comparing table<table, table> Meeting one of these pairs again closes a cycle.
---@param depth integer
---@return string? difference "PATH: expected A, got B"
local function compare(actual, expected, comparing, depth)
  if actual == expected or (actual ~= actual and expected ~= expected) then
    return nil
  elseif type(actual) ~= "table" or type(expected) ~= "table" then
    return ": expected " .. show(expected, SHOWN_DEPTH) .. ", got " .. show(actual, SHOWN_DEPTH)
  elseif comparing[actual] == expected then
    return nil
  elseif depth == DEPTH_LIMIT then
    fail("the tables are nested over " .. DEPTH_LIMIT .. " deep")
  end

  comparing[actual] = expected
  for key, item in next, actual do
    local other = rawget(expected, key)
    local difference = item ~= other and compare(item, other, comparing, depth + 1)
    if difference then
      return showKey(key, ".") .. difference
    end
  end
  for key, item in next, expected do
    if rawget(actual, key) == nil then
      return showKey(key, ".") .. compare(nil, item, comparing, depth + 1)
    end
  end
  return nil
end

---@param actual any
---@param expected any
---@return string?
return function(actual, expected)
  return (compare(actual, expected, {}, 0))
end
