-- Starts every script, and tells it whether Redis may have lost data. EpochTracker.java is the Java side.
-- An epoch is a stretch of time in which Redis has lost nothing. Its id is the time at which it began.
-- The last two keys and the last two arguments belong to this part, and the script does not see them.
local calls_key = table.remove(KEYS)
local epoch_key = table.remove(KEYS)
local seen_calls = tonumber(table.remove(ARGV))
local seen_epoch = tonumber(table.remove(ARGV))
local CALLS_KEPT_SECONDS = 3600

-- In microseconds.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local calls = redis.call('INCR', calls_key)
redis.call('EXPIRE', calls_key, CALLS_KEPT_SECONDS)

-- The hash also has a field for each script that has run in this epoch, named after the script's first key.
local epoch_id, has_run = unpack(redis.call('HMGET', epoch_key, 'id', KEYS[1]))
epoch_id = tonumber(epoch_id)

-- A count that has not risen means that an answered call was lost. A later epoch has dealt with that already.
if not epoch_id or (epoch_id <= seen_epoch and calls <= seen_calls) then
  epoch_id, has_run = math.max(now, seen_epoch + 1), false
  redis.call('DEL', epoch_key)
  redis.call('HSET', epoch_key, 'id', epoch_id)
end
if not has_run then
  redis.call('HSET', epoch_key, KEYS[1], 1)
end

-- Whether the script's keys may lack changes that it made earlier.
local may_be_stale = not has_run

