-- An author's text as lines that can be changed one by one. The rest stays byte for byte.

---@class Line
---@field text? string nil once it is removed
---@field ending? string nil for a new line
---@field before string[] new lines
---@field after string[]

local lines = {}

---There is always a last line that is empty and has no ending, to add things before.
---@param text string
---@return Line[]
function lines.split(text)
  local list, at, hasReturns = {}, 1, text:find("\r", 1, true)
  while at <= #text do
    local stop = hasReturns and text:find("[\r\n]", at) or text:find("\n", at, true) or #text + 1
    local ending = text:match("^\r?\n?", stop)
    list[#list + 1] = { text = text:sub(at, stop - 1), ending = ending, before = {}, after = {} }
    at = stop + math.max(#ending, 1)
  end
  list[#list + 1] = { text = "", ending = "", before = {}, after = {} }
  return list
end

---@param list Line[]
---@param newline string
---@return string
function lines.join(list, newline)
  local pieces, isOpen = {}, false

  ---@param text string
  ---@param ending string
  local function add(text, ending)
    if text ~= "" or ending ~= "" then
      table.move({ isOpen and newline or "", text, ending }, 1, 3, #pieces + 1, pieces)
      isOpen = ending == ""
    end
  end

  for _, line in ipairs(list) do
    for _, text in ipairs(line.before) do
      add(text, newline)
    end
    if line.text then
      add(line.text, line.ending)
    end
    for _, text in ipairs(line.after) do
      add(text, newline)
    end
  end
  return table.concat(pieces)
end

---Adds the lines of `text` after all the others.
---@param list Line[]
---@param text string
---@param standsApart? boolean whether a blank line goes between them and what is there
function lines.append(list, text, standsApart)
  local added, last = list[#list].before, list[#list - 1]
  if standsApart and (#added > 0 or last and (last.text or ""):find("%S")) then
    added[#added + 1] = ""
  end
  for line in text:gmatch("[^\n]+") do
    added[#added + 1] = line
  end
end

---@param line Line
---@return string indent
---@return string content
---@return string rest the spaces after it, and any comment
function lines.parts(line)
  local text = line.text or ""
  local indent, last = text:match("^%s*"), (text:find("#", 1, true) or #text + 1) - 1
  while last > #indent and text:find("^%s", last) do
    last = last - 1
  end
  local isAll = last - #indent == #text -- a map's rows are too long to copy for nothing
  return indent, isAll and text or text:sub(#indent + 1, last), text:sub(last + 1)
end

---@param line Line
---@param content string
function lines.replace(line, content)
  local indent, _, rest = lines.parts(line)
  line.text = indent .. content .. rest
end

return lines
