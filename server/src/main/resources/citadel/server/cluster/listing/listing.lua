-- The second half of feed.lua for the room list. A key is a room's id.
-- `owners` has the time at which each node's rooms are dropped unless it calls again, and a set has each node's ids.
local owners = KEYS[5]
local owner, job = ARGV[FIRST_ARG], ARGV[FIRST_ARG + 1]

local function rooms_of(node)
  return owners .. ':' .. node
end

local function drop(node)
  for _, id in ipairs(redis.call('SMEMBERS', rooms_of(node))) do
    write(id, '')
  end
  redis.call('UNLINK', rooms_of(node))
  redis.call('ZREM', owners, node)
end

if is_new_epoch then
  for _, node in ipairs(redis.call('ZRANGE', owners, 0, -1)) do
    redis.call('UNLINK', rooms_of(node))
  end
  redis.call('UNLINK', values, order, graves, owners)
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
    redis.call(ARGV[item + 1] == '' and 'SREM' or 'SADD', rooms_of(owner), ARGV[item])
  end
end

if now >= meta.patient_until then
  for _, node in ipairs(redis.call('ZRANGEBYSCORE', owners, 0, now, 'LIMIT', 0, 4)) do
    drop(node)
  end
end
return reply({now >= meta.whole_at and 1 or 0})
