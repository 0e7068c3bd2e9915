-- Timers, tweens and an event bus: closures, varargs and protected calls.
local unpack = table.unpack or rawget(_G, "unpack")
local listeners, timers, total, frame = {}, {}, 0, 0

local function emit(name, ...)
  for _, listener in ipairs(listeners[name]) do
    assert(pcall(listener, ...))
  end
end

local function after(frames, callback, ...)
  timers[#timers + 1] = { left = frames, callback = callback, arguments = { ... } }
end

local function tween(from, to)
  return function(share) return from + (to - from) * share * share end
end

for _, name in ipairs { "hit", "heal", "coin" } do
  listeners[name] = {}
  for weight = 1, 3 do
    table.insert(listeners[name], function(amount, ...)
      total = (total + amount * weight + select("#", ...)) % 1000003
    end)
  end
end

return function()
  frame = frame + 1
  for i = 1, 150 do
    local ease = tween(i, frame % 50)
    after(i % 9 + 1, function(name, share)
      emit(name, math.floor(ease(share)), "player", type(share))
    end, i % 2 == 0 and "hit" or "coin", i % 4 / 4)
  end
  for i = #timers, 1, -1 do
    local timer = timers[i]
    timer.left = timer.left - 1
    if timer.left == 0 then
      timers[i] = timers[#timers]
      table.remove(timers)
      timer.callback(unpack(timer.arguments))
    end
  end
  return total
end
