-- A script for wrk, which ends its output with one line of JSON.
-- BODIES names a file with one body to a line, to post in turn. PAUSE_MS is a wait before each request.

if os.getenv("BODIES") then
  local requests, turn = {}, 0
  function init()
    for body in io.lines(os.getenv("BODIES")) do table.insert(requests, wrk.format("POST", nil, nil, body)) end
  end
  function request()
    turn = turn % #requests + 1
    return requests[turn]
  end
end

if os.getenv("PAUSE_MS") then
  function delay() return tonumber(os.getenv("PAUSE_MS")) end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"answers": %d, "seconds": %f, "p99Ms": %f, "errors": %d}', summary.requests,
    summary.duration / 1e6, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
