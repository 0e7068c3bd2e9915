-- Finds the named numeric constants in Lua source: what a file's top level sets once to a plain
-- number, the named fields of its tables, and any local in capitals.

---@class Constant
---@field name string
---@field text string as it is written
---@field line integer
---@field column integer

---@class Token
---@field text string
---@field kind "name"|"number"|"string"|"sign"
---@field line integer
---@field column integer

local NOTHING = { text = "", kind = "sign", line = 0, column = 0 }
local OPENERS = { ["function"] = true, ["do"] = true, ["if"] = true, ["repeat"] = true }
local BRACKETS = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }
local ENDINGS = { [","] = true, [";"] = true, ["}"] = true, [""] = true }

---@param source string
---@param at integer
---@return integer? last of the long bracket that opens there, if one does
local function longBracketEnd(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and (select(2, source:find("]" .. level .. "]", at, true)) or #source)
end

---@param source string
---@param at integer
---@return integer last
local function quoteEnd(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  local last = source:find(stops, at + 1)
  while last and source:sub(last, last) == "\\" do
    last = source:find(stops, last + 2)
  end
  return last or #source
end

---@param source string
---@param at integer
---@return string kind
---@return integer last
local function readToken(source, at)
  local _, last = source:find("^[%a_][%w_]*", at)
  if last then
    return "name", last
  elseif source:find("^%.?%d", at) then
    local exponent = source:find("^0[xX]", at) and "[pP]" or "[eE]"
    _, last = source:find("^[%w.]*" .. exponent .. "[+-]%d+", at)
    return "number", last or select(2, source:find("^[%w.]+", at))
  elseif source:find("^%-%-", at) then
    return "comment", longBracketEnd(source, at + 2) or select(2, source:find("^[^\n]*", at))
  elseif source:find("^[\"']", at) then
    return "string", quoteEnd(source, at)
  end

  last = longBracketEnd(source, at)
  if last then
    return "string", last
  end
  return "sign", select(2, source:find("^[=~<>]=", at)) or select(2, source:find("^%.+", at)) or at
end

---@param source string
---@return Token[]
local function tokenize(source)
  local tokens, line, lineStart, lineEnd = {}, 1, 1, source:find("\n", 1, true)
  local at = source:find("%S")
  while at do
    while lineEnd and lineEnd < at do
      line, lineStart, lineEnd = line + 1, lineEnd + 1, source:find("\n", lineEnd + 1, true)
    end
    local kind, last = readToken(source, at)
    if kind ~= "comment" then
      local text = kind == "string" and '""' or source:sub(at, last)
      tokens[#tokens + 1] = { text = text, kind = kind, line = line, column = at - lineStart + 1 }
    end
    at = source:find("%S", last + 1)
  end
  return setmetatable(tokens, {
    __index = function()
      return NOTHING
    end,
  })
end

---@param tokens Token[]
---@param index integer of an equals sign
---@param isField boolean
---@return string[] names that it assigns to, with "" for any that is not plain
---@return string before the word in front of them
local function targetsOf(tokens, index, isField)
  local names = {}
  repeat
    index = index - (tokens[index - 1].text == ">" and 4 or 1) -- past <const>
    local name = tokens[index].kind == "name" and tokens[index].text or ""
    while tokens[index - 1].text == "." do
      index = index - 2
      local isPlain = name ~= "" and tokens[index].kind == "name"
      name = isPlain and tokens[index].text .. "." .. name or ""
    end
    table.insert(names, 1, name)
    index = index - 1
  until isField or tokens[index].text ~= ","
  return names, tokens[index].text
end

---@param tokens Token[]
---@param index integer where an expression starts
---@return string? text if it is a number and no more
local function plainNumber(tokens, index)
  local first, sign = tokens[index], ""
  if first.text == "-" and tokens[index + 1].column == first.column + 1 then
    index, sign = index + 1, "-"
  end
  local number, after = tokens[index], tokens[index + 1]
  local isWord = after.kind == "name" and after.text ~= "and" and after.text ~= "or"
  local isWhole = number.kind == "number" and (ENDINGS[after.text] or isWord)
  return isWhole and #number.text < 24 and tonumber(number.text) and sign .. number.text or nil
end

---@param tokens Token[]
---@param index integer where an expression starts
---@return integer? next where the next of its list does, if that is on the same line
local function nextValue(tokens, index)
  local depth, line = 0, tokens[index].line
  while depth >= 0 and tokens[index].text ~= "function" do
    if depth == 0 and tokens[index].text == "," then
      return index + 1
    elseif tokens[index].line ~= line then
      return nil
    end
    depth, index = depth + (BRACKETS[tokens[index].text] or 0), index + 1
  end
  return nil
end

---A block, a bracket or a table's constructor.
---@class Scope
---@field isTable? boolean
---@field prefix? string of the names in it; nil inside a function or a list's item
---@field owner? string the prefix for a table that opens here now

---@param source string
---@return Constant[]
return function(source)
  local tokens, found, assignments = tokenize(source), {}, {}
  ---@type Scope[]
  local scopes = { { prefix = "" } }

  ---@param index integer
  ---@param scope Scope
  local function readAssignment(index, scope)
    local names, before = targetsOf(tokens, index, scope.isTable or false)
    scope.owner = scope.prefix and names[1] ~= "" and scope.prefix .. names[1] .. "." or nil
    ---@type integer?
    local at = before ~= "for" and index + 1 or nil
    for _, name in ipairs(names) do
      local text = at and name ~= "" and plainNumber(tokens, at)
      if at and text and (scope.prefix or before == "local" and name:find("^%u[%u%d_]+$")) then
        local token, whole = tokens[at], (scope.prefix or "") .. name
        found[#found + 1] = { name = whole, text = text, line = token.line, column = token.column }
      end
      if not scope.isTable and (before ~= "local" or scope.prefix) and before ~= "for" then
        assignments[name] = (assignments[name] or 0) + 1
      end
      at = at and #names > 1 and nextValue(tokens, at) or nil
    end
  end

  for index = 1, #tokens do
    local text, scope = tokens[index].text, scopes[#scopes]
    if text == "=" then
      readAssignment(index, scope)
    elseif text == "return" then
      scope.owner = scope.prefix
    elseif text == "," and scope.isTable then
      scope.owner = nil
    elseif text == "{" then
      scopes[#scopes + 1] = { isTable = true, prefix = scope.owner }
    elseif BRACKETS[text] == 1 then
      scopes[#scopes + 1] = { owner = scope.owner }
    elseif OPENERS[text] then
      scopes[#scopes + 1] = { prefix = text ~= "function" and scope.prefix or nil }
    elseif (BRACKETS[text] or text == "end" or text == "until") and #scopes > 1 then
      scopes[#scopes] = nil
      scopes[#scopes].owner = nil
    end
  end

  local constants = {}
  for _, constant in ipairs(found) do
    constants[#constants + 1] = (assignments[constant.name] or 0) <= 1 and constant or nil
  end
  return constants
end
