-- A map's objects, outlined over its tiles. They are placed in Tiled, or in the map's text.

local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local objects = {}

local SIDE, MOST_OBJECTS, POINT_RADIUS, LEAST_LABELLED_ZOOM, LONGEST_NAME = 8, 4096, 3, 8, 120

---@type MapObject[]
local list = {}
local listedKey = ""

---@param name string the map's
---@return boolean hasAny
function objects.update(name)
  local _, version = dev.dial()
  local key = version .. " " .. name
  if key ~= listedKey then
    list, listedKey = dev.objects(name, MOST_OBJECTS), key
  end
  return #list > 0
end

---@param object MapObject
---@param viewport Viewport
---@return Box? nil if it is out of sight
local function placeOf(object, viewport)
  local corner, scale, view = viewport:place(ui.box(0, 0, 1, 1)), viewport.zoom / SIDE, viewport.box
  local x, y = corner.x + object.x * scale, corner.y + object.y * scale
  local width, height = object.width * scale, object.height * scale
  local reach = width < 1 and height < 1 and POINT_RADIUS or 0

  -- Cut to just outside the view, since an object may be of any size.
  local left, top = math.max(x - reach, view.x - SIDE), math.max(y - reach, view.y - SIDE)
  local right = math.min(x + math.max(width, 1) + reach, view.x + view.width + SIDE)
  local bottom = math.min(y + math.max(height, 1) + reach, view.y + view.height + SIDE)
  if left < right and top < bottom then
    left, top = math.floor(left), math.floor(top)
    return ui.box(left, top, math.ceil(right) - left, math.ceil(bottom) - top)
  end
end

---@param box Box
---@param text string
local function drawLabel(box, text)
  rectFill(box.x, box.y - 7, textWidth(text) + 2, 7, theme.PINK)
  print(box.x + 1, box.y - 6, text, ui.BLACK)
end

---@param viewport Viewport
function objects.draw(viewport)
  local pointed, leastArea = nil, math.huge
  font()
  for _, object in ipairs(list) do
    local box, label = placeOf(object, viewport), object.name ~= "" and object.name or object.class
    if box then
      rectStroke(box.x, box.y, box.width, box.height, theme.PINK)
      if label ~= "" and viewport.zoom >= LEAST_LABELLED_ZOOM then
        drawLabel(box, ui.fit(label, LONGEST_NAME))
      end

      local area = box.width * box.height
      if area < leastArea and ui.isOver(box) and ui.isOver(viewport.box) then
        pointed, leastArea = object, area
      end
    end
  end
  font("large")

  if pointed then
    local name = ui.fit(pointed.name ~= "" and pointed.name or "An object", LONGEST_NAME)
    local class = pointed.class ~= "" and ", of class " .. ui.fit(pointed.class, LONGEST_NAME) or ""
    local tip = ui.box(ui.pointer.x, ui.pointer.y, 1, SIDE)
    widgets.tip(tip, name .. class, ("at %g, %g"):format(pointed.x, pointed.y))
  end
end

return objects
