-- The calls to the studio's backend. backend.js stands in for it.
local json = citadel.json
local URL = "http://127.0.0.1:9000/game"
local TRIES, PAUSE = 4, 1

local backend = {}

local function post(path, value)
  local response, reason = citadel.http.request{
    url = URL .. path,
    method = "POST",
    headers = {authorization = "Bearer " .. citadel.secret("backend_key"), ["content-type"] = "application/json"},
    body = json.encode(value),
    timeout = 3,
  }
  if response and response.status == 200 then return json.decode(response.body) end
  citadel.log("the backend failed on " .. path .. ": " .. (reason or response.status), "warn")
end

-- Gives {banned = ...}, or nil if the backend does not answer.
function backend.standing(user)
  return post("/standing", {user = user})
end

-- A request that timed out may have arrived. The result has an id, so that the backend can ignore a repeat.
function backend.post_result(result)
  for try = 1, TRIES do
    if post("/results", result) then return end
    if try < TRIES then citadel.wait(PAUSE) end
  end
  citadel.log("a result was not posted: " .. json.encode(result), "error")
end

return backend
