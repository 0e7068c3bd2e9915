-- The Map tab.

local Canvas = require("paint.canvas")
local Cells = require("assets.cells")
local Sheet = require("paint.sheet")
local Viewport = require("paint.viewport")
local assets = require("assets")
local commands = require("kit.commands")
local forms = require("forms")
local layers = require("map.layers")
local mapText = require("assets.map_text")
local notices = require("kit.notices")
local objects = require("map.objects")
local picture = require("map.picture")
local popups = require("kit.popups")
local theme = require("kit.theme")
local ui = require("ui")
local usage = require("kit.usage")
local widgets = require("kit.widgets")

local SIDE, SCREEN_CELLS, GAP, COLUMN_WIDTH, LARGEST_GHOST = Sheet.SIDE, 16, 5, 80, 64 * 64
local ROOMY_WIDTH = 500
local ZOOMS = { 1, 2, 4, 8, 12, 16, 24, 32 }
local TYPE_COLORS = { ui.RED, ui.GREEN, ui.BLUE, ui.AMBER, theme.PINK, theme.WHITE }

local sheet, viewport = Sheet.new(), Viewport.new(ZOOMS, 16)
local canvas = Canvas.new(viewport)
local shownName, showsGrid, showsTypes, fadesOthers, isSteering = "", true, false, false, false
local hasOpened, showsObjects = false, true

---What the pencil stamps.
local brush = Cells.new(1, 1, mapText.CELL_SIZE)

local function takeBrushFromSheet()
  local block = sheet.block
  brush = Cells.new(block.width, block.height, mapText.CELL_SIZE)
  for y = 0, block.height - 1 do
    for x = 0, block.width - 1 do
      brush:set(x, y, sheet:number() + y * sheet.columns + x + 1)
    end
  end
end

---A tile's flips come after its diagonal one, so a quarter turn trades them.
---@param cell integer
---@param turn Transform
---@return integer
local function turnCell(cell, turn)
  if turn ~= "turn" then
    return cell ~ (turn == "flipH" and mapText.FLIP_H or mapText.FLIP_V)
  end
  local across = cell & mapText.FLIP_V == 0 and mapText.FLIP_H or 0
  local down = cell & mapText.FLIP_H ~= 0 and mapText.FLIP_V or 0
  return (cell & (mapText.SPRITE | mapText.FLIP_D)) ~ mapText.FLIP_D | across | down
end

---@param erases boolean
---@return Ink
local function ink(erases)
  if not erases and brush:bounds() then
    return { pattern = brush }
  end
  local solid = Cells.new(1, 1, mapText.CELL_SIZE)
  solid:set(0, 0, 1)
  return { pattern = solid, erases = true }
end

---@param asset Asset
---@return string? lock why its cells cannot be changed
---@return string? layerLock why its layers and size cannot
local function locksOf(asset)
  local texts, _, tiled = assets.sourcesOf(asset)
  local lock = tiled and tiled.file .. " is edited in Tiled. Save it there, and it changes here."
  local isCsv = texts[1] and texts[1].file:find("%.csv$")
  return lock,
    lock or isCsv and texts[1].file .. " holds one plain layer; a .txt map can hold more" or nil
end

---@param asset Asset
---@return Subject
local function subjectOf(asset)
  local cells = asset.value[layers.current]
  return {
    cells = cells,
    identity = ("%d %d %s"):format(layers.current, asset.revision, asset.name),
    lock = locksOf(asset),
    ink = ink,
    turnValue = turnCell,
    turnInk = function(turn)
      brush = brush:turned(turn, turnCell)
    end,
    pick = function(box)
      brush = cells:clone(box)
      local number = (brush:get(0, 0) & mapText.SPRITE) - 1
      if number >= 0 then
        sheet:choose(ui.box(number % sheet.columns, number // sheet.columns, 1, 1))
      end
    end,
    toText = function(selected)
      return mapText.rows(selected or brush) .. "\n"
    end,
    fromText = function(text)
      return mapText.parse(text) or notices.say("The clipboard has no tiles: rows such as 01..2a")
    end,
  }
end

local function createMap()
  forms.askNewName("map", function(name)
    local cells = Cells.new(mapText.LEAST_WIDTH, mapText.LEAST_HEIGHT, mapText.CELL_SIZE)
    assets.create("map", name, { cells })
    shownName = name
    notices.say(('In code, loadMap("%s") makes it the current map'):format(name), ui.GREEN)
  end)
end

local function chooseMap()
  local choices = {}
  for index, asset in ipairs(assets.list("map")) do
    local label = asset.name == "" and "The main map" or asset.name
    choices[index] = { label = label, isOn = asset.name == shownName }
    choices[index].run = function()
      shownName = asset.name
    end
  end
  choices[#choices + 1] = { label = "A new map...", run = createMap }
  popups.menu("Edit", choices)
end

---@param asset Asset
local function resize(asset)
  local map = asset.value
  local form = { title = "The map's size in tiles", width = map[1].width, height = map[1].height }
  form.leastWidth, form.leastHeight = mapText.LEAST_WIDTH, mapText.LEAST_HEIGHT
  form.longest, form.layers = mapText.LONGEST_SIDE, #map
  forms.askSize(form, function(width, height)
    for index, layer in ipairs(asset.value) do
      asset.value[index] = layer:clone(ui.box(0, 0, width, height))
    end
    asset.revision = asset.revision + 1
    assets.touch(asset)
  end)
end

---@param box Box
local function drawSide(box)
  local code = shownName == "" and "map()" or ("loadMap(%q)"):format(shownName)
  local bar = widgets.toolbar(usage.draw(box, code))
  local label = shownName == "" and "Main map" or ui.fit(shownName, 50)
  if bar:button({ name = "Edit another map", key = "M", icon = "more", label = label }) then
    chooseMap()
  end
  bar:group()
  bar:label("tile " .. sheet:number())

  local isChosen = sheet:followKeys("tile")
  if sheet:draw(bar:rest(), assets.main("sprites").value) or isChosen then
    takeBrushFromSheet()
    if canvas.tool == "eraser" or canvas.tool == "select" or canvas.tool == "picker" then
      canvas:choose("pencil")
    end
  end
end

---@param box Box
---@return Box rest
local function drawToolbar(box)
  local bar = widgets.toolbar(box)
  canvas:drawTools(bar)
  canvas:drawTurns(bar)

  bar:group(48)
  fadesOthers =
    bar:toggle({ name = "Fade the other layers", key = "U", icon = "layers" }, fadesOthers)
  showsTypes = bar:toggle({ name = "Show the tiles' types", key = "Y", icon = "tag" }, showsTypes)
  if objects.update(shownName) then
    local button = { name = "Show the objects, which mapObjects gives", key = "B", icon = "flag" }
    showsObjects = bar:toggle(button, showsObjects)
  end
  showsGrid = bar:toggle({ name = "Grid", key = "G", icon = "grid" }, showsGrid)
  canvas:drawZoom(bar)
  return bar:rest()
end

---@param cells Cells
local function drawTypes(cells)
  local types, box = assets.main("sprites").value.types, viewport:visible(cells.width, cells.height)
  font()
  for y = box.y, box.y + box.height - 1 do
    for x = box.x, box.x + box.width - 1 do
      local number = (cells:get(x, y) & mapText.SPRITE) - 1
      local kind = number >= 0 and types:get(number % types.width, number // types.width) or 0
      if kind > 0 then
        local place, text = viewport:place(ui.box(x, y, 1, 1)), tostring(kind)
        local color = TYPE_COLORS[(kind - 1) % #TYPE_COLORS + 1]
        rectStroke(place.x, place.y, place.width, place.height, color)
        if textWidth(text) + 2 <= place.width then
          rectFill(place.x, place.y, textWidth(text) + 2, 7, color)
          print(place.x + 1, place.y + 1, text, ui.BLACK)
        end
      end
    end
  end
  font("large")
end

---@param x number where the map's corner is
---@param y number
---@param zoom number
local function drawCamera(x, y, zoom)
  local left, top = dev.camera()
  local side = math.max(SCREEN_CELLS * zoom, 3)
  rectStroke(x + left * zoom / SIDE, y + top * zoom / SIDE, side, side, ui.GREEN)
end

---@param box Box
local function drawMap(box)
  local cells, zoom = canvas.subject.cells, viewport.zoom
  local all = viewport:place(ui.box(0, 0, cells.width, cells.height))
  ui.fill(box, theme.DEEP)
  clip(box.x, box.y, box.width, box.height)
  rectFill(all.x, all.y, all.width, all.height, theme.CHECKER)
  if showsGrid and zoom >= SIDE then
    viewport:drawGrid(cells.width, cells.height, 1, theme.CHECKER_LIGHT)
  end
  picture.draw(viewport)

  if showsGrid then
    dither(0.5)
    viewport:drawGrid(cells.width, cells.height, SCREEN_CELLS, ui.GREY)
    dither()
  end
  if showsTypes and zoom >= SIDE // 2 then
    drawTypes(cells)
  end
  drawCamera(all.x, all.y, zoom)
  if showsObjects then
    objects.draw(viewport)
  end

  local stamps = canvas.tool == "pencil" and not canvas.drag and not canvas.subject.lock
  if stamps and brush.width * brush.height <= LARGEST_GHOST then
    local place = viewport:place(ui.box(canvas.x, canvas.y, 1, 1))
    dither(0.75)
    picture.render(brush):draw(place.x, place.y, { scale = zoom / SIDE })
    dither()
  end
  canvas:drawMarks()
  clip()
end

---@param box Box
---@return integer bottom
local function drawOverview(box)
  local miniature = picture.miniature
  local scale = math.min(box.width / miniature.width, box.width / miniature.height)
  local area = ui.box(box.x, box.y, box.width, math.ceil(miniature.height * scale))
  isSteering = ui.pointer.down and (isSteering or ui.pointer.pressed and ui.isOver(area))
  if isSteering then
    viewport:centerOn((ui.pointer.x - area.x) / scale, (ui.pointer.y - area.y) / scale)
  end
  widgets.tip(area, "The whole map. Green is the game's camera; go there with", "C")

  widgets.outline(area, false)
  clip(area.x, area.y, area.width, area.height)
  rectFill(area.x, area.y, miniature.width * scale, area.height, theme.SLATE)
  miniature:draw(area.x, area.y, { scale = scale })
  local seen = viewport:visible(miniature.width, miniature.height)
  local width, height = math.max(seen.width * scale, 3), math.max(seen.height * scale, 3)
  rectStroke(area.x + seen.x * scale, area.y + seen.y * scale, width, height, theme.WHITE)
  drawCamera(area.x, area.y, scale)
  clip()
  return area.y + area.height
end

---@param box Box
---@param asset Asset
local function drawColumn(box, asset)
  local top, _, lock = drawOverview(box) + 4, locksOf(asset)
  local size = { name = "Change the map's size", key = "Z", isOff = lock ~= nil }
  size.label = ("%d by %d"):format(asset.value[1].width, asset.value[1].height)
  if widgets.button(ui.box(box.x, top, box.width, widgets.HEIGHT), size) then
    resize(asset)
  end

  top = top + widgets.HEIGHT + 6
  print(box.x, top, "layers", ui.GREY)
  layers.draw(ui.box(box.x, top + theme.LINE, box.width, box.height), asset, lock)
end

local function goToCamera()
  local left, top = dev.camera()
  local column, row = left // SIDE + SCREEN_CELLS // 2, top // SIDE + SCREEN_CELLS // 2
  viewport:centerOn(column, row)
  canvas.x, canvas.y = column - SCREEN_CELLS // 2, row - SCREEN_CELLS // 2
end

---The first time, it shows a whole screen around the camera.
---@param box Box
local function open(box)
  hasOpened, viewport.box = true, box
  viewport.zoom = math.min(box.width, box.height) >= SCREEN_CELLS * 16 and 16 or 12
  goToCamera()
  takeBrushFromSheet()
end

---@type Tab
return {
  name = "Map",
  digit = 3,
  isEditor = true,

  draw = function(main, side)
    local sprites = assets.main("sprites")
    local asset = assets.find("map", shownName) or assets.main("map")
    shownName, layers.current = asset.name, math.min(layers.current, #asset.value)
    sheet:fit(sprites.value)
    drawSide(side)

    canvas:begin(subjectOf(asset))
    local rest = drawToolbar(main)
    local width = main.width > ROOMY_WIDTH and ui.SIZE or COLUMN_WIDTH
    local box = ui.box(rest.x, rest.y, rest.width - width - GAP, rest.height)
    if canvas:update(box) then
      assets.touch(asset)
    end
    if not hasOpened then
      open(box)
    elseif commands.offer("Go to the game's camera", "C") then
      goToCamera()
    end

    picture.update(asset, sprites, layers.current, fadesOthers)
    drawMap(box)
    drawColumn(ui.box(box.x + box.width + GAP, rest.y + 1, width, rest.height), asset)
    return canvas:hint()
  end,

  leave = function()
    canvas:letGo()
  end,

  bookmark = function()
    local name, layer, x, y = shownName, layers.current, canvas.x, canvas.y
    return function()
      shownName, layers.current = name, layer
      viewport:reveal(x, y)
    end
  end,
}
