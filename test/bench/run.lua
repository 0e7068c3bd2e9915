-- Prints the table of `make bench`: lua5.4 run.lua ROW_FILE...
--
-- Each side of a row is a shell command whose last line is its figure. Any earlier lines are
-- results, on which the two sides must agree. The sides take turns, and each keeps its best.

---@class Peer
---@field name string
---@field command? string exits with 77 or 127 if the peer is not installed
---@field build? string run once beforehand; a failure means that the peer is not installed
---@field yardsticks? number an estimate of the peer's time, for when it cannot be run

---@class Row
---@field name string
---@field ours string|string[] of several commands, the slowest counts
---@field unit? string microseconds unless given
---@field peer? Peer
---@field target? number how many times faster than the peer we mean to be; 0 for no target
---@field limit? number with no peer: the most that we allow, in yardsticks or in `unit`
---@field check? fun(ours: string, peer: string): boolean, string? replaces comparing the results
---@field group? {name: string, size: integer, target: number} rows that share a geometric mean
---@field best? number
---@field peerBest? number
---@field problem? string

local YARDSTICK = os.getenv("YARDSTICK") or "lua5.4 test/bench/yardstick.lua"
local NOT_INSTALLED = { [77] = true, [127] = true }

---@param command string
---@return number? figure
---@return string results or the reason for a failure
---@return integer? status
local function measure(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  local succeeded, _, status = pipe:close()
  local results, last = output:match("^(.-)([^\n]*)\n?$")
  if succeeded and tonumber(last) then
    return tonumber(last), results
  end
  return nil, "no figure from: " .. command, status
end

---@param files string[]
---@param pattern string
---@return Row[]
local function loadRows(files, pattern)
  local rows = {}
  for _, file in ipairs(files) do
    for _, row in ipairs(dofile(file)) do
      if row.name:find(pattern) or file:match("([^/]*)%.lua$") == pattern then
        rows[#rows + 1] = row
      end
    end
  end
  return rows
end

---@param rows Row[]
local function buildPeers(rows)
  local built = {}
  for _, row in ipairs(rows) do
    local build = row.peer and row.peer.build
    if build and built[build] == nil then
      built[build] = os.execute("(" .. build .. ") 2>/dev/null") or false
    end
    if build and not built[build] then
      row.peer.command = nil
    end
  end
end

---@param ours string
---@param peer string
---@return boolean
local function agree(ours, peer)
  return ours == "" or peer == "" or ours == peer
end

---@param row Row
---@param ourResults string
local function runPeer(row, ourResults)
  local figure, results, status = measure(row.peer.command)
  if figure then
    row.peerBest = math.min(row.peerBest or figure, figure)
    local agreed, why = (row.check or agree)(ourResults, results)
    row.problem = not agreed and (why or "the results differ") or nil
  elseif NOT_INSTALLED[status] then
    row.peer.command = nil
  else
    row.problem = results
  end
end

---@param commands string|string[]
---@return number? figure
---@return string results or the reason for a failure
local function measureSlowest(commands)
  local slowest, results = nil, "there is nothing to run"
  for _, command in ipairs(type(commands) == "table" and commands or { commands }) do
    local figure
    figure, results = measure(command)
    if not figure then
      return nil, results
    end
    slowest = math.max(slowest or figure, figure)
  end
  return slowest, results
end

---@param row Row
local function runRow(row)
  local figure, results = measureSlowest(row.ours)
  if not figure then
    row.problem = results
    return
  end
  row.best = math.min(row.best or figure, figure)
  if row.peer and row.peer.command then
    runPeer(row, results)
  end
end

local LINE = "%-26s %11s  %-18s %11s %7s %7s  %s"

---@param figure number
---@param unit? string
---@return string
local function amount(figure, unit)
  return ("%." .. (figure < 100 and 1 or 0) .. "f %s"):format(figure, unit or "us")
end

---@param ... string
local function printLine(...)
  print((LINE:format(...):gsub(" +$", "")))
end

---@param ratio number
---@param target number
---@return string, string, string
local function verdict(ratio, target)
  local shown = target > 0 and ("%.3g"):format(target) or ""
  return ("%.2f"):format(ratio), shown, ratio < target and "short" or ""
end

---@param row Row
---@param yardstick number
---@return number? ratio
local function printRow(row, yardstick)
  if row.problem then
    print(("%-26s FAILED: %s"):format(row.name, row.problem))
    return nil
  end
  local label, figure
  if row.peerBest then
    label, figure = row.peer.name, row.peerBest
  elseif row.peer and row.peer.yardsticks then
    label, figure = row.peer.name .. " estimate", row.peer.yardsticks * yardstick
  elseif row.limit then
    label, figure = "our limit", row.limit * (row.unit and 1 or yardstick)
  else
    printLine(row.name, amount(row.best, row.unit), "", "", "", "", "")
    return nil
  end
  local ratio = figure / row.best
  local ours, theirs = amount(row.best, row.unit), amount(figure, row.unit)
  printLine(row.name, ours, label, theirs, verdict(ratio, row.target or 1))
  return ratio
end

---@param rows Row[]
---@param yardstick number
local function printTable(rows, yardstick)
  printLine("row", "dusk8", "peer", "peer's", "ratio", "target", "")
  local product, count = 1, 0
  for _, row in ipairs(rows) do
    local ratio = printRow(row, yardstick)
    if ratio and row.group then
      product, count = product * ratio, count + 1
      if count == row.group.size then
        printLine(row.group.name, "", "", "", verdict(product ^ (1 / count), row.group.target))
        product, count = 1, 0
      end
    end
  end
  print(("\nA yardstick is %.0f us here. Estimates and limits are scaled by it."):format(yardstick))
end

local rows = loadRows(arg, os.getenv("ROWS") or "")
if #rows == 0 then
  io.stderr:write("No row matches ROWS.\n")
  os.exit(2)
end
buildPeers(rows)

local yardstick = math.huge
for _ = 1, tonumber(os.getenv("ROUNDS")) or 5 do
  yardstick = math.min(yardstick, (assert(measure(YARDSTICK))))
  for _, row in ipairs(rows) do
    if not row.problem then
      runRow(row)
    end
  end
end
printTable(rows, yardstick)

for _, row in ipairs(rows) do
  if row.problem then
    os.exit(1)
  end
end
