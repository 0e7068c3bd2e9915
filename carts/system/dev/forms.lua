-- Questions that more than one editor asks.

local assets = require("assets")
local popups = require("kit.popups")

local forms = {}

local LONGEST_NAME, MOST_CELLS = 31, 1 << 21

---@param text string
---@return string? what is wrong with it as a name
function forms.checkName(text)
  local isName = #text <= LONGEST_NAME and text:find("^[%w_][%w_-]*$")
  return not isName and ("Use up to %d of a-z, 0-9, _ and -"):format(LONGEST_NAME) or nil
end

---@param kind string
---@param accept fun(name: string)
function forms.askNewName(kind, accept)
  popups.prompt("A name for the new " .. kind, "", function(name)
    return forms.checkName(name)
      or assets.isNameTaken(kind, name) and "The cart has one of that name"
      or accept(name)
  end)
end

---@param width integer
---@param height integer
---@param layers integer
---@return boolean
function forms.hasRoom(width, height, layers)
  return width * height * layers <= MOST_CELLS
end

---@class SizeForm
---@field title string
---@field width integer to start with
---@field height integer
---@field leastWidth integer
---@field leastHeight integer
---@field longest integer
---@field layers? integer

---@param form SizeForm
---@param accept fun(width: integer, height: integer)
function forms.askSize(form, accept)
  popups.prompt(form.title, form.width .. " x " .. form.height, function(text)
    local across, down = text:match("^(%d%d?%d?%d?)%D+(%d%d?%d?%d?)$")
    local width, height = math.floor(tonumber(across) or 0), math.floor(tonumber(down) or 0)
    if
      width < form.leastWidth
      or height < form.leastHeight
      or math.max(width, height) > form.longest
    then
      return ("From %d x %d to %d x %d"):format(
        form.leastWidth,
        form.leastHeight,
        form.longest,
        form.longest
      )
    elseif not forms.hasRoom(width, height, form.layers or 1) then
      return "A cart holds two million cells in all"
    end
    accept(width, height)
  end)
end

return forms
