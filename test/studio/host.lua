-- A stand-in for `dusk8 dev`, with a small cart in memory, so that the editors run as a cart does.

local host = { events = {}, files = {}, game = {}, notes = {}, width = 480, height = 320 }

local PALETTE = { 0xf6d6bd, 0xc3a38a, 0x997577, 0x816271, 0x4e495f, 0x20394f, 0x0f2a3f, 0x08141e }
local ART = { ["0"] = 16, ["1"] = 17, ["2"] = 18, ["3"] = 19, ["4"] = 20 }
local FLAG = "0000....\n01110...\n011110..\n00000...\n2.......\n2.......\n2.......\n33......"
local OBJECTS = {
  { name = "hero", class = "spawn", x = 8, y = 16, width = 8, height = 16 },
  { name = "", class = "coin", x = 40.5, y = 24, width = 0, height = 0 },
  { name = "", class = "", x = -1e30, y = 48, width = 1e31, height = 1e30 },
}

local function loadCart()
  local pixels, types = Grid.new(128, 2048), Grid.new(16, 256)
  pixels:copy(Grid.parse(FLAG, ART), 32, 0)
  pixels:fill(ART["2"], 40, 0, 8, 8)
  types:set(5, 0, 1)
  return {
    assets = {
      { kind = "palette", name = "", value = table.move(PALETTE, 1, 8, 1, {}) },
      { kind = "sprites", name = "", value = { pixels = pixels, types = types } },
      { kind = "sound", name = "", value = { text = "" } },
      { kind = "map", name = "", value = { Grid.new(256, 64) } },
      { kind = "map", name = "tiled", value = { Grid.new(256, 64) } },
    },
    sources = { { kind = "map", name = "tiled", file = "maps/tiled.tmx", line = 0 } },
    contents = { ["main.lua"] = "" },
    refused = {},
    tiledPixels = {},
    tiledTypes = {},
    margin = 0,
    spacing = 0,
  }
end

local cart = loadCart()

local function writeFile(file, content)
  if host.isFull then
    return nil, 1, file .. ": cannot write: the disk is full"
  end

  local kind, name = file:match("^(%a+)s/(.*)%.txt$")
  if not content then
    for index, source in ipairs(cart.sources) do
      if source.file == file then
        table.remove(cart.sources, index)
      end
    end
  elseif not host.files[file] and file ~= "main.lua" then
    local source = { kind = kind or file:match("^%a+"), name = name or "", file = file, line = 0 }
    table.insert(cart.sources, source)
  end
  host.files[file] = content
  return cart.sources, 1
end

local function giving(...)
  local results = table.pack(...)
  return function()
    return table.unpack(results, 1, results.n)
  end
end

local function keeping(name)
  return function(...)
    host[name] = ... and table.concat({ ... }, " ", 1, math.min(select("#", ...), 2))
  end
end

local ticks = 0

host.dev = {
  size = function()
    return host.width, host.height
  end,
  ticks = function()
    ticks = ticks + 1
    return ticks
  end,
  event = function()
    return table.remove(host.events, 1)
  end,
  show = function(view, colors)
    host.view, host.colors = view, colors
  end,
  put = function(kind, name, value)
    host.game[kind .. name] = value
  end,
  playPart = function(kind, number, _, from)
    host.playing = kind and ("%s %d from %d"):format(kind, number, from)
  end,
  playhead = function()
    return host.playing and 0, 0, 2
  end,
  playNote = function(text)
    host.notes[#host.notes % 100 + 1] = text:match("\n(%S+)")
  end,
  tidySound = function(text)
    return text:find("^%a+ %d+ bpm=") and text or nil
  end,
  deflate = function(grid)
    return grid:clone()
  end,
  inflate = function(copy, grid)
    grid:copy(copy)
  end,
  rescue = function()
    host.isRescued = true
  end,
  objects = function(name)
    return name == "tiled" and OBJECTS or {}
  end,
  writeFile = writeFile,
  copy = keeping("clipboard"),
  listen = keeping("heard"),
  report = keeping("reported"),
  readCart = giving(cart),
  stamp = giving(1),
  palette = giving(table.unpack(PALETTE)),
  camera = giving(0, 0),
  status = giving("playing", "test"),
  news = giving("", 0),
  problem = giving(),
  drawGame = giving(),
  drawPhysics = giving(0, 0),
  focus = giving(),
  command = giving(),
  owe = giving(),
  dial = giving("idle", 0, false),
}

---Queues a key such as "Ctrl+Z". `place` is for a layout other than the US one.
function host.key(name, isDown, place)
  local label = name:match("[^+]*%+?$")
  label = label == "" and "+" or label
  local event = { kind = "key", text = label, place = place or label, isDown = isDown }
  event.ctrl, event.alt = name:find("Ctrl") ~= nil, name:find("Alt") ~= nil
  event.shift = name:find("Shift") ~= nil
  table.insert(host.events, event)
end

function host.point(x, y, buttons, wheel)
  table.insert(
    host.events,
    { kind = "pointer", x = x, y = y, buttons = buttons, wheel = wheel or 0 }
  )
end

function host.send(kind, text)
  table.insert(host.events, { kind = kind, text = text })
end

---Puts a part of the view on the screen, with each colour as the nearest in brightness.
function host.showOnScreen(x, y, scale)
  local function brightness(rgb)
    return 3 * (rgb >> 16) + 6 * (rgb >> 8 & 255) + (rgb & 255)
  end
  local nearest = {}
  for value, rgb in pairs(host.colors) do
    local best = math.huge
    for index, own in ipairs(PALETTE) do
      local distance = math.abs(brightness(rgb) - brightness(own))
      nearest[value], best =
        distance < best and index - 1 or nearest[value], math.min(best, distance)
    end
  end

  drawTo()
  clear()
  host.view:draw(-x * scale, -y * scale, { colors = nearest, transparent = false, scale = scale })
end

return host
