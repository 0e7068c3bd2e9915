-- All that can be done just now. Each frame offers its commands afresh, so the list is never stale.

local events = require("kit.events")
local popups = require("kit.popups")

local commands = {}

---@type Choice[]
local offered = {}
---@type string?, string?
local chosen, due

function commands.begin()
  offered, due, chosen = {}, chosen, nil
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
  popups.menu("Commands and keys", offered)
end

return commands
