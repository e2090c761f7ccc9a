local check = require("check")
local call, random, pick = check.call, check.random, check.pick

local ALL = "%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %m %M %n %p %r %R %S %t %T %u %U %V %w %W %x %X %y %Y %z %Z %%"
  .. " %Ec %EC %Ex %EX %Ey %EY %Od %Oe %OH %OI %Om %OM %OS %Ou %OU %OV %Ow %OW %Oy"

local function fields(t) check.values(t.year, t.month, t.day, t.hour, t.min, t.sec, t.yday, t.wday, t.isdst) end

-- The days around each New Year decide the week numbers.
for year = 1995, 2024 do
  for day = -4, 7 do call("date", os.date, "%F %a %U %V %W %G %g %j", os.time({year = year, month = 1, day = day})) end
end
for _ = 1, 400 do
  local time = random(-1000000, 1000000) * pick({1, 4001, 100003, 100000007}) + random(0, 86399)
  call("date", os.date, pick({"", "!"}) .. ALL, time)
  fields(os.date(pick({"*t", "!*t"}), time))
end
for _, format in ipairs({"", "!", "!!", "*", "*tx", "a\0%d", "\255é", "%", "%E", "%O", "%Ea %d", "%Oc", "%EZ", "%q", "%-d", "%s", 12, {}}) do
  call("date", os.date, format, 0)
end
for _, time in ipairs({1.5, "86400", "x", 2 ^ 31, 2 ^ 60, math.mininteger, math.maxinteger, 67768036191676800}) do
  call("date", os.date, nil, time)
end
fields(os.date("*t", 67768036191676799))

for _ = 1, 400 do
  local function some(limit) return pick({random(1, 12), random(-limit, limit)}) end
  local t = {year = random(-500, 3000), month = some(99), day = some(9999), hour = some(999), min = some(99999), sec = some(536870912)}
  t[pick({"hour", "min", "sec", "other"})] = nil
  call("time", os.time, t)
  fields(t)
end
for _, name in ipairs({"year", "month", "day", "hour", "min", "sec"}) do
  for _, value in ipairs({"absent", 1.5, "7", "x", true, 7.0, 2147483648 - 1, 2147483648, 2147483648 + 1900, -2147483648, -2147483648 - 1}) do
    local t = {year = 2024, month = 2, day = 29}
    t[name] = value ~= "absent" and value or nil
    call("time " .. name .. " " .. type(value), os.time, t)
  end
end
call("time", os.time, {year = 2147483648 + 1899, month = 13, day = 1})
call("time", os.time, setmetatable({day = 2}, {__index = {year = 1999, month = 3}}))
call("time", os.time, 5)

call("difftime", os.difftime, 1200, 34) call("difftime", os.difftime, 1) call("difftime", os.difftime, 1.5, 1)
call("difftime", os.difftime, math.maxinteger, math.mininteger)
