-- What players keep between raids. "stash/USER" counts a user's items by name, and "score/USER" is all that they have won.
local db = citadel.db

local stash = {}

function stash.items(user)
  return db.get("stash/" .. user) or {}
end

local function with_items(items, names)
  items = items or {}
  for _, name in ipairs(names) do items[name] = (items[name] or 0) + 1 end
  return items
end

-- The items and the score change together, or not at all. A write that fails may still have happened, so each deposit
-- also stores its id, which makes it safe to try again.
function stash.deposit(user, id, names, worth)
  local items, score, receipt = "stash/" .. user, "score/" .. user, "receipt/" .. id
  db.update({items, score, receipt}, function(old)
    if old[receipt] then return nil, "already deposited" end
    return {[items] = with_items(old[items], names), [score] = (old[score] or 0) + worth, [receipt] = true}
  end)
end

-- Gives false if the giver has no such item, or the other user has no stash yet.
function stash.give(from, to, name)
  if from == to then return false end
  from, to = "stash/" .. from, "stash/" .. to
  local given = db.update({from, to}, function(old)
    local mine, theirs = old[from], old[to]
    if not (mine and mine[name] and theirs) then return nil, "no such item or user" end
    mine[name] = mine[name] > 1 and mine[name] - 1 or nil
    return {[from] = mine, [to] = with_items(theirs, {name})}
  end)
  return given ~= nil
end

function stash.leaders()
  local leaders = citadel.json.array({})
  for rank, entry in ipairs(db.top("score/", 10)) do
    leaders[rank] = {user = entry.key:sub(#"score/" + 1), score = entry.value}
  end
  return leaders
end

return stash
