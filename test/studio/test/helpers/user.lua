local host = require("host")

local user = {}

local function settle()
  repeat
    test.step()
  until #host.events == 0
  test.step(2)
end

-- Presses and releases each key, which spaces part.
function user.press(keys)
  for key in keys:gmatch("%S+") do
    host.key(key, true)
    host.key(key:match("[^+]*%+?$"), false)
  end
  settle()
end

function user.hold(key, isDown)
  host.key(key, isDown)
  settle()
end

function user.answer(text)
  host.send("text", text)
  user.press("Return")
end

function user.paste(text)
  host.send("paste", text)
  settle()
end

-- Presses at the first place, and releases at the last.
function user.drag(places, button)
  host.point(places[1], places[2], 0)
  for i = 1, #places, 2 do
    host.point(places[i], places[i + 1], button or 1)
    settle()
  end
  host.point(places[#places - 1], places[#places], 0)
  settle()
end

function user.file(name)
  test.step(15)
  return host.files[name]
end

function user.copied()
  user.press("Ctrl+C")
  return host.clipboard
end

-- All the text that a frame prints, a line for each piece.
local function shownText()
  local realPrint, texts = print, {}
  rawset(_G, "print", function(x, y, text, ...)
    texts[#texts + 1] = text
    return realPrint(x, y, text, ...)
  end)
  test.step()
  rawset(_G, "print", realPrint)
  return "\n" .. table.concat(texts, "\n") .. "\n"
end

function user.sees(text)
  local texts = shownText()
  assert(texts:find("\n" .. text, 1, true), text .. " is not shown")
end

function user.golden(name, x, y, scale)
  host.showOnScreen(x, y, scale or 1)
  test.golden(name)
end

return user
