-- title: Imported from SCRIPT-8

-- The cassette's art, map and music are in the files beside this one. Its JavaScript is not:
-- write the game here in Lua, with the same calls. For now, this shows what was imported.

local COLUMNS = 16
local SPRITE_COUNT = 256
local SCROLL_SPEED = 2

initialState = { x = 0, y = 0, showSprites = false }

function init()
  playSong(0, true)
end

---@param state table
---@param input Input
function update(state, input)
  if input.left then state.x = state.x - SCROLL_SPEED end
  if input.right then state.x = state.x + SCROLL_SPEED end
  if input.up then state.y = state.y - SCROLL_SPEED end
  if input.down then state.y = state.y + SCROLL_SPEED end
  if input.aPressed then state.showSprites = not state.showSprites end
end

---@param state table
function draw(state)
  clear()
  if state.showSprites then
    for number = 0, SPRITE_COUNT - 1 do
      sprite(number % COLUMNS * 8, number // COLUMNS * 8, number)
    end
  else
    camera(state.x, state.y)
    map()
    camera()
    print(2, 2, "arrows: scroll   A: sprites")
  end
end
