-- The studio as a cart, for its tests and the monkey. test/cli/studio.bats adds its modules, with
-- its main.lua as studio.lua, and tab.lua to say which editor is open.

local host = require("host")

rawset(_G, "dev", host.dev)
host.key("Ctrl+" .. require("tab"), true)
require("studio")

-- The monkey has a few buttons, so B presses any key and Start pastes anything.
local KEYS = [[
  Return Escape Delete Backspace Tab Home PageUp PageDown Insert + - 0 1 2 3 7 8 9
  A B C D E F G H I J L M N O P Q R S T U V W X Y Z
  Shift+B Shift+C Shift+F Shift+I Shift+J Shift+L Shift+N Shift+O Shift+P Shift+R Shift+S Shift+T
  Shift+V Shift+Space Shift+Delete Shift+Up Shift+Down Shift+Left Shift+Right Alt+Up Alt+Down
  Ctrl+Up Ctrl+Down Ctrl+Left Ctrl+Right Ctrl+Shift+Up Ctrl+Shift+Down Ctrl+Shift+Right
  Ctrl+A Ctrl+C Ctrl+X Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+I Ctrl+Delete]]
local TEXTS =
  { "", "7", "cave", "130 x 70", "ff0080", "01..h002\n..05", "@3 type=2\n0123", "\255é" }
local BUTTON_KEYS = { up = "Up", down = "Down", left = "Left", right = "Right", a = "Space" }

local keys = {}
for key in KEYS:gmatch("%S+") do
  keys[#keys + 1] = key
end

local lastPointer = "0 0 0"

function update(_, input)
  if #host.events > 4 then
    return
  end
  for button, key in pairs(BUTTON_KEYS) do
    if input[button .. "Pressed"] or input[button .. "Released"] then
      host.key(key, input[button])
    end
  end
  if input.b then
    host.key(keys[random(1, #keys)], true)
  end
  if input.startPressed then
    host.send(random(1) == 0 and "paste" or "text", host.clipboard or TEXTS[random(1, #TEXTS)])
    host.clipboard = nil
  end

  local x, y = input.mouseX * host.width // 128, 20 + input.mouseY * (host.height - 20) // 128
  local buttons = (input.mouseLeft and 1 or 0) + (input.mouseRight and 4 or 0)
  if table.concat({ input.mouseX, input.mouseY, buttons }, " ") ~= lastPointer or input.select then
    lastPointer = table.concat({ input.mouseX, input.mouseY, buttons }, " ")
    host.point(x, y, buttons, input.select and random(-1, 1) or 0)
  end
end
