-- A map's layers, listed from the top one down.

local Cells = require("assets.cells")
local assets = require("assets")
local commands = require("kit.commands")
local events = require("kit.events")
local forms = require("forms")
local icons = require("kit.icons")
local mapText = require("assets.map_text")
local notices = require("kit.notices")
local popups = require("kit.popups")
local ui = require("ui")
local widgets = require("kit.widgets")

local layers = { current = 1 }

local ROW, EYE_WIDTH, MOST_LAYERS = 13, 14, 8

---@param map Value
---@param a integer
---@param b integer
local function swap(map, a, b)
  map[a], map[b] = map[b], map[a]
  for _, field in ipairs({ "name", "hidden" }) do
    map[field .. a], map[field .. b] = map[field .. b], map[field .. a]
  end
end

---@param map Value
local function add(map)
  map[#map + 1] = Cells.new(map[1].width, map[1].height, mapText.CELL_SIZE)
  layers.current = #map
end

---@param map Value
local function remove(map)
  local last = #map
  for index = layers.current, last - 1 do
    swap(map, index, index + 1)
  end
  map[last], map["name" .. last], map["hidden" .. last] = nil, nil, nil
  layers.current = math.min(layers.current, last - 1)
end

---@param step integer
---@return fun(map: Value)
local function moveBy(step)
  return function(map)
    swap(map, layers.current, layers.current + step)
    layers.current = layers.current + step
  end
end

---@param asset Asset
local function rename(asset)
  local key = "name" .. layers.current
  popups.prompt(
    "The layer's name, for map, getTile and setTile",
    asset.value[key] or "",
    function(name)
      local complaint = name ~= "" and forms.checkName(name) or nil
      if not complaint and asset.value[layers.current] then
        asset.value[key] = name ~= "" and name or nil
        assets.touch(asset)
      end
      return complaint
    end
  )
end

---@param box Box
---@param map Value
---@param index integer
---@return boolean isToggled
local function drawRow(box, map, index)
  local isCurrent, isHidden = index == layers.current, map["hidden" .. index]
  local eye = ui.box(box.x + box.width - EYE_WIDTH, box.y, EYE_WIDTH, ROW)
  ui.fill(box, isCurrent and ui.AMBER or ui.isOver(box) and ui.SHADE or ui.PANEL)
  local name = map["name" .. index]
  name = ui.fit(name and index .. ": " .. name or "layer " .. index, box.width - EYE_WIDTH - 4)
  print(box.x + 3, box.y + 3, name, isCurrent and ui.BLACK or ui.BRIGHT)
  icons.draw(isHidden and "minus" or "eye", eye.x + 2, eye.y + 2, isCurrent and ui.BLACK or ui.GREY)

  widgets.tip(box, "Paint on layer " .. index, tostring(index))
  widgets.tip(eye, isHidden and "Hidden in the game" or "Shown in the game", "W")
  if events.take(tostring(index)) or ui.isOver(box) and ui.pointer.pressed then
    layers.current = index
  end
  return ui.isOver(eye) and ui.pointer.pressed
end

---@param box Box
---@param asset Asset
---@param lock? string why the layers cannot be changed
function layers.draw(box, asset, lock)
  local map, bar = asset.value, widgets.toolbar(box)
  ---@type fun(map: Value)?
  local change

  local isFull = #map == MOST_LAYERS or not forms.hasRoom(map[1].width, map[1].height, #map + 1)
  for _, button in ipairs({
    { name = "Add a layer", key = "N", icon = "plus", isOff = isFull, run = add },
    {
      name = "Remove the layer",
      key = "Shift+Delete",
      icon = "minus",
      isOff = #map == 1,
      run = remove,
    },
    {
      name = "Raise the layer",
      key = "Alt+Up",
      icon = "up",
      isOff = layers.current == #map,
      run = moveBy(1),
    },
    {
      name = "Lower the layer",
      key = "Alt+Down",
      icon = "down",
      isOff = layers.current == 1,
      run = moveBy(-1),
    },
  }) do
    change = bar:button(button) and button.run or change
  end
  local isRenamed = bar:button({ name = "Name the layer", key = "Shift+N", icon = "tag" })

  local top, isToggled = bar:rest().y, commands.offer("Hide or show the layer in the game", "W")
  commands.describe("Choose a layer", "1 to 8")
  for index = #map, 1, -1 do
    local row = ui.box(box.x, top + (#map - index) * (ROW + 1), box.width, ROW)
    isToggled = drawRow(row, map, index) or isToggled
  end

  if lock and (change or isRenamed or isToggled) then
    notices.say(lock)
  elseif isRenamed then
    rename(asset)
  elseif change or isToggled then
    if change then
      change(map)
    else
      map["hidden" .. layers.current] = not map["hidden" .. layers.current] or nil
    end
    asset.revision = asset.revision + 1
    assets.touch(asset)
  end
end

return layers
