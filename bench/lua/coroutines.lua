-- A generator, and a scheduler of many short tasks that yield from inside calls.
local function walk(depth)
  if depth == 0 then
    coroutine.yield(1)
  else
    walk(depth - 1)
    walk(depth - 1)
  end
end

local function pause(ticks)
  for _ = 1, ticks do coroutine.yield() end
end

local function task(id)
  for phase = 1, 5 do pause(phase + id % 3) end
  return id
end

return function()
  local sum = 0
  for leaf in coroutine.wrap(function() walk(17) end) do sum = sum + leaf end
  for _ = 1, 100 do
    local tasks = {}
    for id = 1, 100 do tasks[id] = coroutine.create(task) end
    repeat
      local running = 0
      for id, each in ipairs(tasks) do
        if coroutine.status(each) == "suspended" then
          local _, result = coroutine.resume(each, id)
          sum, running = sum + (result or 0), running + 1
        end
      end
    until running == 0
  end
  return sum
end
