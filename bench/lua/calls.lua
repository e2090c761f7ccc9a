-- Recursion, a tail call, many arguments and several results.
local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function gcd(a, b)
  if b == 0 then return a end
  return gcd(b, a % b)
end

local function offset(x1, y1, x2, y2)
  return x2 - x1, y2 - y1
end

return function()
  local sum = fibonacci(30)
  for i = 1, 200000 do
    local dx, dy = offset(i, 7, 3 * i, i + 9)
    sum = sum + gcd(dx, dy)
  end
  return sum
end
