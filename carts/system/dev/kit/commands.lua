-- All that can be done just now. Each frame offers its commands afresh, so the list is never stale.

local events = require("kit.events")
local popups = require("kit.popups")

local commands = {}

---@type Choice[]
local offered = {}
---@type string?, string?
local chosen, due

local commonCount = 0

function commands.begin()
  offered, due, chosen, commonCount = {}, chosen, nil, 0
end

---Those offered so far are the same in every editor, and so go at the end of the list.
function commands.endCommon()
  commonCount = #offered
end

---Lists a command, and says whether to carry it out now.
---@param name string
---@param key? string
---@param otherKey? string one that works too, but is not shown
---@return boolean
function commands.offer(name, key, otherKey)
  offered[#offered + 1] = { label = name, key = key }
  local isDue = due == name
  due = not isDue and due or nil
  return isDue or (key and events.take(key)) or (otherKey and events.take(otherKey)) or false
end

---Lists keys that their owner reads by itself.
---@param name string
---@param keys string
function commands.describe(name, keys)
  offered[#offered + 1] = { label = name, key = keys }
end

---Opens the list of those that this frame has offered.
function commands.showAll()
  for _, choice in ipairs(offered) do
    choice.run = function()
      chosen = choice.label
    end
  end
  local own = table.move(offered, commonCount + 1, #offered, 1, {})
  popups.menu("Commands and keys", table.move(offered, 1, commonCount, #own + 1, own))
end

return commands
