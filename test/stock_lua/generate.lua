-- Prints a cart that runs generated programs: lua5.4 generate.lua FIRST_SEED LAST_SEED
-- Stock Lua runs it too, once `log` is `print`, and the two must log the same.
local folder = arg[0]:match("^.*/") or ""
local grammar = dofile(folder .. "grammar.lua")

local DEPTH, PARTS = 5, 8
local LITERALS = { nothing = "", dollar = "$" }

local function lines(text)
  local list = {}
  for line in text:gmatch("[^\n]+") do
    list[#list + 1] = line
  end
  return list
end

local kinds = {}
for name, text in pairs(grammar) do
  kinds[name] = { all = lines(text), simple = lines(text:match("^(.-)\n\n") or text) }
end

local function pick(list)
  return list[math.random(#list)]
end

local variables, count -- those in scope, as { kind, name }; and how many have been named

local function variable(kind)
  local names = {}
  for _, declared in ipairs(variables) do
    names[#names + 1] = declared.kind == kind and declared.name or nil
  end
  return pick(names)
end

local function leaveScope(size)
  variables = table.move(variables, 1, size, 1, {})
end

local expand

local function block(depth)
  local size, statements = #variables, {}
  for i = 1, math.random(4) do
    statements[i] = expand("$statement", depth)
  end
  leaveScope(size)
  return "\n" .. table.concat(statements, "\n") .. "\n"
end

-- The longest name of a kind that `word` starts with, and the rest of it.
local function splitWord(word)
  for size = #word, 1, -1 do
    local name = word:sub(1, size)
    if kinds[name] or LITERALS[name] then
      return name, word:sub(size + 1)
    end
  end
  error("no such kind: " .. word)
end

local function form(word, depth)
  if word == "block" then
    return block(depth - 1)
  elseif word == "loop" then
    return block(depth - 1) .. expand(math.random(4) == 1 and "if $bool then break end" or "", 1)
  end

  local name, rest = splitWord(word)
  if LITERALS[name] then
    return LITERALS[name] .. rest
  end
  local chosen = pick(math.random(DEPTH) <= depth and kinds[name].all or kinds[name].simple)
  local size = #variables
  local text = expand(chosen, depth - 1)
  if not (name == "statement" and chosen:find("^local")) then
    leaveScope(size)
  end
  return text .. rest
end

function expand(text, depth)
  local declared = {}
  return (text:gsub("([$@+;])(%l*)", function(sign, word)
    if sign == ";" then
      table.move(declared, 1, #declared, #variables + 1, variables)
      declared = {}
    elseif word == "" then
      return nil
    elseif sign == "+" then
      count = count + 1
      declared[#declared + 1] = { kind = word, name = word .. count }
      return word .. count
    else
      return sign == "@" and variable(word) or form(word, depth)
    end
  end))
end

-- Each part is protected, so that an error does not end the program.
local function program(seed)
  math.randomseed(seed)
  variables, count = {}, 0
  local parts = { expand(grammar.program, 0) }
  local names = {}
  for i, declared in ipairs(variables) do
    names[i] = declared.name
  end
  for _ = 1, PARTS do
    parts[#parts + 1] = "say(pcall(function()" .. block(DEPTH) .. block(DEPTH) .. "end))"
    parts[#parts + 1] = "say(" .. table.concat(names, ", ") .. ")"
  end
  return table.concat(parts, "\n")
end

local prelude <close> = assert(io.open(folder .. "prelude.lua"))
print(("local run = load(%q, '=prelude')()"):format(prelude:read("a")))
print("function draw() end")
for seed = tonumber(arg[1]), tonumber(arg[2]) do
  print(("run(%d, [==[\n%s]==])"):format(seed, program(seed)))
end
