-- The second half of feed.lua for citadel.store. A script's key starts with 'k', and a node's receipt with 'r'.
-- `meta.version` rises with each batch. `meta.covered` is the newest version of earlier epochs that Redis has whole.
-- `since` has the keys written in this epoch: for one that was only added to, the sum of those additions.
local since, writers = KEYS[5], KEYS[6]
local writer = ARGV[FIRST_ARG]
local copy_epoch, copy_version = tonumber(ARGV[FIRST_ARG + 1]), tonumber(ARGV[FIRST_ARG + 2])
local job, job_number = ARGV[FIRST_ARG + 3], tonumber(ARGV[FIRST_ARG + 4])
local FIRST_ITEM = FIRST_ARG + 5
local MAX_RECEIPTS = 4096
local WORD = 2 ^ 32
local ZERO, NO_NUMBER = 'i' .. string.rep('\0', 8), 'n' .. string.rep('\0', 8)

local function as_float(number)
  if number:sub(1, 1) == 'd' then
    return (struct.unpack('>d', number, 2))
  end
  local high, low = struct.unpack('>i4I4', number, 2)
  return high * WORD + low
end

-- LocalStore.sum on the bytes of PlainCodec, or nil where that fails. Redis's Lua has no 64-bit integers.
local function sum(stored, amount)
  local tag = stored:sub(1, 1)
  if tag == 'i' and amount:sub(1, 1) == 'i' then
    local high, low = struct.unpack('>i4I4', stored, 2)
    local more_high, more_low = struct.unpack('>i4I4', amount, 2)
    high, low = high + more_high + math.floor((low + more_low) / WORD), (low + more_low) % WORD
    return high >= -WORD / 2 and high < WORD / 2 and 'i' .. struct.pack('>i4I4', high, low) or nil
  elseif tag == 'i' or tag == 'd' then
    return 'd' .. struct.pack('>d', as_float(stored) + as_float(amount))
  end
end

local function write_anew(key, value, gain)
  write(key, value)
  redis.call('HSET', since, key, gain)
end

-- Items are an operation, a key and a value, with those of one key together. Returns the sums that are wanted.
local function apply_writes()
  local outcomes, item = {}, FIRST_ITEM
  while item <= #ARGV do
    local key, value, gain = ARGV[item + 1], '', NO_NUMBER
    if ARGV[item] ~= 'set' then
      value, gain = redis.call('HGET', values, key) or '', redis.call('HGET', since, key) or ZERO
    end
    while ARGV[item + 1] == key do
      local operation, operand = ARGV[item], ARGV[item + 2]
      if operation == 'set' then
        value, gain = operand, NO_NUMBER
      else
        local result = sum(value == '' and ZERO or value, operand)
        if result then
          value, gain = result, sum(gain, operand) or NO_NUMBER
        end
        if operation == 'sum' or not result then
          outcomes[#outcomes + 1] = struct.pack('>I4', (item - FIRST_ITEM) / 3) .. (result or NO_NUMBER)
        end
      end
      item = item + 3
    end
    write_anew(key, value, gain)
  end
  return table.concat(outcomes)
end

-- The receipt travels with the data, so a batch is applied once even if its reply is lost and Redis with it.
local function apply_batch()
  local receipt = redis.call('HGET', values, writer)
  if receipt and struct.unpack('>d', receipt) >= job_number then
    return
  end
  write_anew(writer, struct.pack('>d', job_number) .. apply_writes(), NO_NUMBER)
  meta.version = math.max(meta.version + 1, now)
  if redis.call('ZADD', writers, now, writer) == 1 and redis.call('ZCARD', writers) > MAX_RECEIPTS then
    write(redis.call('ZPOPMIN', writers)[1], '')
  end
end

-- Items are a key and a value. What was set in this epoch stays, and what was added in it is added again.
local function put_back()
  for item = FIRST_ITEM, #ARGV, 2 do
    local key, value = ARGV[item], ARGV[item + 1]
    local gain = redis.call('HGET', since, key)
    if gain then
      value = gain ~= NO_NUMBER and sum(value == '' and ZERO or value, gain)
    end
    if value and value ~= (redis.call('HGET', values, key) or '') then
      write(key, value)
      if value ~= '' and key:sub(1, 1) == 'r' then
        redis.call('ZADD', writers, now, key)
      end
    end
  end
end

if is_new_epoch then
  meta.version = meta.version or 0
  meta.covered, meta.quiet_until, meta.turn_until = meta.version, now + lease, 0
  redis.call('UNLINK', since)
end

-- Nodes whose copy is newer than Redis's take turns to put it back, and nobody writes meanwhile.
local turn = 0
if copy_epoch ~= meta.epoch and copy_version > meta.covered then
  meta.quiet_until = math.max(meta.quiet_until, now + lease / 2)
  if now >= meta.turn_until then
    meta.turn, meta.turn_holder = now, writer
  end
  if meta.turn_holder == writer then
    turn, meta.turn_until = meta.turn, now + lease
    if job_number == turn and (job == 'restore' or job == 'restore-last') then
      put_back()
      if job == 'restore-last' then
        meta.version = meta.version > meta.covered and math.max(meta.version, copy_version) + 1 or copy_version
        meta.covered, meta.turn_until, turn = copy_version, 0, 0
      end
    end
  end
end

local is_open = now >= meta.quiet_until and now >= meta.turn_until
if job == 'batch' and is_open and known_epoch == meta.epoch then
  apply_batch()
end
return reply({is_open and 1 or 0, meta.version, turn}, function(key)
  redis.call('HDEL', since, key)
end)
