-- The Sprites tab, which also edits the cart's images and its palette.

local Canvas = require("paint.canvas")
local Cells = require("assets.cells")
local Sheet = require("paint.sheet")
local Viewport = require("paint.viewport")
local assets = require("assets")
local filmstrip = require("sprites.filmstrip")
local forms = require("forms")
local notices = require("kit.notices")
local palette = require("sprites.palette")
local pixelText = require("assets.pixel_text")
local popups = require("kit.popups")
local theme = require("kit.theme")
local ui = require("ui")
local usage = require("kit.usage")
local widgets = require("kit.widgets")

local SIDE, GAP, LARGEST_BRUSH, LONGEST_IMAGE, LEAST_GRID_ZOOM = Sheet.SIDE, 5, 8, 4096, 6
local ZOOMS = { 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 26, 28, 32, 40, 48 }
local SHEET_HINT = "Click a sprite, or drag for a block. Ctrl+C and Ctrl+V copy it elsewhere."
local DITHERS = {
  { name = "off", rows = "#" },
  { name = "half", rows = "#.\n.#" },
  { name = "light", rows = "#.\n.." },
  { name = "heavy", rows = "##\n.#" },
}

local sheet, canvas = Sheet.new(), Canvas.new(Viewport.new(ZOOMS))
local shown = { kind = "sprites", name = "" }
---What the palette's way back leads to.
local lastPainted = shown
local brushSize, ditherIndex, showsOnion, showsGrid = 1, 1, false, true

---@param erases boolean
---@return Ink
local function ink(erases)
  local pattern = Grid.parse(DITHERS[ditherIndex].rows, { ["#"] = theme.ART + palette.color })
  erases = erases or palette.color == palette.NONE
  return { pattern = Cells.of(pattern), erases = erases, size = brushSize }
end

---@param value Value
---@return string
local function blockText(value)
  local block, texts = sheet.block, {}
  for y = block.y, block.y + block.height - 1 do
    for x = block.x, block.x + block.width - 1 do
      texts[#texts + 1] = pixelText.sprite(value, y * sheet.columns + x)
    end
  end
  return table.concat(texts, "\n")
end

---Whole sprites replace those at the block's corner, with their types.
---@param asset Asset
---@param pixels Cells
---@param types Cells
local function pasteSprites(asset, pixels, types)
  local block = ui.box(sheet.block.x, sheet.block.y, types.width, types.height)
  local lock = assets.lockOfSprites(block, true)
  if lock then
    return notices.say(lock)
  end
  asset.value.pixels:paste(pixels, block.x * SIDE, block.y * SIDE)
  asset.value.types:paste(types, block.x, block.y)
  assets.touch(asset)

  -- The canvas has its own copy, which is now out of date.
  asset.revision, canvas.hasChanged = asset.revision + 1, false
  sheet:choose(block)
end

---@param asset Asset
---@return Subject
local function subjectOf(asset)
  local value, isSheet, block = asset.value, asset.kind == "sprites", sheet.block
  local cells = isSheet and value.pixels:clone(filmstrip.pixelsOf(block)) or value.pixels
  local place = isSheet and sheet:number() or asset.name
  return {
    cells = cells,
    identity = ("%s %d %d %d"):format(place, cells.width, cells.height, asset.revision),
    lock = isSheet and assets.lockOfSprites(block) or nil,
    ink = ink,
    pick = function(box)
      local picked = cells:get(box.x, box.y)
      palette.color = picked == 0 and palette.NONE or picked - theme.ART
    end,
    toText = function(selected)
      selected = selected or not isSheet and cells or nil
      local all = selected and ui.box(0, 0, selected.width, selected.height)
      return (selected and all and pixelText.rows(selected, all) or blockText(value)) .. "\n"
    end,
    fromText = function(text)
      local pixels, types = pixelText.parse(text, sheet.columns)
      if pixels and types and isSheet then
        return pasteSprites(asset, pixels, types)
      end
      return pixels or notices.say("The clipboard has no pixels: rows of 0 to 7 and dots")
    end,
  }
end

---@param kind string
---@param name string
local function show(kind, name)
  shown = { kind = kind, name = name }
  canvas.viewport.fits = true
end

---@param width integer
---@param height integer
---@param accept fun(width: integer, height: integer)
local function askImageSize(width, height, accept)
  local form = { title = "The image's size in pixels", width = width, height = height }
  form.leastWidth, form.leastHeight, form.longest = 1, 1, LONGEST_IMAGE
  forms.askSize(form, accept)
end

local function createImage()
  forms.askNewName("image", function(name)
    askImageSize(ui.SIZE, ui.SIZE, function(width, height)
      assets.create("image", name, { pixels = Cells.new(width, height) })
      show("image", name)
      notices.say(('In code, it is Grid.image("%s")'):format(name), ui.GREEN)
    end)
  end)
end

local function chooseWhatToEdit()
  local choices = {}
  for _, asset in
    ipairs(flatten({ assets.list("sprites"), assets.list("palette"), assets.list("image") }))
  do
    choices[#choices + 1] = {
      label = asset.kind == "image" and "Image: " .. asset.name
        or asset.kind:gsub("^.", string.upper),
      isOn = asset.kind == shown.kind and asset.name == shown.name,
      run = function()
        show(asset.kind, asset.name)
      end,
    }
  end
  choices[#choices + 1] = { label = "A new image...", run = createImage }
  popups.menu("Edit", choices)
end

---@param asset Asset
---@return string
local function codeFor(asset)
  local block = sheet.block
  if asset.kind == "image" then
    return ("Grid.image(%q):draw(x, y)"):format(asset.name)
  elseif block.width * block.height == 1 then
    return ("sprite(x, y, %d)"):format(sheet:number())
  end
  local options = ("{ columns = %d, rows = %d }"):format(block.width, block.height)
  return ("sprite(x, y, %d, %s)"):format(sheet:number(), options)
end

---@param box Box
---@param asset Asset
local function drawSide(box, asset)
  box = asset.kind == "palette" and box or usage.draw(box, codeFor(asset))
  local bar, isSheet = widgets.toolbar(box), asset.kind == "sprites"
  local label = asset.kind == "image" and ui.fit(asset.name, 90)
    or isSheet and "Sprites"
    or "Palette"
  if
    bar:button({
      name = "Edit sprites, an image or the palette",
      key = "M",
      icon = "more",
      label = label,
    })
  then
    chooseWhatToEdit()
  end

  if isSheet then
    local number = { name = "Sprite", key = "J", value = sheet:number(), low = 0 }
    number.high = sheet.columns * sheet.rows - 1
    bar:stepper(number, function(chosen)
      local block = sheet.block
      sheet:choose(
        ui.box(chosen % sheet.columns, chosen // sheet.columns, block.width, block.height)
      )
    end)
    sheet:followKeys("sprite")
  end
  if sheet:draw(bar:rest(), assets.main("sprites").value) and not isSheet then
    show("sprites", "")
  end
end

---@param box Box
---@return Box rest
local function drawToolbar(box)
  local bar = widgets.toolbar(box)
  canvas:drawTools(bar)
  local dithering = { name = "Dither: " .. DITHERS[ditherIndex].name, key = "D", icon = "dither" }
  dithering.isOn = ditherIndex > 1
  ditherIndex = ui.cycle(ditherIndex, bar:button(dithering) and 1 or 0, #DITHERS)
  canvas:drawTurns(bar)

  bar:group(32)
  local onion = { name = "Onion skin: show the frame before", key = "U", icon = "onion" }
  onion.isOff = shown.kind ~= "sprites"
  showsOnion = bar:toggle(onion, showsOnion)
  showsGrid = bar:toggle({ name = "Grid", key = "G", icon = "grid" }, showsGrid)
  canvas:drawZoom(bar)
  return bar:rest()
end

---@param bar Toolbar
---@param asset Asset
local function drawType(bar, asset)
  local block, types = sheet.block, asset.value.types
  local stepper =
    { name = "Type: a number that getTile gives your code", label = "type", key = "Y" }
  stepper.value, stepper.low, stepper.high = types:get(block.x, block.y), 0, 255
  stepper.labelWidth = 28
  bar:stepper(stepper, function(kind)
    local lock = assets.lockOfSprites(block, true)
    if lock then
      return notices.say(lock)
    end
    asset.value.types.grid:fill(kind, block.x, block.y, block.width, block.height)
    assets.touch(asset)
  end)
end

---@param bar Toolbar
---@param asset Asset
local function drawImageSize(bar, asset)
  local pixels = asset.value.pixels
  local label = ("%d by %d"):format(pixels.width, pixels.height)
  local size = { name = "Change the image's size", key = "Z", label = label, width = palette.WIDTH }
  if bar:button(size) then
    askImageSize(pixels.width, pixels.height, function(width, height)
      asset.value.pixels = asset.value.pixels:clone(ui.box(0, 0, width, height))
      assets.touch(asset)
    end)
  end
end

---@param box Box
---@param asset Asset
local function drawColumn(box, asset)
  if palette.drawSwatches(box.x, box.y + 2) and canvas.tool == "eraser" then
    canvas:choose("pencil")
  end

  local bar = widgets.toolbar(ui.box(box.x, box.y + palette.WIDTH + 8, box.width + 2, box.height))
  local brush =
    { name = "Brush size", label = "brush", value = brushSize, low = 1, labelWidth = 28 }
  brush.high, brush.downKey, brush.upKey, brush.width = LARGEST_BRUSH, "Shift+B", "B", 23
  bar:stepper(brush, function(size)
    brushSize = size
  end)
  bar:newLine()
  if asset.kind == "sprites" then
    drawType(bar, asset)
  else
    drawImageSize(bar, asset)
  end

  bar:newLine()
  local colors =
    { name = "Change the eight colours", key = "C", icon = "palette", label = "palette" }
  colors.width = palette.WIDTH
  if bar:button(colors) then
    show("palette", "")
  end
end

---@param box Box
---@param asset Asset
local function drawPixels(box, asset)
  local cells, viewport = canvas.subject.cells, canvas.viewport
  local all, zoom = viewport:place(ui.box(0, 0, cells.width, cells.height)), viewport.zoom
  local visible = viewport:place(viewport:visible(cells.width, cells.height))
  ui.fill(box, theme.DEEP)
  clip(box.x, box.y, box.width, box.height)
  Sheet.drawChecks(visible, zoom >= 4 and zoom or SIDE)

  local previous = showsOnion and asset.kind == "sprites" and filmstrip.previous(sheet, asset.value)
  if previous then
    local ghost = asset.value.pixels:clone(filmstrip.pixelsOf(previous))
    ghost.grid:draw(all.x, all.y, { scale = zoom, colors = theme.FADED })
    dither(0.125)
    ghost.grid:draw(all.x, all.y, { scale = zoom, colors = ui.BLUE })
    dither()
  end
  cells.grid:draw(all.x, all.y, { scale = zoom })

  if showsGrid and zoom >= LEAST_GRID_ZOOM then
    dither(0.5)
    viewport:drawGrid(cells.width, cells.height, 1, ui.BLACK)
    dither()
  end
  if showsGrid and zoom > 1 then
    viewport:drawGrid(cells.width, cells.height, SIDE, ui.GREY)
  end
  widgets.outline(all, false)
  canvas:drawMarks()
  clip()
end

---@param main Box
---@param asset Asset
---@return string hint
local function drawEditor(main, asset)
  local isSheet, place = asset.kind == "sprites", filmstrip.pixelsOf(sheet.block)
  canvas:begin(subjectOf(asset))
  local rest = drawToolbar(main)
  local height = rest.height - (isSheet and filmstrip.HEIGHT + 2 or 0)
  local box = ui.box(rest.x, rest.y, rest.width - palette.WIDTH - GAP - 2, height)

  if canvas:update(box) then
    if isSheet then
      asset.value.pixels:paste(canvas.subject.cells, place.x, place.y)
    end
    assets.touch(asset)
  end
  drawPixels(box, asset)
  drawColumn(ui.box(box.x + box.width + GAP, rest.y, palette.WIDTH, height), asset)

  local strip = ui.box(rest.x, rest.y + height + 2, rest.width, filmstrip.HEIGHT)
  if
    isSheet
    and filmstrip.draw(strip, sheet, asset.value, function(block)
      return not assets.lockOfSprites(block, true)
    end)
  then
    assets.touch(asset)
  end
  return canvas:hint()
end

---@type Tab
return {
  name = "Sprites",
  digit = 2,
  isEditor = true,

  draw = function(main, side)
    sheet:fit(assets.main("sprites").value)
    if not assets.find(shown.kind, shown.name) then
      show("sprites", "")
    end
    drawSide(side, assert(assets.find(shown.kind, shown.name)))

    if shown.kind ~= "palette" then
      lastPainted = shown
      local hint = drawEditor(main, assert(assets.find(shown.kind, shown.name)))
      return ui.isOver(side) and SHEET_HINT or hint
    end
    local bar = widgets.toolbar(main)
    local label = lastPainted.kind == "image" and lastPainted.name or "Sprites"
    if bar:button({ name = "Back to painting", key = "Esc", icon = "left", label = label }) then
      show(lastPainted.kind, lastPainted.name)
    end
    return palette.drawEditor(bar:rest())
  end,

  leave = function()
    canvas:letGo()
  end,

  bookmark = function()
    local what, block = shown, sheet.block
    return function()
      shown = what
      sheet:choose(block)
    end
  end,
}
