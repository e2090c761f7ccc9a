-- A hash whose changes can be followed. This is the first half of a script; ChangeFeed.java is the Java side.
-- `order` gives each key the position of its last change, and `graves` holds the removed keys that are still in it.
local meta_key, values, order, graves = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local known_epoch, cursor, loaded_at = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local lease, max_graves = tonumber(ARGV[4]) * 1000, tonumber(ARGV[5])
local FIRST_ARG = 6
local PAGE_KEYS, PAGE_BYTES, KEYS_AT_ONCE = 2000, 2 ^ 20, 32

-- Times are in microseconds.
local saved = redis.call('GET', meta_key)
local meta = saved and cmsgpack.unpack(saved) or {position = 0, horizon = 0}

-- An epoch is a stretch of time in which Redis has forgotten nothing.
local is_new_epoch = may_be_stale or not saved
if is_new_epoch then
  meta.epoch = now
end

-- An empty value removes the key.
local function write(key, value)
  meta.position = meta.position + 1
  redis.call('ZADD', order, meta.position, key)
  if value == '' then
    redis.call('HDEL', values, key)
    redis.call('ZADD', graves, meta.position, key)
    meta.buried = true
  elseif redis.call('HSET', values, key, value) == 1 then
    redis.call('ZREM', graves, key)
  end
end

-- A reader that is behind the horizon has missed a removal, and starts again.
local function drop_old_graves(on_drop)
  local excess = meta.buried and redis.call('ZCARD', graves) - max_graves or 0
  meta.buried = nil
  local oldest = excess > 0 and redis.call('ZPOPMIN', graves, excess) or {}
  for i = 1, #oldest, 2 do
    redis.call('ZREM', order, oldest[i])
    meta.horizon = tonumber(oldest[i + 1])
    if on_drop then
      on_drop(oldest[i])
    end
  end
end

local function read_page(from)
  local page, bytes = {}, 0
  while from < meta.position and #page < 2 * PAGE_KEYS and bytes < PAGE_BYTES do
    local found = redis.call('ZRANGEBYSCORE', order, from + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, KEYS_AT_ONCE)
    if #found == 0 then
      return page, meta.position
    end
    local keys = {}
    for i = 1, #found, 2 do
      keys[#keys + 1] = found[i]
    end
    for i, value in ipairs(redis.call('HMGET', values, unpack(keys))) do
      page[#page + 1] = keys[i]
      page[#page + 1] = value or ''
      bytes = bytes + #keys[i] + #page[#page]
    end
    from = tonumber(found[#found])
  end
  return page, from
end

-- Saves `meta`, and answers with the next page of changes and the numbers of the script's second half.
local function reply(numbers, on_drop)
  drop_old_graves(on_drop)
  local packed = cmsgpack.pack(meta)
  if packed ~= saved then
    redis.call('SET', meta_key, packed)
  end
  local restarts = known_epoch ~= meta.epoch or math.max(cursor, loaded_at) < meta.horizon
  local page, reached = read_page(restarts and 0 or cursor)
  return {{meta.epoch, restarts and 1 or 0, reached, meta.position}, page, numbers}
end
