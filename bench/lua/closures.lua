-- Closures that are made, composed, and called through an iterator.
local function counter(step)
  local total = 0
  return function()
    total = total + step
    return total
  end
end

local function compose(f, g)
  return function(x) return f(g(x)) end
end

local function range(last)
  local i = 0
  return function()
    i = i + 1
    if i <= last then return i end
  end
end

return function()
  local sum = 0
  for i in range(150000) do
    local count = counter(i)
    local both = compose(function(x) return x + count() end, function(x) return x * 2 + i end)
    sum = sum + both(1) + both(2)
  end
  return sum
end
