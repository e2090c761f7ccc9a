-- The second half of feed.lua for the room list. A key is a room's id.
-- `owners` has the time at which each node's rooms are dropped unless it calls again.
-- `owned` has NODE:ID for each room. Its scores are equal, so one node's rooms are a range of it.
local owners, owned = KEYS[5], KEYS[6]
local owner, job = ARGV[FIRST_ARG], ARGV[FIRST_ARG + 1]

local function drop(node)
  local from, to = '[' .. node .. ':', '(' .. node .. ';'
  for _, member in ipairs(redis.call('ZRANGEBYLEX', owned, from, to)) do
    write(member:sub(#node + 2), '')
  end
  redis.call('ZREMRANGEBYLEX', owned, from, to)
  redis.call('ZREM', owners, node)
end

if is_new_epoch then
  redis.call('UNLINK', values, order, graves, owners, owned)
  meta.whole_at = now + lease / 2
end

-- If nobody has called for a while, it was Redis that stood still, and the nodes get time to call again.
if now - (meta.called_at or 0) > lease / 2 then
  meta.patient_until = now + lease / 2
end
meta.called_at = now

if job == 'leave' then
  drop(owner)
else
  redis.call('ZADD', owners, now + lease, owner)
  for item = FIRST_ARG + 2, #ARGV, 2 do
    write(ARGV[item], ARGV[item + 1])
    if ARGV[item + 1] == '' then
      redis.call('ZREM', owned, owner .. ':' .. ARGV[item])
    else
      redis.call('ZADD', owned, 0, owner .. ':' .. ARGV[item])
    end
  end
end

if now >= meta.patient_until then
  for _, node in ipairs(redis.call('ZRANGEBYSCORE', owners, 0, now, 'LIMIT', 0, 4)) do
    drop(node)
  end
end
return reply({now >= meta.whole_at and 1 or 0})
