-- Everything that Redis decides about nodes, names and ids. It all lives in the one hash KEYS[1], so eviction or a
-- stray DEL can take all of it, which is noticed, but never a part. Its fields are:
--
--   epoch              when the hash was started
--   clock, wall        the time that leases run on, and Redis's own time at the last call
--   room, participant  the highest ids given
--   nodes              the ids of the nodes
--   lease:NODE         its term, when its lease ends, its state and its load (NodeHeartbeat.java)
--   about:NODE         its name, addresses, fingerprint, protocol and map hashes (NodeDescription.java)
--   name:NAME, room:ID the node, its term and the room's id
--   passes, cursor     the progress in deleting dead nodes' entries, about 200 fields at each renewal
-- ARGV: the operation, the calling node, its term, the lease in milliseconds, then the operation's own.
-- Times are in microseconds. Numbers go into text through string.format, since `..` keeps only 14 digits.

local key, me, term, lease = KEYS[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4]) * 1000
local SWEEP_FIELDS = 200
local MOST_IDS_AT_ONCE = 100000

local function get(field) return redis.call('HGET', key, field) end
local function set(...) redis.call('HSET', key, ...) end
local function delete(...) redis.call('HDEL', key, ...) end

local wall = now

-- Leases run on `clock`, which follows the wall clock but moves by a quarter of a lease at most between two calls.
-- Nodes keep that margin, so neither a clock that is set forward nor a Redis that was frozen ends a lease early.
local stored = redis.call('HMGET', key, 'epoch', 'clock', 'wall', 'room', 'participant')
local epoch, clock = stored[1], 0
local lastRoom, lastParticipant = tonumber(stored[4]) or 0, tonumber(stored[5]) or 0
if epoch and not may_be_stale then
  clock = stored[2] + math.max(0, math.min(wall - stored[3], math.floor(lease / 4)))
  set('clock', clock, 'wall', wall)
else
  -- The hash may lack its latest changes, so only the counters are kept.
  epoch = string.format('%.0f', wall)
  lastRoom, lastParticipant = math.max(lastRoom, wall), math.max(lastParticipant, wall)
  if stored[1] then redis.call('UNLINK', key) end
  set('epoch', epoch, 'clock', 0, 'wall', wall, 'room', lastRoom, 'participant', lastParticipant)
end
-- No name is granted until every lease that was lost with the old data would have ended.
local quiet = math.max(0, lease - clock)

-- A node's lease, or nil if it has ended. Entries made in term `floor` or later are valid.
local function parseLease(text)
  if not text then return nil end
  local its, floor, ends, renewed, length, stage = string.match(text, '^(%d+) (%d+) (%d+) (%d+) (%d+) (%a+)')
  if tonumber(ends) <= clock then return nil end
  return {
    term = tonumber(its),
    floor = tonumber(floor),
    length = tonumber(length),
    settled = stage == 'settled',
    silent = wall - tonumber(renewed) > lease / 2,
  }
end

local leases = {}
local function leaseOf(node)
  if leases[node] == nil then leases[node] = parseLease(get('lease:' .. node)) or false end
  return leases[node]
end

-- The entry of a name or a room, or nil if it is no longer valid.
local function parseEntry(text)
  if not text then return nil end
  local node, its, room, stage = string.match(text, '^(%S+) (%d+) (%d+) (%a+)')
  local owner = leaseOf(node)
  if not owner or tonumber(its) < owner.floor then return nil end
  return { node = node, room = room, stage = stage, owner = owner }
end

local function entry(field) return parseEntry(get(field)) end
local function mine(room, stage) return string.format('%s %d %s %s', me, term, room, stage) end

local function inTerm()
  local own = leaseOf(me)
  return own and own.term == term
end

-- Invalid entries are deleted a few at a time. A pass that is under way may already be past the newest
-- ones, so there are two.
local function orderSweep() set('passes', 2) end

local function sweep()
  local passes, cursor = unpack(redis.call('HMGET', key, 'passes', 'cursor'))
  if not passes or passes == '0' then return end
  local page = redis.call('HSCAN', key, cursor or 0, 'COUNT', SWEEP_FIELDS)
  for i = 1, #page[2], 2 do
    local kind = string.sub(page[2][i], 1, 5)
    if (kind == 'name:' or kind == 'room:') and not parseEntry(page[2][i + 1]) then delete(page[2][i]) end
  end
  set('cursor', page[1], 'passes', page[1] == '0' and passes - 1 or passes)
end

-- Removes the nodes whose leases have ended, and returns the rest with the text of each lease.
local function livingNodes()
  local ids, fields, living, texts = {}, {}, {}, {}
  for id in string.gmatch(get('nodes') or '', '%S+') do
    ids[#ids + 1] = id
    fields[#ids] = 'lease:' .. id
  end
  for i, text in ipairs(#ids > 0 and redis.call('HMGET', key, unpack(fields)) or {}) do
    leases[ids[i]] = parseLease(text) or false
    if leases[ids[i]] then
      living[#living + 1] = ids[i]
      texts[#living] = text
    else
      delete(fields[i], 'about:' .. ids[i])
    end
  end
  if #living < #ids then
    set('nodes', table.concat(living, ' '))
    orderSweep()
  end
  return living, texts
end

-- Ids are microseconds that have already passed, so a Redis that starts again from its clock repeats none. They run
-- ahead of it only once it has been set back. A block reaches back 0.1 s at most, which is less than a failover takes,
-- so it repeats no lost block even before the loss is noticed.
local function participantIds(wanted)
  if wanted == 0 then return 0, 0 end
  wanted = math.min(wanted, MOST_IDS_AT_ONCE)
  local before = math.max(lastParticipant, wall - wanted)
  lastParticipant = before > wall and before + wanted or wall
  return before + 1, lastParticipant - before
end

local function answer(found)
  if not found then return { 'free' } end
  if found.stage ~= 'open' then return { 'opening' } end
  if found.owner.silent or not found.owner.settled then return { 'silent' } end
  return { 'held', found.node, found.room }
end

local operations = {}

-- `stage` is 'begin' for a term's first call, then 'claiming', then 'settled' once the node has claimed all its rooms.
function operations.renew(stage, status, about, seenRoom, seenParticipant, wantedIds)
  local nodes, texts = livingNodes()
  local own = leaseOf(me)
  if stage == 'begin' then
    if own and own.term >= term then return { 'stale' } end
    for _, node in ipairs(nodes) do
      if leases[node].length ~= lease and not leases[node].silent then return { 'lease', leases[node].length / 1000 } end
    end
  elseif not inTerm() then
    return { 'stale' }
  end

  -- While it claims them again, a node whose lease never ended keeps the names of its earlier terms.
  local floor = own and own.floor or term
  if stage == 'settled' and floor < term then
    floor = term
    orderSweep()
  end
  if not own then
    nodes[#nodes + 1] = me
    set('nodes', table.concat(nodes, ' '))
  end
  local text = string.format('%d %d %.0f %.0f %.0f %s %s', term, floor, clock + lease, wall, lease, stage, status)
  leases[me] = parseLease(text)
  for i, node in ipairs(nodes) do
    if node == me then texts[i] = text end
  end

  lastRoom = math.max(lastRoom, tonumber(seenRoom))
  lastParticipant = math.max(lastParticipant, tonumber(seenParticipant))
  local firstId, idCount = participantIds(tonumber(wantedIds))
  set('lease:' .. me, text, 'room', lastRoom, 'participant', lastParticipant)
  if about ~= '' then set('about:' .. me, about) end
  sweep()
  return { 'ok', epoch, quiet, lastRoom, lastParticipant, firstId, idCount, wall, nodes, texts }
end

function operations.leave()
  delete('lease:' .. me)
  livingNodes()
  sweep()
  return { 'ok' }
end

-- Takes a room, its stage and its name (empty if it has lost it) for each room, and returns the rooms that cannot
-- have their names. In the quiet period the newer room wins, and nothing is final.
function operations.claim(...)
  if not inTerm() then return { 'stale' } end
  local rooms, lost = { ... }, {}
  for i = 1, #rooms, 3 do
    local room, text, name = rooms[i], mine(rooms[i], rooms[i + 1]), rooms[i + 2]
    set('room:' .. room, text)
    if name ~= '' then
      local holder = entry('name:' .. name)
      if not holder or holder.room == room or (quiet > 0 and tonumber(holder.room) < tonumber(room)) then
        set('name:' .. name, text)
      else
        lost[#lost + 1] = room
      end
    end
  end
  return { 'ok', lost }
end

function operations.reserve(name)
  if not inTerm() or quiet > 0 then return { 'stale' } end
  local holder = entry('name:' .. name)
  if holder then return answer(holder) end
  lastRoom = math.max(lastRoom + 1, wall)
  local room = string.format('%.0f', lastRoom)
  set('room', room, 'name:' .. name, mine(room, 'reserved'))
  return { 'reserved', room }
end

function operations.find(field)
  if not inTerm() or quiet > 0 then return { 'stale' } end
  return answer(entry(field))
end

-- Only one node can take a reservation, however many it was offered to.
function operations.take(name, room)
  if not inTerm() then return { 'stale' } end
  local holder = entry('name:' .. name)
  if not holder or holder.room ~= room or holder.stage ~= 'reserved' then return { 'gone' } end
  set('name:' .. name, mine(room, 'taken'), 'room:' .. room, mine(room, 'taken'))
  return { 'ok' }
end

function operations.cancel(name, room)
  local holder = entry('name:' .. name)
  if holder and holder.room == room and holder.stage == 'reserved' then delete('name:' .. name) end
  return { 'ok' }
end

local function eachOwnField(name, room, action)
  for _, field in ipairs({ 'name:' .. name, 'room:' .. room }) do
    local holder = entry(field)
    if holder and holder.node == me and holder.room == room then action(field) end
  end
  return { 'ok' }
end

function operations.open(name, room)
  if not inTerm() then return { 'stale' } end
  return eachOwnField(name, room, function(field) set(field, mine(room, 'open')) end)
end

function operations.free(name, room) return eachOwnField(name, room, delete) end

return operations[ARGV[1]](unpack(ARGV, 5))
