-- title: Keeper
-- author: dusk8
-- id: keeper

-- Draws and plays every kind of asset, and shows the order in which `pairs` gives a set of objects.
local crowd = require("parts.crowd")

local saved = loadData()
local visits = saved and saved.visits or 0

function init(state)
  state.x = 0
  playSong(0, true)
  if saved then
    log(saved.visits, saved.name, saved.flags[true], saved.flags[0.5], #saved.list)
  end
end

function update(state, input)
  state.x = state.x + (input.right and 1 or 0) - (input.p2.left and 1 or 0)
  crowd.add(input)
  if input.aPressed then
    log("a")
    playPhrase(2)
    setTile(state.x % 16, 5, 2)
    visits = visits + 1
    saveData { visits = visits, name = 'Zoë "Z"', flags = { [true] = -1, [0.5] = false }, list = { 1, 2.5 } }
  end
  state.mouseX, state.mouseY = input.mouseX, input.mouseY
end

function draw(state)
  clear()
  map()
  sprite(state.x, 60, 1, 0, true)
  sprite(state.mouseX, state.mouseY, 200)
  print(2, 70, "visits " .. visits .. " type " .. getTile(0, 0).type, 1)
  print(2, 80, crowd.order(), 0)
end
