-- Sound as text. Its value has each part's text under a key such as "phrase 3".

local lines = require("assets.lines")

---@class Part
---@field kind string "phrase", "chain" or "song"
---@field number integer
---@field settings table<string, string> as on its heading, but always with `bpm` and never `tempo`
---@field words string[] its steps or chains; a chain has a word for each channel of each position

local soundText = { STEPS = 16, CHANNELS = 4, REST = "." }

soundText.KINDS = { "phrase", "chain", "song" }
soundText.COUNTS = { phrase = 64, chain = 64, song = 8 }

local STEPS, CHANNELS, REST, STEPS_PER_BEAT = soundText.STEPS, soundText.CHANNELS, soundText.REST, 4
local SETTINGS = { "bpm", "synth", "steps", "last", "name" }
local TEMPO_BPM = { [0] = 36, 72, 108, 180, 288, 432, 720, 1152 }

---@param word string|number
---@return integer
function soundText.whole(word)
  return math.floor(assert(tonumber(word)))
end

---A comment's "#" starts a word, unlike a sharp's.
---@param line Line
---@return string content
---@return string rest
local function partsOf(line)
  local comment = (" " .. line.text):find("%s#") or #line.text + 1
  local content = line.text:sub(1, comment - 1):match("^.*%S") or ""
  return content, line.text:sub(#content + 1)
end

---@param line Line
---@return string[] words without the bar lines
local function wordsOf(line)
  local words = {}
  for word in partsOf(line):gmatch("%S+") do
    words[#words + 1] = word ~= "|" and word or nil
  end
  return words
end

---@param texts Line[][]
---@return table<string, { heading: Line, rows: Line[] }> by key
local function findParts(texts)
  local found, current = {}, nil
  for _, text in ipairs(texts) do
    for _, line in ipairs(text) do
      local words = wordsOf(line)
      if words[1] and soundText.COUNTS[words[1]:lower()] then
        current = { heading = line, rows = {} }
        found[words[1]:lower() .. " " .. tonumber(words[2])] = current
      elseif words[1] and current then
        table.insert(current.rows, line)
      end
    end
  end
  return found
end

---@param kind string
---@param number integer
---@return Part
function soundText.newPart(kind, number)
  local part = { kind = kind, number = number, settings = {}, words = {} }
  for index = 1, kind == "chain" and STEPS * CHANNELS or STEPS do
    part.words[index] = REST
  end
  return part
end

---@param text string as the console or `format` writes it
---@return table<string, Part> by key
function soundText.parse(text)
  local parts = {}
  for key, found in pairs(findParts({ lines.split(text) })) do
    local kind, number = key:match("(%a+) (%d+)")
    local part, count = soundText.newPart(kind, soundText.whole(number)), 0
    local settings = part.settings
    for name, value in found.heading.text:gmatch("(%a+)=(%S+)") do
      settings[name] = value
    end
    settings.bpm, settings.tempo =
      settings.bpm or tostring(TEMPO_BPM[tonumber(settings.tempo)]), nil

    for _, row in ipairs(found.rows) do
      for _, word in ipairs(wordsOf(row)) do
        count = count + 1
        part.words[count] = word
      end
    end
    parts[key] = part
  end
  return parts
end

---@param words string[]
---@param from integer
---@param to integer
---@return integer last the index of the last that is no rest, or the one before `from`
local function lastUsed(words, from, to)
  while to >= from and words[to] == REST do
    to = to - 1
  end
  return to
end

---@param part Part
---@return integer how many words it has before its last rests
function soundText.wordCount(part)
  return lastUsed(part.words, 1, #part.words)
end

---@param part Part
---@param from integer
---@param to integer
---@return string
local function formatWords(part, from, to)
  local words = {}
  for index = from, to do
    local hasBar = part.kind == "phrase" and index > from and index % STEPS_PER_BEAT == 1
    local width = part.kind == "chain" and "%2s" or "%s"
    words[#words + 1] = (hasBar and "| " or "") .. width:format(part.words[index])
  end
  return table.concat(words, " ")
end

---@param part Part
---@return string
function soundText.format(part)
  local heading = part.kind .. " " .. part.number
  for _, name in ipairs(SETTINGS) do
    heading = heading .. (part.settings[name] and " " .. name .. "=" .. part.settings[name] or "")
  end

  local rows, last = { heading }, soundText.wordCount(part)
  local perRow = part.kind == "chain" and CHANNELS or STEPS
  for from = 1, last, perRow do
    rows[#rows + 1] = formatWords(part, from, part.kind == "chain" and from + perRow - 1 or last)
  end
  return table.concat(rows, "\n")
end

---@param value Value
---@return string
function soundText.formatAll(value)
  local texts = {}
  for _, text in pairs(value) do
    texts[#texts + 1] = text
  end
  return table.concat(texts, "\n")
end

---@param line Line
---@param before Part
---@param after Part
local function patchHeading(line, before, after)
  local content, rest = partsOf(line)
  for _, name in ipairs(SETTINGS) do
    local value = after.settings[name]
    if value ~= before.settings[name] then
      local setting, lower = value and " " .. name .. "=" .. value or "", content:lower()
      local from, to = lower:find("%s" .. name .. "%s*=%s*%S+")
      if not from and name == "bpm" then
        from, to = lower:find("%stempo%s*=%s*%S+")
      end
      content = from and content:sub(1, from - 1) .. setting .. content:sub(to + 1)
        or content .. setting
    end
  end
  line.text = content .. rest
end

---Patches the words of a line, which start at `from`.
---@param line Line
---@param before Part
---@param after Part
---@param from integer
---@param to? integer if the line is the last that can hold words up to this one
---@return integer next
local function patchRow(line, before, after, from, to)
  local content, rest = partsOf(line)
  local index = from - 1
  content = content:gsub("%S+", function(word)
    index = index + (word == "|" and 0 or 1)
    return word ~= "|" and before.words[index] ~= after.words[index] and after.words[index] or nil
  end)

  local last = to and lastUsed(after.words, index + 1, to) or index
  line.text = content .. (last > index and " " .. formatWords(after, index + 1, last) or "") .. rest
  return index + 1
end

---@param found { heading: Line, rows: Line[] }
---@param before Part
---@param after Part
local function patchWords(found, before, after)
  local rows, from = found.rows, 1
  local added, last = (rows[#rows] or found.heading).after, soundText.wordCount(after)
  if after.kind == "chain" then
    for position = 1, math.max(#rows, (last + CHANNELS - 1) // CHANNELS) do
      local to = position * CHANNELS
      if rows[position] then
        patchRow(rows[position], before, after, to - CHANNELS + 1, to)
      else
        added[#added + 1] = formatWords(after, to - CHANNELS + 1, to)
      end
    end
  elseif #rows == 0 and last > 0 then
    added[#added + 1] = formatWords(after, 1, last)
  else
    for index, row in ipairs(rows) do
      from = patchRow(row, before, after, from, index == #rows and STEPS or nil)
    end
  end
end

---@param texts Line[][]
---@param before Value
---@param after Value
function soundText.patch(texts, before, after)
  local parts = findParts(texts)
  for _, kind in ipairs(soundText.KINDS) do
    for number = 0, soundText.COUNTS[kind] - 1 do
      local key = kind .. " " .. number
      local found = parts[key]
      if not found and after[key] then
        lines.append(texts[#texts], after[key], true)
      elseif found and not after[key] then
        found.heading.text = nil
        for _, row in ipairs(found.rows) do
          row.text = nil
        end
      elseif before[key] ~= after[key] then
        local old, new = soundText.parse(before[key])[key], soundText.parse(after[key])[key]
        patchHeading(found.heading, old, new)
        patchWords(found, old, new)
      end
    end
  end
end

return soundText
