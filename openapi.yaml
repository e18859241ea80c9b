openapi: 3.1.0
info:
  title: Paddock
  version: "1"
  summary: A motion-planning arena for a class.
  description: |
    Units are metres, seconds and radians. x points right, y up, and headings run counter-clockwise from +x.

    A body is read as JSON whatever its Content-Type says, and `5` equals `5.0`. Paddock refuses fields that it
    does not know. Your client should do the opposite: later releases add fields, events and enum values, so
    skip those that you do not know.

    With `--class`, a request needs a token unless its route says otherwise. A student reaches what they own,
    what is public and the matches that seat them. Staff are the instructor and the assistants; an assistant reads
    everything, but may only run uploads again and mark reports. Without `--class` no token is needed but a seat's, and the routes of students,
    usage, assignments, attempts and grades answer 404.
security: [{ classToken: [] }, { classCookie: [] }]
servers:
  - url: http://localhost:8080

paths:
  /v1/matches:
    post:
      operationId: createMatch
      summary: Start a match
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MatchRequest" }
            example: { game: wildfire, seed: 3235666703 }
      responses:
        "201": { $ref: "#/components/responses/NewMatch" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }
    get:
      operationId: listMatches
      summary: List matches, newest first
      parameters:
        - { name: rounds, in: query, description: False leaves out the rounds of series., schema: { type: boolean, default: true } }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MatchPage" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/matches/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getMatch
      security: [{}, { classToken: [] }, { classCookie: [] }]
      summary: Read a match, or wait for its end
      parameters:
        - $ref: "#/components/parameters/veiled"
        - $ref: "#/components/parameters/wait"
      responses:
        "200": { $ref: "#/components/responses/Match" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
    patch:
      operationId: updateMatch
      summary: Pause, resume, change speed or make public
      description: The result stays the same whatever you do here. A match that is over stays as it is.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MatchUpdate" }
      responses:
        "200": { $ref: "#/components/responses/Match" }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: deleteMatch
      summary: Stop and forget a match
      description: Its streams end. A round of a series can only go with its series.
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/matches/{id}/events:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: streamMatch
      security: [{}, { classToken: [] }, { classCookie: [] }]
      summary: Follow a match as server-sent events
      description: |
        The first event is a `snapshot`. Each event's data is one line of JSON; `x-events` gives its schema.
        `snapshot` and `tick` carry their tick as the event's id. A `plan` made at tick T comes after tick T and
        before tick T + 1. The stream closes after `end`, after tick `to`, or when the match is deleted.

        With neither `Last-Event-ID` nor `from` the stream is live: a reader who falls behind gets a fresh
        `snapshot` and goes on from there. With either, no tick is skipped and the reader sets the pace.
      parameters:
        - $ref: "#/components/parameters/veiled"
        - name: from
          in: query
          description: >-
            The snapshot's tick. The stream waits for a tick that is yet to be played, and starts at the last
            tick if the match ends sooner.
          schema: { $ref: "#/components/schemas/Tick" }
        - name: to
          in: query
          description: The last tick to send. Needs `from`; the same value in both gives one snapshot.
          schema: { $ref: "#/components/schemas/Tick" }
        - name: Last-Event-ID
          in: header
          description: Takes the place of `from`. Browsers send it when they reconnect.
          schema: { $ref: "#/components/schemas/Tick" }
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: { type: string }
              x-events:
                snapshot: { $ref: "#/components/schemas/SnapshotEvent" }
                tick: { $ref: "#/components/schemas/TickEvent" }
                plan: { $ref: "#/components/schemas/PlanEvent" }
                status: { $ref: "#/components/schemas/StatusEvent" }
                end: { $ref: "#/components/schemas/Match" }
        "204":
          description: Nothing comes after `Last-Event-ID`. This stops a browser from reconnecting.
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/matches/{id}/roadmap:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getRoadmap
      security: [{}, { classToken: [] }, { classCookie: [] }]
      summary: The roadmap that the truck plans on
      description: The same at every tick. What a single query adds to it is left out. With a `secret_seed`, it is refused to those who cannot get the replay yet.
      responses:
        "200":
          description: Nodes, and edges ready to draw.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Roadmap" }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/matches/{id}/seats/{seat}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/seat"
    get:
      operationId: getSeat
      summary: A remote agent gets its world
      description: The first call starts its `setup_seconds`, which end when it asks for a turn.
      security: [{ seatToken: [] }, { classToken: [] }, { classCookie: [] }]
      responses:
        "200":
          description: All that never changes in the match.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Briefing" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/matches/{id}/seats/{seat}/turn:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/seat"
    get:
      operationId: getTurn
      summary: A remote agent waits for its turn
      description: With `wait`, the answer comes once the seat must decide or the match is over.
      security: [{ seatToken: [] }, { classToken: [] }, { classCookie: [] }]
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: Where the seat stands.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Turn" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/matches/{id}/seats/{seat}/orders:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/seat"
    post:
      operationId: sendOrder
      summary: A remote agent answers its turn
      description: >-
        An order that is refused with 422 leaves the turn open. Sending the latest order again, byte for byte,
        is answered with 200 and changes nothing.
      security: [{ seatToken: [] }, { classToken: [] }, { classCookie: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SentOrder" }
            example: { turn: 1, segments: [{ length: 20 }], wake_on: [burning] }
      responses:
        "200":
          description: The order is taken and stored.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/OrderReceipt" }
        "400": { $ref: "#/components/responses/BadJson" }
        "401": { $ref: "#/components/responses/NoToken" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        "429": { $ref: "#/components/responses/TooMany" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/matches/{id}/replay:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getReplay
      summary: The match so far, as a file that plays without any planner
      responses:
        "200":
          description: The replay.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Replay" }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/matches/{id}/forks:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: forkMatch
      summary: Start a new match from a tick of this one
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ForkRequest" }
            example: { tick: 600, agents: { truck: { agent: expert } } }
      responses:
        "201": { $ref: "#/components/responses/NewMatch" }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/replays:
    post:
      operationId: importReplay
      summary: Make a match of a replay
      description: >-
        The referee judges each order, and the digest must come out as the file states it. A replay that
        stops before the end becomes a paused match.
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Replay" }
      responses:
        "201": { $ref: "#/components/responses/NewMatch" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/series:
    post:
      operationId: createSeries
      summary: Start a series of matches on consecutive seeds
      description: The rounds are played one after the other, and each is a match of its own.
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SeriesRequest" }
            example: { game: wildfire, seed: 3235666703, rounds: 5, speed: max }
      responses:
        "201":
          description: The new series.
          headers:
            Location: { $ref: "#/components/headers/Location" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Series" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }
    get:
      operationId: listSeries
      summary: List series, newest first, without their rounds
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SeriesPage" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/series/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getSeries
      summary: Read a series, or wait for its end
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: The series.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Series" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
    delete:
      operationId: deleteSeries
      summary: Stop and forget a series and its rounds
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/series/{id}/rounds.csv:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getSeriesRounds
      summary: The rounds so far, for a spreadsheet
      responses:
        "200":
          description: A header, then a row for each round. The last columns, such as `truck_agent`, say who played each seat.
          content:
            text/csv:
              schema: { type: string }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/planners:
    get:
      operationId: listPlanners
      summary: The planners, with their options
      description: The first planner that serves a robot is the default for it.
      responses:
        "200":
          description: The table.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PlannerTable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /v1/plans:
    post:
      operationId: plan
      summary: Plan a path
      description: The same request gives the same answer, timings aside. The work stops if you hang up.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PlanRequest" }
            example: { world: { generator: valet, seed: 7 }, vehicle: car }
      responses:
        "200":
          description: A path, or the reason why there is none.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Plan" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/checks:
    post:
      operationId: check
      summary: Have a path judged
      description: The referee judges the whole motion, also between the poses of a list.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CheckRequest" }
            example: { world: { generator: valet, seed: 7 }, vehicle: car, segments: [{ length: 5, curvature: 0 }] }
          multipart/form-data:
            schema:
              type: object
              required: [request, file]
              properties:
                file: { $ref: "#/components/schemas/PathFile" }
                request: { $ref: "#/components/schemas/CheckRequest", description: Without a path. }
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Verdict" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/paths:
    post:
      operationId: readPath
      summary: Read a path file
      description: All of the answer but `read` can be merged into a check.
      parameters:
        - { name: joints, in: query, description: "For an arm's path, its number of joints.", schema: { type: integer, minimum: 1, maximum: 20 } }
      requestBody:
        required: true
        content:
          "*/*":
            schema: { $ref: "#/components/schemas/PathFile" }
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { $ref: "#/components/schemas/PathFile" }
      responses:
        "200":
          description: The path, and how it was read.
          content:
            application/json:
              schema:
                type: object
                required: [read]
                properties:
                  path: { type: array, items: { $ref: "#/components/schemas/Place" } }
                  segments: { $ref: "#/components/schemas/Segments" }
                  cells: { type: array, description: "Only beside `search`." }
                  search: { type: object, description: "Copied from a program's answer. A check says whether it is a right `Search`." }
                  tree: { type: object, description: "The same, for a `Tree`." }
                  path_frame: { $ref: "#/components/schemas/Frame", description: What the file says of its frame. }
                  read: { $ref: "#/components/schemas/PathReading" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/steer:
    post:
      operationId: steer
      summary: A car's shortest curve between two poses
      description: A Reeds-Shepp curve, or a Dubins curve if the car cannot reverse. There are no obstacles.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SteerRequest" }
            example: { turning_radius: 5, start: [0, 0, 0], goal: [4, 8, 3.14] }
      responses:
        "200":
          description: The curve.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Steering" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/experiments:
    post:
      operationId: runExperiment
      summary: Compare planners over many seeds or problems
      description: >-
        The answer comes when all runs are done, and nothing is stored. The work stops if you hang up.
        With `Accept: text/event-stream`, `progress` events come first, and the answer is the event `result`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ExperimentRequest" }
            example: { world: { generator: valet, seed: 7 }, vehicle: car, planners: [rrt, prm], seeds: 10 }
      responses:
        "200":
          description: The results.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Experiment" }
            text/event-stream:
              schema: { type: string }
              x-events:
                progress: { $ref: "#/components/schemas/ProgressEvent" }
                result: { $ref: "#/components/schemas/Experiment" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/worlds:
    post:
      operationId: createWorld
      summary: Keep a world, so that requests can name it
      description: The same geometry and problems always get the same id.
      parameters:
        - $ref: "#/components/parameters/rows"
        - name: keep
          in: query
          description: False reads or generates the world and stores nothing.
          schema: { type: boolean, default: true }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WorldUpload" }
            example: { cell_size: 3, rows: ["..#", "..."] }
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file:
                  description: The files of one map, in any order.
                  type: array
                  items: { type: string, contentMediaType: application/octet-stream }
                cell_size: { type: number, default: 1, description: Of a map that states none. }
                max_cost: { type: number, minimum: 1, maximum: 1000000, description: "Turns the greys of a ROS map in scale mode into costs, up to this. Without it they are unknown." }
                unknown: { type: string, enum: [blocked, free], default: blocked }
      responses:
        "200":
          description: The world, with `keep=false`.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/StoredWorld" }
        "201":
          description: The world.
          headers:
            Location: { $ref: "#/components/headers/Location" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/StoredWorld" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }
    get:
      operationId: listWorlds
      summary: List worlds, newest first
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WorldPage" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/worlds/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getWorld
      summary: Read a world and its problems
      parameters:
        - $ref: "#/components/parameters/rows"
      responses:
        "200":
          description: The world.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/StoredWorld" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
    delete:
      operationId: deleteWorld
      summary: Forget a world
      description: Matches that are played on it go on.
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/session:
    get:
      operationId: getSession
      summary: Whether this is a class, and who you are
      security: [{}, { classToken: [] }, { classCookie: [] }]
      responses:
        "200":
          description: The session.
          content: { application/json: { schema: { $ref: "#/components/schemas/Session" } } }
        4XX: { $ref: "#/components/responses/Refused" }
    post:
      operationId: signIn
      summary: Trade a token for a cookie
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SignIn" } } }
      responses:
        "200":
          description: The session. The cookie is HttpOnly and SameSite=Strict.
          content: { application/json: { schema: { $ref: "#/components/schemas/Session" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        4XX: { $ref: "#/components/responses/Refused" }
    delete:
      operationId: signOut
      summary: Clear the cookie
      security: []
      responses:
        "204": { description: Cleared. }
        4XX: { $ref: "#/components/responses/Refused" }

  /v1/session/check:
    get:
      operationId: checkSession
      summary: For a proxy that stands before replicas
      responses:
        "204": { description: The token is good. X-Paddock-Person has a student's or assistant's id. `;planners-withheld` follows it if they are. }
        4XX: { $ref: "#/components/responses/Refused" }

  /v1/students:
    post:
      operationId: uploadRoster
      summary: Enrol the people of a roster (instructor)
      description: >-
        Those who are known already keep their id and token. A column `role` with `TA` makes an assistant. A row that may or
        may not be someone in the class is left out with a warning, unless a correction says who it is.
      parameters:
        - { name: preview, in: query, description: "True shows what would happen, and stores nothing.", schema: { type: boolean, default: false } }
      requestBody:
        required: true
        content:
          text/csv: { schema: { type: string } }
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: string }
                corrections: { $ref: "#/components/schemas/RosterCorrections" }
                digest: { type: string, description: "A preview's. If the upload would now do anything else, the answer is 409." }
      responses:
        "200":
          description: The preview.
          content: { application/json: { schema: { $ref: "#/components/schemas/RosterPreview" } } }
        "201":
          description: The people of this roster. A token is shown only once.
          content: { application/json: { schema: { $ref: "#/components/schemas/Enrolment" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }
    get:
      operationId: listStudents
      summary: List students and assistants (staff)
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/StudentList" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/students/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    delete:
      operationId: deleteStudent
      summary: Forget a student and their attempts (instructor)
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/students/{id}/token:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: reissueToken
      summary: Replace a token (instructor)
      description: The seat tokens that this person was given end too.
      responses:
        "201":
          description: The new token.
          content: { application/json: { schema: { $ref: "#/components/schemas/IssuedToken" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: revokeToken
      summary: Revoke a token (instructor)
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/tokens:
    post:
      operationId: reissueAllTokens
      summary: Replace the token of every student and assistant (instructor)
      description: A revoked token stays revoked. The instructor's token does not change.
      responses:
        "201":
          description: The new tokens.
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties:
                  tokens: { type: array, items: { $ref: "#/components/schemas/IssuedToken" } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/usage:
    get:
      operationId: getUsage
      summary: The queue, and who is using what (staff)
      responses:
        "200":
          description: As of now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Usage" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments:
    post:
      operationId: createAssignment
      summary: Set an assignment (instructor)
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AssignmentRequest" } } }
      responses:
        "201": { $ref: "#/components/responses/Assignment" }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }
    get:
      operationId: listAssignments
      summary: List assignments, newest first
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/AssignmentList" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getAssignment
      summary: Read an assignment
      responses:
        "200": { $ref: "#/components/responses/Assignment" }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    patch:
      operationId: updateAssignment
      summary: Change what does not shape the problems (instructor)
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AssignmentHeading" } } }
      responses:
        "200": { $ref: "#/components/responses/Assignment" }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "412": { $ref: "#/components/responses/Changed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: deleteAssignment
      summary: Forget an assignment and its attempts (instructor)
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/file:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: saveAssignment
      summary: Save an assignment as a file
      description: A student gets 403 while the assignment's own worlds are hidden from them.
      responses:
        "200":
          description: The file. See docs/catalogue.md.
          content: { application/json: { schema: { $ref: "#/components/schemas/AssignmentFile" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/gradescope.zip:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: exportForGradescope
      summary: Export a program assignment as a Gradescope autograder (instructor)
      description: It takes a few seconds. The answer is 409 if students hand in answers, or if the daemon's processor is not x86-64.
      parameters:
        - { name: points, in: query, description: For full marks., schema: { type: number, minimum: 1, maximum: 10000, default: 100 } }
        - { name: minutes, in: query, description: The timeout that you set in Gradescope., schema: { type: integer, minimum: 1, maximum: 40, default: 10 } }
      responses:
        "200":
          description: The zip. See docs/gradescope.md.
          headers:
            Paddock-Advice:
              description: What to set in Gradescope, and a warning if the slowest program would not fit its timeout.
              required: true
              schema: { type: string }
          content: { application/zip: { schema: { type: string } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignment-files:
    post:
      operationId: loadAssignment
      summary: Set an assignment from a saved file (instructor)
      parameters:
        - { name: release, in: query, description: "Such as 2027-01-08T08:00Z. Without it, students see the assignment at once.", schema: { type: string } }
        - { name: deadline, in: query, description: "Without it, there is none.", schema: { type: string } }
        - { name: edited, in: query, description: Accept a file whose checksum does not match., schema: { type: boolean, default: false } }
        - { name: preview, in: query, description: "Only read the file, and store nothing.", schema: { type: boolean, default: false } }
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/AssignmentFile" } } }
      responses:
        "200":
          description: "For a preview: what the file would set."
          content: { application/json: { schema: { $ref: "#/components/schemas/AssignmentRequest" } } }
        "201": { $ref: "#/components/responses/Assignment" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/catalogue:
    get:
      operationId: listCatalogue
      summary: List the ready assignments (staff)
      responses:
        "200":
          description: All of them, in the order of a term.
          content: { application/json: { schema: { $ref: "#/components/schemas/Catalogue" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/catalogue/additions:
    post:
      operationId: addFromCatalogue
      summary: Add ready assignments to the class (instructor)
      description: All are added, or none. An entry that the class has already stays as it is, so a request can be sent again.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CatalogueChoice" } } }
      responses:
        "200":
          description: The class has these entries now.
          content: { application/json: { schema: { $ref: "#/components/schemas/CatalogueAdditions" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/extensions/{student}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/student"
    put:
      operationId: grantExtension
      summary: Give one student a later deadline (instructor)
      description: It must be later than the assignment's own deadline.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Extension" } } }
      responses:
        "200": { $ref: "#/components/responses/Assignment" }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "412": { $ref: "#/components/responses/Changed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: withdrawExtension
      summary: Take it back (instructor)
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": { $ref: "#/components/responses/Assignment" }
        "404": { $ref: "#/components/responses/NotFound" }
        "412": { $ref: "#/components/responses/Changed" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/problems:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: listProblems
      summary: Your problems, and how you stand on them
      parameters:
        - $ref: "#/components/parameters/forStudent"
      responses:
        "200":
          description: The practice problems, then the graded ones.
          content: { application/json: { schema: { $ref: "#/components/schemas/ProblemList" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/problems/{problem}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/problem"
    get:
      operationId: getProblem
      summary: A problem, written in full
      description: Practice problems are the same for all. Graded ones are drawn for each student, and never change.
      parameters:
        - $ref: "#/components/parameters/forStudent"
      responses:
        "200":
          description: The problem.
          content: { application/json: { schema: { $ref: "#/components/schemas/Exercise" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/problems/{problem}/attempts:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/problem"
    post:
      operationId: createAttempt
      summary: Hand in a path, or start the match in which you play the seat
      description: >-
        The attempt is timed and stored when it arrives. The answer comes once it is marked, and it is marked even
        if you do not wait. A 409 means that the deadline has passed or no attempt is left. A refusal uses up no attempt.
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AttemptRequest" }
          "*/*":
            schema: { $ref: "#/components/schemas/PathFile" }
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { $ref: "#/components/schemas/PathFile" }
                request: { $ref: "#/components/schemas/AttemptRequest", description: Only the frame. }
      responses:
        "201":
          description: Valet answers with the attempt, and Wildfire with its match.
          content: { application/json: { schema: { $ref: "#/components/schemas/NewAttempt" } } }
        "202":
          description: >-
            It is stored, but cannot be marked yet: the daemon is stopping, or short of disk, memory or places. Its `status` is
            `queued`. Read it again later.
          content: { application/json: { schema: { $ref: "#/components/schemas/Attempt" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "500": { $ref: "#/components/responses/Unreadable" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/leaderboard:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getLeaderboard
      summary: The ranking on the practice problems
      parameters:
        - $ref: "#/components/parameters/veiled"
      responses:
        "200":
          description: The best first.
          content: { application/json: { schema: { $ref: "#/components/schemas/Leaderboard" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/attempts:
    get:
      operationId: listAttempts
      summary: List attempts, newest first; a student gets only their own
      parameters:
        - $ref: "#/components/parameters/ofAssignment"
        - $ref: "#/components/parameters/forStudent"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/AttemptPage" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/attempts/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getAttempt
      summary: Read an attempt
      responses:
        "200":
          description: The attempt.
          content: { application/json: { schema: { $ref: "#/components/schemas/Attempt" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/attempts/{id}/given-back:
    parameters:
      - $ref: "#/components/parameters/id"
    put:
      operationId: giveAttemptBack
      summary: Let this attempt use none of the student's attempts (instructor)
      requestBody:
        required: false
        content: { application/json: { schema: { type: object, properties: { reason: { $ref: "#/components/schemas/Reason" } } } } }
      responses:
        "204": { description: Done. }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: countAttemptAgain
      summary: Undo that (instructor)
      responses:
        "204": { description: Done. }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}/given-back:
    parameters:
      - $ref: "#/components/parameters/id"
    put:
      operationId: giveProgramBack
      summary: Let this upload use none of the student's attempts (instructor)
      requestBody:
        required: false
        content: { application/json: { schema: { type: object, properties: { reason: { $ref: "#/components/schemas/Reason" } } } } }
      responses:
        "204": { description: Done. }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: countProgramAgain
      summary: Undo that (instructor)
      responses:
        "204": { description: Done. }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/overrides/{student}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/student"
      - { name: problem, in: query, description: "A graded problem. Without it, the whole grade.", schema: { $ref: "#/components/schemas/ProblemName" } }
    put:
      operationId: overrideScore
      summary: Replace a student's score (instructor)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Override" } } }
      responses:
        "204": { description: Done. }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: liftOverride
      summary: Let the computed score count again (instructor)
      responses:
        "204": { description: Done. }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/regrade:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: regrade
      summary: Change how work is scored, and mark all of it again (instructor)
      description: It goes on in the background, also after a restart. `regrading` counts down to 0.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: false
        content: { application/json: { schema: { $ref: "#/components/schemas/Regrade" } } }
      responses:
        "202": { $ref: "#/components/responses/Assignment" }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "412": { $ref: "#/components/responses/Changed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/changes:
    get:
      operationId: listChanges
      summary: The log of what staff have changed, newest first (staff)
      parameters:
        - $ref: "#/components/parameters/ofAssignment"
        - $ref: "#/components/parameters/forStudent"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/ChangePage" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/class:
    get:
      operationId: getClassSettings
      summary: The settings of the whole class
      responses:
        "200":
          description: The settings.
          content: { application/json: { schema: { $ref: "#/components/schemas/ClassSettings" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
    patch:
      operationId: updateClassSettings
      summary: Withhold our planners from students, or allow them again (instructor)
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ClassSettings" } } }
      responses:
        "200":
          description: The settings.
          content: { application/json: { schema: { $ref: "#/components/schemas/ClassSettings" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/programs:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: uploadProgram
      summary: Hand in a program
      description: >-
        It is timed when it arrives, stored before the answer, and graded from a queue. A 422 means that there is no program
        among the files. A 409 means that it is too late or no attempt is left. A refusal or a failed build uses up no attempt.
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
        - name: practice
          in: query
          description: Run it on the practice problems only. That uses no attempt, and works after the deadline too.
          schema: { type: boolean, default: false }
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              description: Up to 80 files, or one zip or tar. A field may have any name, and a file's name may have folders.
              properties:
                file: { type: array, items: { type: string, contentMediaType: application/octet-stream } }
                practice: { type: boolean }
          application/zip: {}
      responses:
        "201":
          description: It is stored.
          content: { application/json: { schema: { $ref: "#/components/schemas/Program" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs:
    get:
      operationId: listPrograms
      summary: List uploads, newest first; a student gets only their own
      parameters:
        - $ref: "#/components/parameters/ofAssignment"
        - $ref: "#/components/parameters/forStudent"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/ProgramPage" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getProgram
      summary: An upload, and its status and score on each problem
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: The upload.
          content: { application/json: { schema: { $ref: "#/components/schemas/Program" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}/problems/{problem}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/problem"
    get:
      operationId: getRun
      summary: What a program did on one problem
      responses:
        "200":
          description: The run.
          content: { application/json: { schema: { $ref: "#/components/schemas/Run" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}/problems/{problem}/picture.svg:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/problem"
    get:
      operationId: getRunPicture
      summary: The picture of a run's path or match
      description: 403 while the run is `hidden`, and 404 if it has no answer.
      responses:
        "200":
          description: The picture.
          content: { image/svg+xml: { schema: { type: string } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}/file:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getProgramFile
      summary: One file of an upload, always as plain text
      parameters:
        - { name: name, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: Its bytes.
          content: { text/plain: { schema: { type: string } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}/files.zip:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getProgramZip
      summary: All files of an upload
      responses:
        "200":
          description: A zip file.
          content: { application/zip: { schema: { type: string } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/programs/{id}/rerun:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: rerunProgram
      summary: "For staff: grade an upload again"
      responses:
        "202":
          description: It is queued, behind the uploads that have no results yet.
          content: { application/json: { schema: { $ref: "#/components/schemas/Program" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/grader:
    get:
      operationId: getGrader
      summary: Whether programs can be run, and how many wait
      responses:
        "200":
          description: The state of the queue.
          content: { application/json: { schema: { $ref: "#/components/schemas/Grader" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/assignments/{id}/reports/{student}:
    parameters:
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/student"
    get:
      operationId: getReport
      summary: The marks for a student's report
      responses:
        "200":
          description: The marks.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    put:
      operationId: markReport
      summary: "For staff: give marks for a report"
      description: They count by the assignment's `report_weight`.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ReportMarks" } } }
      responses:
        "200":
          description: The marks.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: unmarkReport
      summary: "For staff: take the marks for a report away"
      responses:
        "200":
          description: No marks.
          content: { application/json: { schema: { $ref: "#/components/schemas/Report" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/tournaments:
    post:
      operationId: createTournament
      summary: Start a tournament among the uploaded programs and the built-in agents
      description: A 409 means that an assignment has no graded upload, or that the class has 100 tournaments.
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [assignment]
              additionalProperties: false
              properties:
                assignment: { type: string, description: "A program assignment of a game." }
                opponent_assignment: { type: string, description: "A program assignment for the other seat. The rules and worlds are then those of the truck's." }
                title: { type: string, minLength: 1, maxLength: 200, description: "If left out, the assignment's." }
                rounds: { type: integer, minimum: 1, maximum: 50, default: 10, description: Each has one new seed. }
                opponents: { type: integer, minimum: 1, maximum: 50, default: 2, description: How many students' programs of the other seat all meet in a round. }
                entry: { enum: [best, latest], default: best, description: "Each student's best upload on the practice problems, or their latest that was built." }
      responses:
        "201":
          description: It has started.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        "400": { $ref: "#/components/responses/BadJson" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    get:
      operationId: listTournaments
      summary: List all tournaments, newest first
      responses:
        "200":
          description: All of them.
          content: { application/json: { schema: { $ref: "#/components/schemas/TournamentList" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/tournaments/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getTournament
      summary: A tournament's progress and its table
      parameters:
        - $ref: "#/components/parameters/veiled"
      responses:
        "200":
          description: The tournament.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }
    delete:
      operationId: deleteTournament
      summary: Stop a tournament, and delete it with its matches
      responses:
        "204": { description: It is deleted. }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/tournaments/{id}/end:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      operationId: endTournament
      summary: End a tournament with the rounds that are complete
      description: The matches of later rounds are deleted. A 409 means that no round is complete.
      responses:
        "200":
          description: It is `finished` as soon as its last round is rated.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/tournaments/{id}/matches:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: listTournamentMatches
      summary: List the matches that have been played, from the end of the schedule to its start
      parameters:
        - { name: entrant, in: query, description: Only this one's., schema: { type: integer, minimum: 1 } }
        - { name: round, in: query, description: Only this one's., schema: { type: integer, minimum: 1, maximum: 50 } }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content: { application/json: { schema: { $ref: "#/components/schemas/TournamentMatchPage" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/tournaments/{id}/matches/{match}:
    parameters:
      - $ref: "#/components/parameters/id"
      - { name: match, in: path, required: true, schema: { type: string } }
    get:
      operationId: getTournamentMatch
      summary: A match's result, with the logs that the reader may see
      responses:
        "200":
          description: The match.
          content: { application/json: { schema: { $ref: "#/components/schemas/TournamentMatch" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/grades:
    get:
      operationId: getGrades
      summary: The grade sheet (staff)
      parameters:
        - $ref: "#/components/parameters/ofAssignment"
      responses:
        "200":
          description: A column for each assignment, or for each graded problem of one and then its total.
          content: { application/json: { schema: { $ref: "#/components/schemas/Grades" } } }
        "404": { $ref: "#/components/responses/NotFound" }
        4XX: { $ref: "#/components/responses/Refused" }
        "507": { $ref: "#/components/responses/NotStored" }

  /v1/grades.csv:
    get:
      operationId: getGradesCsv
      summary: The grade sheet, for a spreadsheet (staff)
      parameters:
        - $ref: "#/components/parameters/ofAssignment"
        - name: format
          in: query
          description: The course system that will import it. The answer is 409 if the roster lacks the id that it needs.
          schema: { enum: [plain, canvas, moodle, blackboard, brightspace], default: plain }
        - { name: total, in: query, description: Add a column with the term's total., schema: { type: boolean, default: false } }
        - { name: separator, in: query, description: Of the plain sheet. Semicolons bring decimal commas., schema: { enum: [comma, semicolon] } }
      responses:
        "200":
          description: A header, then a row for each student.
          content: { text/csv: { schema: { type: string } } }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "422": { $ref: "#/components/responses/BadField" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Busy" }
        "507": { $ref: "#/components/responses/NotStored" }

  /paddock.py:
    get:
      operationId: getClient
      summary: The Python client
      security: []
      responses:
        "200":
          description: One file that needs only the standard library.
          content:
            text/x-python:
              schema: { type: string }

  /paddock-{version}-py3-none-any.whl:
    parameters:
      - { name: version, in: path, required: true, schema: { type: string }, description: "As `/healthz` gives it." }
    get:
      operationId: getClientWheel
      summary: The Python client, for `pip install`
      security: []
      responses:
        "200":
          description: The same client as a package, with its types.
          content:
            application/octet-stream: {}
        "404": { $ref: "#/components/responses/NotFound" }

  /agents/{name}:
    parameters:
      - { name: name, in: path, required: true, schema: { type: string, enum: [truck.py, wumpus.py, robot.py] } }
    get:
      operationId: getStarterAgent
      summary: A starter agent on the Python client
      security: []
      responses:
        "200":
          description: A short program to build on.
          content:
            text/x-python:
              schema: { type: string }
        "404": { $ref: "#/components/responses/NotFound" }

  /healthz:
    get:
      operationId: getHealth
      summary: Whether the daemon answers
      security: []
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: { const: ok }
                  version: { type: string }
                  storage_trouble: { type: string, description: Why the latest write failed. Left out if it did not. }
        4XX: { $ref: "#/components/responses/Refused" }

  /metrics:
    get:
      operationId: getMetrics
      summary: Counters and gauges for Prometheus
      responses:
        "200":
          description: Prometheus text.
          content:
            text/plain:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }

  /openapi.yaml:
    get:
      operationId: getContract
      summary: This document
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: { type: string }

  /openapi.json:
    get:
      operationId: getContractAsJson
      summary: This document, as JSON
      security: []
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json:
              schema: { type: object }

components:
  securitySchemes:
    classToken: { type: http, scheme: bearer, description: "From the roster's answer, or from `instructor.token`." }
    classCookie: { type: apiKey, in: cookie, name: paddock_token, description: From `POST /v1/session`. }
    seatToken: { type: http, scheme: bearer, description: From `seats` in the answer that created the match. }

  parameters:
    seat:
      name: seat
      in: path
      required: true
      schema: { $ref: "#/components/schemas/Seat" }
    id:
      name: id
      in: path
      required: true
      schema: { type: string }
    wait:
      name: wait
      in: query
      description: Answer when it ends, or after this many seconds.
      schema: { type: number, minimum: 0, maximum: 60, default: 0 }
    rows:
      name: rows
      in: query
      description: False leaves out a grid's cells.
      schema: { type: boolean, default: true }
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 100, default: 20 }
    cursor:
      name: cursor
      in: query
      description: Follow a page's `next` instead of setting this yourself.
      schema: { type: integer, minimum: 0 }
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        Any text that you choose for this one request, such as a UUID. If you send the request again with the same key,
        nothing new is created, and the answer is what the first one created. Another request with that key gets 422.
      schema: { type: string, minLength: 1, maxLength: 255 }
    ifMatch:
      name: If-Match
      in: header
      description: The `revision` that you last read, in quotes, as in `"3"`. The change is made only if that is still the latest.
      schema: { type: string }
    student: { name: student, in: path, required: true, schema: { type: string } }
    problem: { name: problem, in: path, required: true, schema: { $ref: "#/components/schemas/ProblemName" } }
    forStudent: { name: student, in: query, description: "For staff: whose.", schema: { type: string } }
    ofAssignment: { name: assignment, in: query, description: Only this one., schema: { type: string } }
    veiled:
      name: veiled
      in: query
      description: For the projector. Shows only what an onlooker may see, whoever asks.
      schema: { type: boolean, default: false }

  headers:
    Location:
      description: The path of what was created.
      schema: { type: string }

  responses:
    Match:
      description: The match.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Match" }
    NewMatch:
      description: The new match.
      headers:
        Location: { $ref: "#/components/headers/Location" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Match" }
    Assignment:
      description: The assignment.
      content: { application/json: { schema: { $ref: "#/components/schemas/Assignment" } } }
    Refused:
      description: >-
        401: the token is missing, wrong or revoked. 403: it is not for your role, it is someone else's or withheld, or the
        request has a foreign Host or Origin. 415: the body is compressed. 421: a replica does not do this.
        429: your share is used up; see Retry-After.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem", properties: { status: { enum: [401, 403, 415, 421, 429] } } }
    BadJson:
      description: The body is not JSON. `detail` gives the line and column.
      content: &problem
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotFound:
      description: Nothing has this id.
      content: *problem
    Conflict:
      description: It does not fit how things stand, as with an order for a turn that is past.
      content: *problem
    Changed:
      description: It was changed after the revision that `If-Match` names. Read it again.
      content: *problem
    NoToken:
      description: The token is missing or wrong.
      content: *problem
    TooMany:
      description: You have too much under way. Try again shortly.
      content: *problem
    Unreadable:
      description: What the data folder holds under this id cannot be read.
      content: *problem
    NotStored:
      description: The data folder takes no writes, as when the disk is full. What it held before is safe.
      content: *problem
    TooLarge:
      description: The body is over the limit.
      content: *problem
    BadField:
      description: A field or parameter is wrong or unknown.
      content: *problem
    Busy:
      description: A limit is reached for now.
      headers:
        Retry-After:
          schema: { type: integer }
      content: *problem

  schemas:
    Problem:
      description: RFC 9457.
      type: object
      required: [title, status, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        detail: { type: string, description: What is wrong and what would be right. }
        pointer: { type: string, description: The JSON pointer of the body's field that is at fault. }
        fault: { $ref: "#/components/schemas/Fault", description: Of an order whose path the referee refused. }
        is_map: { const: true, description: The file that was sent as a path is a map. }
        deadline: { type: string, description: "Of an attempt that is late: the sender's deadline, in RFC 3339." }

    Game: { type: string, enum: [wildfire, valet, pursuit] }
    Seed: { type: integer, minimum: 0, maximum: 9007199254740991 }
    SecretSeed:
      description: >-
        It seeds the built-in agents' random choices and Wildfire's `random_wumpus`, but not the world. Only a replay shows it.
        If left out, a match between a named student and a built-in agent draws one, and any other has none.
      type: integer
      minimum: 1
      maximum: 9007199254740991
    MatchSeed:
      description: Null in Pursuit for a seat, and for any reader who may see only what the robot sees.
      anyOf: [{ $ref: "#/components/schemas/Seed" }, { type: "null" }]
    Tick: { type: integer, minimum: 0 }
    Seat: { type: string, enum: [wumpus, truck, driver, robot] }
    Status: { type: string, enum: [running, paused, finished, failed] }
    Winner:
      description: Null until the end. A seat that plays alone wins if it scores, and otherwise nobody does.
      enum: [wumpus, truck, draw, driver, robot, nobody, null]
    Speed:
      description: Simulated seconds per second, or as fast as the machine can.
      oneOf:
        - { type: number, minimum: 0.01, maximum: 10000 }
        - { const: max }
    Pose:
      description: >-
        [x, y, heading] of the middle of the rear axle, or of the centre of a point or a differential drive.
        A point may leave the heading out. A trailer's heading comes fourth, and is the truck's if left out.
        For an arm, the angle of each joint.
      type: array
      items: { type: number }
      minItems: 1
      maxItems: 20
    Poses:
      type: array
      items: { $ref: "#/components/schemas/Pose" }
    Cell:
      description: "[column, row], with row 0 at the top."
      type: array
      items: { type: integer, minimum: 0 }
      minItems: 2
      maxItems: 2
    OptionalCell:
      oneOf:
        - $ref: "#/components/schemas/Cell"
        - type: "null"
    Place:
      description: A pose, or on a grid the centre of a cell.
      oneOf:
        - $ref: "#/components/schemas/Pose"
        - type: object
          required: [cell]
          properties:
            cell: { $ref: "#/components/schemas/Cell" }
    Segment:
      oneOf:
        - description: An arc. A negative length reverses, and the heading changes by length times curvature.
          type: object
          required: [length]
          properties:
            length: { type: number }
            curvature: { type: number, default: 0 }
        - description: A turn in place, for a point or a differential drive.
          type: object
          required: [turn]
          properties:
            turn: { type: number }
    Segments:
      description: A path at full precision. Always in metres and radians with y up, whatever the `frame`.
      type: array
      items: { $ref: "#/components/schemas/Segment" }

    World:
      description: A world written out.
      oneOf:
        - $ref: "#/components/schemas/GridWorld"
        - $ref: "#/components/schemas/PolygonWorld"
    GridWorld:
      type: object
      required: [cell_size]
      not: { required: [generator] }
      properties:
        cell_size: { type: number, minimum: 0.0001, maximum: 1000 }
        rows:
          description: >-
            Top row first. `.` is free, `#` blocked and `?` unknown. A request may also give each row as an
            array of 0 and 1. Left out of an answer by `?rows=false`.
          type: array
          items: { type: [string, array] }
        costs:
          description: >-
            What a metre in each cell costs, laid out as the rows. An answer leaves it out if all
            are 1, or with `?rows=false`.
          type: array
          items: { type: array, items: { type: number, minimum: 1, maximum: 1000000 } }
        origin: { $ref: "#/components/schemas/Pose", description: "The lower-left corner and the grid's yaw." }
        unknown: { type: string, enum: [blocked, free], default: blocked }
    PolygonWorld:
      type: object
      required: [bounds]
      properties:
        bounds:
          description: "[x0, y0, x1, y1] of the wall."
          type: array
          items: { type: number }
          minItems: 4
          maxItems: 4
        polygons:
          description: Each a list of [x, y]. They may wind either way, be concave and overlap.
          type: array
          items: { $ref: "#/components/schemas/Poses" }
    GeneratedWorld:
      type: object
      required: [generator]
      properties:
        generator: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed", default: 0 }
        columns: { type: integer, minimum: 12, maximum: 512, description: "50 for Wildfire, 12 for Valet, 64 for Pursuit." }
        rows: { type: integer, minimum: 12, maximum: 512 }
        cell_size: { type: number, minimum: 0.0001, maximum: 1000, description: "5 for Wildfire, 3 for Valet, 1 for Pursuit." }
        density: { type: number, minimum: 0, maximum: 0.5, default: 0.1 }
        vehicle:
          $ref: "#/components/schemas/VehicleRequest"
          description: Whom a Valet lot is laid out for. By default the request's vehicle, or else the car.
        slot: { $ref: "#/components/schemas/Slot" }
    Slot:
      description: Where a car parks in a Valet lot. `tight` is wholly inside the slot.
      type: string
      enum: [kerb, tight]
      default: kerb
    WorldRequest:
      anyOf:
        - { type: string, description: The id of a stored world. }
        - $ref: "#/components/schemas/GeneratedWorld"
        - $ref: "#/components/schemas/World"
    WorldProblem:
      description: With the world's id added as `world`, this is a plan request.
      type: object
      required: [start, goal]
      properties:
        start: { $ref: "#/components/schemas/Place" }
        goal: { $ref: "#/components/schemas/Place" }
        vehicle: { $ref: "#/components/schemas/VehicleRequest" }
        optimal_length: { type: number }
    WorldUpload:
      anyOf:
        - $ref: "#/components/schemas/WorldRequest"
        - description: A world with problems, as `GET /v1/worlds/ID` gives it.
          type: object
          required: [world]
          properties:
            name: { type: [string, "null"] }
            world: { $ref: "#/components/schemas/WorldRequest" }
            problems:
              type: array
              items: { $ref: "#/components/schemas/WorldProblem" }
    WorldSummary:
      type: object
      required: [id, name, kind, size, problem_count]
      properties:
        id: { type: string }
        name: { type: [string, "null"], description: Of the file that it first came in. }
        kind: { type: string, enum: [grid, polygons] }
        size: { type: array, items: { type: number }, description: Width and height in metres. }
        problem_count: { type: integer }
    StoredWorld:
      allOf:
        - $ref: "#/components/schemas/WorldSummary"
        - type: object
          required: [world, problems, warnings]
          properties:
            world: { $ref: "#/components/schemas/World" }
            problems:
              type: array
              items: { $ref: "#/components/schemas/WorldProblem" }
            warnings: { type: array, items: { type: string } }
    WorldPage:
      type: object
      required: [worlds, next]
      properties:
        worlds:
          type: array
          items: { $ref: "#/components/schemas/WorldSummary" }
        next: { type: [string, "null"], description: The path and query of the next page. }

    VehicleRequest:
      anyOf:
        - $ref: "#/components/schemas/Preset"
        - $ref: "#/components/schemas/Vehicle"
    Preset: { type: string, enum: [point, diff_drive, car, trailer, firetruck] }
    Vehicle:
      description: >-
        A request gives a `preset` and what it wants changed, or a `type` and all its dimensions but
        those that have defaults: `speed`, `turn_rate`, `hitch_offset` and `max_fold`. An answer has the type and every dimension.
      type: object
      properties:
        preset: { $ref: "#/components/schemas/Preset" }
        type: { type: string, enum: [point, diff_drive, car, trailer, arm] }
        radius: { type: number, description: "Of a round body, in place of `length` and `width`. A point is always round." }
        footprint:
          description: >-
            The body as a polygon, in place of `length`, `width` and `rear_overhang`: from 3 to 64 vertices in metres round the pose,
            with x ahead and y to the left. It may be concave and run either way, and must not touch itself. Not for a point.
          type: array
          items: { type: array, items: { type: number }, minItems: 2, maxItems: 2 }
        length: { type: number }
        width: { type: number }
        rear_overhang: { type: number, description: "From the pose to the tail. A differential drive or a round body may leave it out, and is then centred on its pose." }
        turning_radius: { type: number, description: At the middle of the rear axle. }
        wheelbase: { type: number, description: "With `max_steer`, in place of `turning_radius`." }
        max_steer: { type: number }
        speed: { type: number }
        turn_rate: { type: number, description: "Of a differential drive in place, per second." }
        reverse:
          type: boolean
          default: true
          description: False for a vehicle that drives only forwards. A point does not take it. An answer has it only if it is false.
        trailer:
          type: object
          properties:
            length: { type: number }
            width: { type: number }
            rear_overhang: { type: number, description: From the trailer's axle to its tail. }
            hitch_to_axle: { type: number }
            hitch_offset: { type: number, default: 0, description: How far the hitch is behind the truck's rear axle. }
            max_fold: { type: number, default: 1.5708 }
        base: { type: array, items: { type: number }, minItems: 2, maxItems: 2, description: "Of an arm, which also needs `links` and `width`: [x, y] of its first joint." }
        links: { type: array, items: { type: number }, minItems: 1, maxItems: 20, description: The lengths of an arm's links. }
        limits:
          description: "For each joint of an arm, [low, high] in radians, or null if it turns all the way round."
          type: array
          items: { type: [array, "null"], items: { type: number }, minItems: 2, maxItems: 2 }
    Frame:
      description: >-
        How poses are written, in the request and its answer. Everything else, such as the world, the vehicle,
        segments and lengths, stays in metres and radians with y up.
      type: object
      additionalProperties: false
      properties:
        y:
          type: string
          enum: [up, down]
          default: up
          description: "`down` mirrors the world top to bottom, so that y grows with the rows and headings run clockwise."
        angles: { type: string, enum: [radians, degrees], default: radians }
        reference: { type: string, enum: [rear_axle, centre, center], default: rear_axle }
        origin:
          type: string
          enum: [map, corner]
          default: map
          description: "`corner` counts from the world's corner, as pixels do, wherever the map's origin is."
        scale: { type: [number, string], default: 1, description: 'Metres per unit: a number, or a fraction such as "1/30".' }
        headings:
          type: string
          enum: [towards_y, anticlockwise, clockwise]
          default: towards_y
          description: Which way headings grow, as seen on a picture of the world.
        order: { type: string, enum: [xy, yx], default: xy, description: "`yx` gives y, or the row, first." }
        units:
          type: string
          enum: [lengths, cells]
          default: lengths
          description: >-
            With `cells`, x and y number the cells from the world's corner and stand for their centres. A cell
            is `scale` wide, which on a grid is by default the grid's own size.
    Tolerance:
      description: For the goal and the waypoints. Unless `arrive` is `within_tolerance`, a plan uses only `trailer_heading`. Less than 1e-6 counts as that.
      type: object
      additionalProperties: false
      properties:
        position: { type: number, default: 0.25 }
        heading: { type: number, default: 0.2618 }
        trailer_heading: { type: number, default: 0.0654 }

    Question:
      description: What plans and checks share. A generated Valet lot supplies `start` and `goal`.
      type: object
      required: [world]
      properties:
        world: { $ref: "#/components/schemas/WorldRequest" }
        vehicle: { $ref: "#/components/schemas/VehicleRequest" }
        start: { $ref: "#/components/schemas/Place" }
        goal: { $ref: "#/components/schemas/Place", description: "For a vehicle, [x, y] means any heading." }
        waypoints:
          description: To pass in this order. For a vehicle, [x, y] and a cell mean any heading.
          type: array
          maxItems: 100
          items: { $ref: "#/components/schemas/Place" }
        slot: { $ref: "#/components/schemas/Slot" }
        frame: { $ref: "#/components/schemas/Frame" }
        tolerance: { $ref: "#/components/schemas/Tolerance" }
        planner: { $ref: "#/components/schemas/Planner" }
        options: { $ref: "#/components/schemas/PlanOptions" }
        moves: { $ref: "#/components/schemas/Moves" }
        optimal_length: { type: number, description: Ignored. }
    Moves:
      description: >-
        The steps from cell to cell, without a vehicle. A step costs its length times the mean cost of its two
        cells. By default a diagonal step needs both cells beside it free.
      type: object
      additionalProperties: false
      properties:
        neighbours: { type: integer, enum: [4, 8], default: 8 }
        cut_corners: { type: boolean, default: false, description: One free cell beside a diagonal step is enough. }
        squeeze: { type: boolean, default: false, description: A diagonal step needs no free cell beside it. }
    PlanRequest: { $ref: "#/components/schemas/Question" }
    Planner:
      description: >-
        By default `hybrid_astar` with a vehicle, `rrt_connect` with an arm, and `grid_astar` with neither. `GET /v1/planners` says which robots
        each one serves.
      type: string
      enum: [hybrid_astar, rrt_connect, prm, rrt, rrt_star, informed_rrt_star, kinodynamic_rrt, visibility_graph, grid_astar, bfs, dfs, dijkstra, jps, ara_star, theta_star, dstar_lite]
    PlannerTable:
      type: object
      required: [planners]
      properties:
        planners:
          type: array
          items: { $ref: "#/components/schemas/PlannerInfo" }
    PlannerInfo:
      type: object
      required: [name, title, guarantee, robots, presets, options]
      properties:
        name: { $ref: "#/components/schemas/Planner" }
        title: { type: string }
        guarantee: { type: string, description: What it promises about finding a path and about the path's cost. }
        robots:
          description: The types of vehicle that it serves. `cells` stands for a request without a vehicle.
          type: array
          items: { type: string, enum: [cells, point, diff_drive, car, trailer, arm] }
        presets:
          description: Other versions of the planner. The option `preset` chooses one by its name.
          type: array
          items:
            type: object
            required: [name, title, guarantee]
            properties:
              name: { type: string }
              title: { type: string }
              guarantee: { type: string }
        options:
          description: All that it takes. It refuses any other with 422.
          type: array
          items: { $ref: "#/components/schemas/PlannerOption" }
    PlannerOption:
      type: object
      required: [name, label, description, type]
      properties:
        name: { type: string }
        label: { type: string, description: A few words to put beside a field. }
        description: { type: string }
        type: { type: string, enum: [number, integer, boolean, choice] }
        minimum: { type: number }
        maximum: { type: number }
        unit: { type: string }
        choices: { type: array, items: { type: string } }
        default:
          description: Left out where it is scaled to the robot or the world. A preset may change it.
          type: [number, boolean, string]
        ignored: { type: boolean, description: "It has no effect on this planner, and is accepted because earlier releases accepted it." }
    PlanOptions:
      description: >-
        `GET /v1/planners` says which of these each planner takes, with their ranges and defaults. `trace.options`
        shows the values that a plan used.
      type: object
      additionalProperties: false
      properties:
        preset:
          type: string
          enum: [default, textbook]
          default: default
          description: The values from which the other options start. `textbook` also chooses the textbook Hybrid A*.
        seed: { $ref: "#/components/schemas/Seed", default: 0 }
        max_expansions: { type: integer, minimum: 1, description: "Expanded states, or a sampling planner's iterations." }
        timeout_ms: { type: number, minimum: 1, maximum: 120000, default: 30000, description: Counted from when a worker starts. }
        step: { type: number, minimum: 0.0001, description: The most metres between the poses of `path`. }
        trace: { type: boolean, default: false }
        max_trace: { type: integer, minimum: 0, maximum: 200000, default: 20000, description: Events in the trace. }
        frontier: { type: boolean, default: false, description: Add `open` events to the trace. }
        cell_size: { type: number, description: "Grid planners: the cells that a polygon world is cut into." }
        sight: { type: number, minimum: 0, maximum: 1000000, default: 0, description: "Grid planners: how many cells far the robot sees obstacles. It believes that the rest is free, moves, and plans again when its plan is blocked. 0 means that it knows the map." }
        weight_step: { type: number, minimum: 0.01, maximum: 1000, default: 0.5, description: "ARA*: the least by which the weight falls after each search." }
        margin: { type: number, minimum: 0, maximum: 1000, default: 0, description: "The whole robot stays this many metres from every obstacle and the wall. A check takes it too. Not for grid planners." }
        arrive: { type: string, enum: [exactly, within_tolerance], default: exactly, description: "Whether the path may end anywhere within `tolerance` of the goal. Not for grid planners." }
        shortcuts: { type: integer, minimum: -1, maximum: 100000, default: -1, description: "Rounds of smoothing. 0 turns it off, and -1 suits them to the path." }
        reverse_cost: { type: number, description: "Hybrid A* and PRM: added to each metre in reverse." }
        direction_change_cost: { type: number, description: "Hybrid A* and PRM: in metres." }
        turn_cost: { type: number, description: "Hybrid A* and PRM: metres for each radian turned in place." }
        clearance: { type: number, minimum: 0, maximum: 1000, default: 0, description: "Hybrid A* and PRM: prefer to stay this many metres from obstacles. It never blocks the way." }
        clearance_cost: { type: number, minimum: 0, maximum: 1000, default: 4, description: "Added to a metre that touches an obstacle. It falls evenly to 0 at `clearance`." }
        samples: { type: integer, minimum: 0, maximum: 20000, default: 0, description: "PRM. 0 begins with 500, and doubles them until there is a path." }
        sampler: { type: string, enum: [uniform, halton, gaussian, bridge], default: uniform, description: "PRM: where its states lie." }
        lazy: { type: boolean, default: false, description: "PRM: test an edge only when the search wants to use it." }
        neighbours: { type: integer, minimum: 1, maximum: 50, default: 15, description: PRM. }
        max_edge_length: { type: number, description: PRM. }
        range: { type: number, minimum: 0.0001, description: "RRT: the longest edge of the tree." }
        goal_bias: { type: number, minimum: 0, maximum: 1, description: "RRT: the share of iterations that aim at the goal, by default 0.05. Kinodynamic RRT: at the other tree, by default 0.5." }
        controls: { type: integer, minimum: 1, maximum: 100, default: 8, description: "Kinodynamic RRT: how many random controls an iteration simulates." }
        both_ends: { type: boolean, default: true, description: "Hybrid A*: also search back from the goal." }
        bin_size: { type: number, description: "Hybrid A*: the width of the closed set's bins." }
        bin_angle: { type: number, description: "Hybrid A*: the range of headings in one bin." }
        refinements: { type: integer, minimum: 0, maximum: 7, default: 6, description: "Hybrid A*: how often the bins may be halved." }
        stride: { type: number, description: "Hybrid A*: the length of a move." }
        turn_stride: { type: number, description: "Hybrid A*: the angle of a turn in place." }
        steering_angles: { type: integer, minimum: 3, maximum: 15, default: 3, description: "Hybrid A*: an odd number." }
        cut_at_contact: { type: boolean, default: true, description: "Hybrid A*: shorten a blocked move instead of dropping it." }
        land_trailer: { type: boolean, default: true, description: "Hybrid A*: adjust an analytic expansion so that the trailer, too, ends as it should." }
        restarts: { type: integer, minimum: 0, maximum: 10, default: 4, description: "Hybrid A*: how many times to search again for a cheaper path, if the path costs much more than the heuristic promised." }
        obstacle_heuristic: { type: boolean, default: true, description: "Hybrid A*: also estimate the way around obstacles." }
        heuristic_weight: { type: number, minimum: 0, maximum: 100, description: "The w of f = g + w·h. By default 1.5 for Hybrid A*, and 1 for grid A*." }
        heuristic: { type: string, enum: [octile, manhattan, euclidean, zero], description: "On a grid. By default `octile`, or `manhattan` with 4 neighbours." }
        shot_radius: { type: number, default: 0, description: "Hybrid A*: how near the goal analytic expansions begin; 0 for everywhere." }
        shot_curves: { type: integer, minimum: 1, maximum: 40, default: 2, description: "Hybrid A*: curves tried in each analytic expansion." }
    Plan:
      type: object
      required: [status, planner, start, goal, stats]
      properties:
        status: { type: string, enum: [solved, invalid_start, invalid_goal, no_path, budget_exhausted] }
        reason: { type: string, description: Why it is not solved. }
        proved: { type: boolean, description: "In every plan that is not solved: true if no path can exist, and false if the planner only gave up." }
        limit: { type: string, enum: [expansions, time, memory], description: "The budget that ran out. A solved plan has it too, if its search or its smoothing was cut short." }
        progress:
          description: From a planner that improves its path, the cost of each path that it found, before smoothing.
          type: array
          items:
            type: object
            required: [expansions, cost]
            properties: { expansions: { type: integer }, cost: { type: number } }
        planner: { $ref: "#/components/schemas/Planner" }
        vehicle: { $ref: "#/components/schemas/Vehicle" }
        start: { $ref: "#/components/schemas/Pose", description: "Where `segments` begin. For a grid planner, a cell's centre." }
        goal: { $ref: "#/components/schemas/Pose", description: "If any heading will do, it has the one that the path ends with." }
        waypoints: { $ref: "#/components/schemas/Poses", description: "Where any heading will do, they have the one that the path passes with." }
        waypoint: { type: integer, description: The index of the waypoint that is blocked or was not reached. }
        length: { type: number, description: "In metres. For an arm, Euclidean in joint space." }
        cost: { type: number, description: "What the planner minimised: the length, plus any costs that its options set. On a grid, the cost of the way, also for `bfs` and `dfs`." }
        direction_changes: { type: integer }
        duration: { type: number, description: Seconds that the vehicle takes. }
        segments: { $ref: "#/components/schemas/Segments" }
        path:
          $ref: "#/components/schemas/Poses"
          description: >-
            For drawing: every joint of the segments, and poses between them at even times. For a grid planner,
            the centre of each cell; for Theta*, only the ends of its lines. For an arm it is the motion itself, and there
            are no `segments`.
        cells:
          description: >-
            A grid planner's way. With `sight`, the way that the robot went. For Theta*, every cell that its lines pass
            through; `length` and `cost` are those of the lines.
          type: array
          items: { $ref: "#/components/schemas/Cell" }
        cell_size: { type: number, description: Of the grid that a grid planner searched. }
        stats:
          type: object
          required: [cpu_ms, expansions]
          properties:
            cpu_ms: { type: number, description: "The worker's time for set-up, search and smoothing, without JSON." }
            expansions: { type: integer }
            replans: { type: integer, description: "With `sight`, and for D* Lite: the plans after the first." }
            collision_tests:
              description: How many tests each phase settled.
              type: object
              required: [surely_free, surely_blocked, exact]
              additionalProperties: { type: integer }
        trace: { $ref: "#/components/schemas/Trace" }
      if: { properties: { status: { const: solved } } }
      then: { required: [length, path], if: { required: [vehicle], properties: { vehicle: { type: object, required: [links] } } }, else: { required: [segments] } }
      else: { required: [reason] }
    TraceEvent:
      description: |
        One step of a search. Skip types that you do not know.

        - `sample`: `state` was drawn at random.
        - `node`: `state` joins a tree or a roadmap as `node`. In a tree, `path` leads to it from `parent`.
        - `edge`: one more edge, `path`, leads from `parent` to `node`.
        - `rewire`: this edge replaces the one that led to `node`.
        - `expand`: `state` leaves the open list with `g` and `f`. A search that grows a tree adds what `node` has.
        - `path`: the first or a better path, with its `cost`, before smoothing.
        - `open`: `state` joins the open list with `g` and `f`, or gets lower ones. Only with the option `frontier`.
        - `remove`: the edge from `parent` to `node`, which was added untested, is blocked.
        - `restart`: a new search begins at `state`.
        - `move`: a robot with `sight` moves to `state`.
        - `obstacle`: it sees that `cell` is blocked.
        - `ellipse`: samples now come only from where a path could cost less than `cost`.
      type: object
      required: [type]
      properties:
        type: { type: string, enum: [sample, node, edge, rewire, expand, path, open, remove, restart, move, obstacle, ellipse] }
        state: { $ref: "#/components/schemas/Pose", description: "For a grid planner, the centre of `cell`." }
        cell: { $ref: "#/components/schemas/AnyCell" }
        invalid: { type: boolean, description: "In a check, present for the first wrong expansion and for each invalid edge." }
        node: { type: integer }
        parent: { type: integer }
        from_goal: { type: boolean, description: It belongs to a search back from the goal. }
        path: { $ref: "#/components/schemas/Poses", description: "Points [x, y] to be joined by lines, with both ends." }
        g: { type: number, description: The cost so far. }
        f: { type: [number, "null"], description: "`g` plus the weighted estimate of the rest. Null if that is infinite." }
        cost: { type: number }
    Trace:
      type: object
      required: [options]
      properties:
        options: { $ref: "#/components/schemas/PlanOptions", description: All that were used. }
        events:
          description: The first `max_trace` steps of the search, in order.
          type: array
          items: { $ref: "#/components/schemas/TraceEvent" }
        event_count: { type: integer, description: How many there were in all. }
        expanded:
          $ref: "#/components/schemas/Poses"
          description: The states of the `expand` and `node` events, unless there is a `roadmap`.
        parents:
          description: "With a vehicle: for each of those states, the index of the one that it came from, or -1."
          type: array
          items: { type: integer }
        from_goal:
          description: "With a vehicle: for each of those states, whether it belongs to the search back from the goal."
          type: array
          items: { type: boolean }
        roadmap: { $ref: "#/components/schemas/Roadmap" }
        raw_path: { $ref: "#/components/schemas/Poses", description: The path before smoothing. }
        raw_length: { type: number }

    PathFile:
      description: Columns, a printed array, `.npy`, JSON, Python's dicts or a ROS message. docs/paths.md lists the forms.
      type: string
    PathReading:
      description: How a path file was read.
      type: object
      required: [form, columns, unused, poses, warnings]
      properties:
        form: { type: string, enum: [columns, python, numpy, matlab, npy, json, yaml, ros_csv] }
        columns: { type: array, items: { type: string }, description: "What the columns that were used mean, in the file's order." }
        unused: { type: array, items: { type: string }, description: The other columns and members. }
        poses: { type: integer, description: "Poses, cells or segments." }
        warnings: { type: array, items: { type: string } }
    AnyCell:
      description: "[column, row]. In a check it may lie outside the grid."
      type: array
      items: { type: integer }
      minItems: 2
      maxItems: 2
    Search:
      description: >-
        The order in which your program expanded its cells. It is valid if some right implementation could have expanded them so, and
        returned your `cells`. docs/searches.md has the rules.
      type: object
      required: [algorithm, expanded]
      properties:
        algorithm: { type: string, enum: [bfs, dfs, dijkstra, astar] }
        heuristic: { type: string, enum: [octile, manhattan, euclidean, zero], description: "For `astar`. The default is `octile`, or `manhattan` with 4 neighbours." }
        heuristic_weight: { type: number, minimum: 0, maximum: 100, default: 1, description: "For `astar`." }
        expanded: { type: array, maxItems: 1000000, items: { $ref: "#/components/schemas/AnyCell" }, description: "The start first. The goal is last, or left out." }
    Tree:
      description: >-
        Your planner's tree or roadmap, with `parents`, `edges` or both. It is for an arm or a vehicle without a trailer.
        docs/searches.md has the rules.
      type: object
      required: [states]
      properties:
        states: { type: array, minItems: 1, maxItems: 200000, items: { type: array, items: { type: number } }, description: In the frame of the path. }
        parents: { type: array, items: { type: [integer, "null"], minimum: -1 }, description: "For each state, the index of its parent. A root has null, -1 or its own index." }
        edges: { type: array, maxItems: 500000, items: { type: array, items: { type: integer, minimum: 0 }, minItems: 2, maxItems: 2 }, description: "Each is [from, to], two indices of states." }
    SearchVerdict:
      description: Of `search`. If the way has a fault of its own, only the order is judged.
      type: object
      required: [valid, detail, expansions]
      properties:
        valid: { type: boolean }
        detail: { type: [string, "null"], description: The first mistake in words. }
        expansions: { type: integer }
        step: { type: integer, description: "The index of the wrong expansion, or the length of the list if the mistake comes after it." }
        cell: { $ref: "#/components/schemas/AnyCell", description: "The wrong expansion, the goal if the list ends too soon, or the cell of the way that has a wrong parent." }
        other_cell: { $ref: "#/components/schemas/AnyCell", description: "The other cell that `detail` names, such as the one that had to come first." }
        hint: { type: string, description: "Another algorithm for which the order is right, if there is one." }
    TreeVerdict:
      description: Of `tree`. It is judged even if the path has a fault.
      type: object
      required: [valid, detail, states, edges, invalid_edges, connects, holds_path]
      properties:
        valid: { type: boolean, description: Every edge is valid. }
        detail: { type: [string, "null"], description: The first invalid edge in words. }
        states: { type: integer }
        edges: { type: integer }
        invalid_edges: { type: integer }
        first_invalid_edge: { type: array, items: { type: integer }, description: "[from, to]" }
        connects: { type: boolean, description: "Valid edges lead from the start to the goal, each within the tolerance." }
        holds_path: { type: boolean, description: "The path runs along edges. A smoothed path does not, and that is no fault." }
    CheckRequest:
      description: >-
        One of `segments`, `path`, `cells` and `path_text`. Without a `goal` the path may end anywhere, and without a `start` a list of
        poses may begin anywhere. Without a vehicle, the path is that of a dot a fiftieth of a cell wide.
      allOf:
        - $ref: "#/components/schemas/Question"
        - type: object
          properties:
            segments: { $ref: "#/components/schemas/Segments" }
            path:
              type: array
              items: { $ref: "#/components/schemas/Place" }
            cells:
              description: "A way without a vehicle, as [column, row] for each cell. It is judged by `moves`. With `search` it is empty or left out if you found no way."
              type: array
              maxItems: 1000000
              items: { type: array, items: { type: integer }, minItems: 2, maxItems: 2 }
            search: { $ref: "#/components/schemas/Search" }
            tree: { $ref: "#/components/schemas/Tree" }
            path_text: { $ref: "#/components/schemas/PathFile" }
            path_frame: { $ref: "#/components/schemas/Frame", description: "For `path` and `tree`, in place of `frame`. Of `cells` and `search` it can change the `order`." }
    Criterion:
      type: object
      required: [worst, limit]
      properties:
        worst: { type: number }
        limit: { type: [number, "null"], description: Null where the vehicle has none. }
    Miss:
      description: "`worst` and `limit` are of the position. For an arm they are of the joint that is farthest off, and stand alone."
      allOf:
        - $ref: "#/components/schemas/Criterion"
        - type: object
          properties:
            heading: { $ref: "#/components/schemas/Criterion" }
            trailer_heading: { $ref: "#/components/schemas/Criterion" }
    Fault:
      description: "The first along the path. If the path has none, that of the `search` or the `tree`: its `distance` is 0, and its `step` counts expansions or edges."
      type: object
      required: [kind, pose, distance, step, detail]
      properties:
        kind: { type: string, enum: [collision, margin, curvature, jackknife, slip, reverse, jump, diagonal, corner, joint_limit, start_missed, waypoint_missed, goal_missed, search, tree] }
        waypoint: { type: integer, description: The index of the waypoint that is missed. }
        pose: { $ref: "#/components/schemas/Pose" }
        distance: { type: number, description: Metres along the path. }
        step: { type: integer, description: "The index of the segment, or of the pose after which it happens. In `cells`, the index of the cell at fault." }
        cell: { type: array, items: { type: integer }, description: "In a check of `cells`, the cell at fault." }
        body: { type: string, enum: [body, truck, trailer, drawbar] }
        link: { type: integer, description: "The link of an arm that collides, from 0." }
        joint: { type: integer, description: "For an arm's other faults, the joint that is farthest off." }
        obstacle:
          type: object
          required: [kind]
          properties:
            kind: { type: string, enum: [cell, polygon, wall, link] }
            link: { type: integer, description: Another link of the same arm. }
            cell: { $ref: "#/components/schemas/Cell" }
            polygon: { type: integer, description: An index into the world's polygons. }
            unknown: { type: boolean, description: Present if the map does not know whether the cell is free. }
        size:
          type: number
          description: >-
            How large the fault is: a collision's depth, the radius of the tightest turn, for a `margin` the least
            clearance from the obstacles, or else the worst value of the criterion. A seat's fault may lack the depth, and then has no `limit` or `unit` either.
        limit: { type: number, description: "The most that is allowed; for a turn, the least radius; for a `margin`, the margin." }
        unit: { type: string, enum: [metres, radians], description: "Of `size` and `limit`, in any frame." }
        too_coarse: { type: boolean, description: Present if the rounding of the poses may have caused the fault. }
        decimals_needed: { type: integer, description: "With `too_coarse`: how many would do, in the path's own units." }
        needs_headings: { type: boolean, description: "With `too_coarse`: present if the headings were inferred." }
        detail: { type: string, description: The same in words. }
    Verdict:
      type: object
      required: [valid, fault, length]
      anyOf: [{ required: [cost] }, { required: [criteria, least_clearance] }]
      properties:
        valid: { type: boolean }
        fault:
          oneOf:
            - $ref: "#/components/schemas/Fault"
            - type: "null"
        criteria:
          type: object
          required: [collision, start_missed, goal_missed]
          if: { required: [joint_limit] }
          else: { required: [curvature, jackknife, slip] }
          properties:
            joint_limit: { $ref: "#/components/schemas/Criterion", description: For an arm. Radians beyond a limit. }
            collision: { $ref: "#/components/schemas/Criterion", description: Metres of overlap. }
            margin: { $ref: "#/components/schemas/Criterion", description: Only with a margin. How many metres of it are missing. }
            curvature: { $ref: "#/components/schemas/Criterion", description: "1 / radius; a turn in place reads 1e9." }
            jackknife: { $ref: "#/components/schemas/Criterion", description: The angle between truck and trailer. }
            reverse: { $ref: "#/components/schemas/Criterion", description: The most metres that it backs up. }
            slip: { $ref: "#/components/schemas/Criterion", description: Metres sideways that sampling does not explain. }
            start_missed: { $ref: "#/components/schemas/Miss" }
            goal_missed: { $ref: "#/components/schemas/Miss" }
        length: { type: number }
        direction_changes: { type: integer, description: Not for an arm or for `cells`. }
        least_clearance: { type: number }
        cost: { type: [number, "null"], description: "Of `cells`. Like their `length`, it counts only up to a fault. Null if a `search` found no way." }
        search: { $ref: "#/components/schemas/SearchVerdict" }
        cell_size: { type: number, description: "With `search`: the side of a cell." }
        tree: { $ref: "#/components/schemas/TreeVerdict" }
        optimal_cost: { type: [number, "null"], description: "Of `cells`: the least cost from the start to the goal, or null if no way leads there. Left out while planners are withheld." }
        read: { $ref: "#/components/schemas/PathReading" }
        notes:
          description: What was assumed in reading the path, such as headings that it does not give.
          type: array
          items: { type: string }
        hint: { type: string, description: "Says so if the path does better in another frame, and how it then fares." }
        fix:
          description: >-
            Members that replace those of the request, to follow the hint. It has no `frame` if the request has a
            `path_frame`.
          type: object
          properties:
            frame: { $ref: "#/components/schemas/Frame" }
            path_frame: { $ref: "#/components/schemas/Frame" }
            segments: { $ref: "#/components/schemas/Segments" }
        vehicle: { $ref: "#/components/schemas/Vehicle" }
        trace:
          description: With the option `trace`.
          type: object
          required: [path]
          properties:
            path: { $ref: "#/components/schemas/Poses", description: "The path that was judged, in the request's `frame`." }
            events:
              description: "The `search` or the `tree`, as the first `max_trace` events of a planner's trace."
              type: array
              items: { $ref: "#/components/schemas/TraceEvent" }
            event_count: { type: integer, description: How many there are in all. }

    ExperimentRequest:
      description: >-
        Any other member is one of a plan request, and overrides that of each problem. Without `problems`,
        `start` and `goal`, the problems are those of the stored world.
      type: object
      properties:
        name: { type: string, minLength: 1, maxLength: 80, default: experiment }
        planners:
          description: By default the request's `planner`, or else all that accept every problem.
          type: array
          minItems: 1
          maxItems: 16
          items:
            oneOf:
              - $ref: "#/components/schemas/Planner"
              - type: object
                required: [planner]
                properties:
                  planner: { $ref: "#/components/schemas/Planner" }
                  options: { $ref: "#/components/schemas/PlanOptions" }
                  name: { type: string, minLength: 1, maxLength: 80 }
        seeds:
          description: For each problem. They count up from the option `seed`, across all problems. By default 20, or 1 if there are many problems.
          type: integer
          minimum: 1
          maximum: 10000
        problems:
          description: Plan requests. Each may have a `name`, and may keep its request under `request`.
          type: array
          minItems: 1
          items: { type: object }
    Distribution:
      description: A statistic is null if there are too few values for it.
      type: object
      required: [count, median, low, high, mean, deviation, min, lower_quartile, upper_quartile, max]
      properties:
        count: { type: integer }
        median: { type: [number, "null"] }
        low: { type: [number, "null"], description: Of the median's 95% confidence interval. It needs 6 values. }
        high: { type: [number, "null"] }
        mean: { type: [number, "null"] }
        deviation: { type: [number, "null"], description: The sample's standard deviation. }
        min: { type: [number, "null"] }
        lower_quartile: { type: [number, "null"] }
        upper_quartile: { type: [number, "null"] }
        max: { type: [number, "null"] }
    PlannerResults:
      type: object
      required: [name, planner, options, runs, solved, out_of_time, success, cpu_ms, cost, length, expansions, length_ratio, convergence]
      properties:
        name: { type: string }
        planner: { $ref: "#/components/schemas/Planner" }
        options: { type: object }
        runs: { type: integer }
        solved: { type: integer }
        out_of_time: { type: integer, description: Runs that the time limit ended. }
        success:
          description: The fraction that was solved, with its 95% Wilson interval.
          type: object
          properties:
            rate: { type: [number, "null"] }
            low: { type: [number, "null"] }
            high: { type: [number, "null"] }
        cpu_ms: { $ref: "#/components/schemas/Distribution", description: Of all runs. }
        expansions: { $ref: "#/components/schemas/Distribution", description: Of all runs. }
        cost: { $ref: "#/components/schemas/Distribution", description: Of the solved runs. }
        length: { $ref: "#/components/schemas/Distribution", description: Of the solved runs. }
        length_ratio: { $ref: "#/components/schemas/Distribution", description: "The length over `optimal_length`, where that is known." }
        convergence:
          description: The median of the best cost so far, with its interval. Empty if no planner improves its path.
          type: array
          items:
            type: object
            properties:
              expansions: { type: integer }
              median: { type: number }
              low: { type: [number, "null"] }
              high: { type: [number, "null"] }
    Experiment:
      type: object
      required: [name, status, problem_count, seeds, seconds, planners, runs, files]
      properties:
        name: { type: string }
        status: { type: string, enum: [finished, stopped], description: "A stopped experiment has fewer runs, but as many of each planner." }
        problem_count: { type: integer }
        seeds: { type: integer }
        seconds: { type: number }
        planners: { type: array, items: { $ref: "#/components/schemas/PlannerResults" } }
        runs:
          type: array
          items:
            type: object
            required: [planner, problem, seed, status]
            properties:
              planner: { type: string, description: Its `name` in `planners`. }
              problem: { type: integer, description: Counted from 1. }
              seed: { type: integer }
              status: { type: string, description: "As in a plan, or `refused`." }
              limit: { type: string }
              cpu_ms: { type: number }
              cost: { type: number }
              length: { type: number }
              expansions: { type: integer }
              length_ratio: { type: number }
        files:
          description: The text of each CSV table, SVG plot and the OMPL log, by its file's name.
          type: object
          additionalProperties: { type: string }
    ProgressEvent:
      type: object
      required: [done, total]
      properties:
        done: { type: integer }
        total: { type: integer, description: Runs. }
    SteerRequest:
      type: object
      required: [turning_radius, start, goal]
      additionalProperties: false
      properties:
        turning_radius: { type: number, minimum: 0.001, maximum: 10000 }
        start: { $ref: "#/components/schemas/Pose" }
        goal: { $ref: "#/components/schemas/Pose" }
        reverse: { type: boolean, default: true, description: False gives a Dubins curve. }
        step: { type: number, minimum: 0.0001, description: "Between the poses of `path`; a twentieth of the radius." }
    Steering:
      type: object
      required: [length, segments, path]
      properties:
        length: { type: number }
        segments: { $ref: "#/components/schemas/Segments" }
        path: { $ref: "#/components/schemas/Poses" }

    Rules:
      description: >-
        A request gives those that it wants changed, and an answer has them all. Each time must be a whole
        number of ticks.
      anyOf:
        - $ref: "#/components/schemas/WildfireRules"
        - $ref: "#/components/schemas/ValetRules"
        - $ref: "#/components/schemas/PursuitRules"
    PursuitRules:
      description: >-
        The preset sets the defaults of the others; see docs/pursuit.md. From `columns` to `max_cost` they shape a
        generated field. Those are left out with a `world`, and for a reader who gets no seed.
      type: object
      properties:
        preset: { type: string, enum: [explore, intercept, evade], default: explore }
        columns: { type: integer, default: 64, minimum: 12, maximum: 200 }
        rows: { type: integer, default: 64, minimum: 12, maximum: 200 }
        cell_size: { type: number, default: 1, minimum: 1, maximum: 50 }
        density: { type: number, minimum: 0, maximum: 0.5 }
        max_cost: { type: integer, minimum: 1, maximum: 1000 }
        chasers: { type: integer, minimum: 0, maximum: 64 }
        tick: { type: number, default: 1, minimum: 0.01, maximum: 60 }
        duration: { type: number, minimum: 0.01, maximum: 6000000 }
        neighbours: { type: integer, enum: [4, 8], default: 8 }
        cut_corners: { type: boolean, default: false }
        squeeze: { type: boolean, default: false }
        wait_cost: { type: number, default: 1, minimum: 0, maximum: 100, description: "Of a tick, as a multiple of a straight step within the robot's cell." }
        sight: { type: number, minimum: 0, maximum: 100, description: In cells. With 0 the robot knows everything. }
        teleports: { type: integer, default: 0, minimum: 0, maximum: 16 }
        start: { $ref: "#/components/schemas/Cell" }
        goal: { $ref: "#/components/schemas/Cell", description: Not in `intercept`. }
        route: { type: array, minItems: 1, maxItems: 10001, items: { $ref: "#/components/schemas/Cell" }, description: "Only in `intercept`: the target's cell at each tick from 0." }
        chaser_starts: { type: array, maxItems: 64, items: { $ref: "#/components/schemas/Cell" }, description: "In fog, left out for a reader who gets no seed." }
    ValetRules:
      type: object
      properties:
        vehicle: { $ref: "#/components/schemas/VehicleRequest", default: car }
        start: { $ref: "#/components/schemas/Pose", description: Needed on a world that is not generated. }
        goal: { $ref: "#/components/schemas/Pose" }
        slot: { $ref: "#/components/schemas/Slot" }
        solvable:
          type: boolean
          default: true
          description: Move on through derived seeds until the lot holds a path.
        columns: { type: integer, default: 12, minimum: 12, maximum: 200 }
        rows: { type: integer, default: 12, minimum: 12, maximum: 200 }
        cell_size: { type: number, default: 3, minimum: 1, maximum: 50 }
        density: { type: number, default: 0.1, minimum: 0, maximum: 0.5 }
        tick: { type: number, default: 0.1, minimum: 0.01, maximum: 10 }
        duration: { type: number, default: 600, minimum: 0.01, maximum: 3600 }
        position_tolerance: { type: number, default: 0.25, minimum: 0.0001, maximum: 100 }
        heading_tolerance: { type: number, default: 0.2618, minimum: 0.0001 }
        trailer_heading_tolerance: { type: number, default: 0.0654, minimum: 0.001 }
    WildfireRules:
      description: >-
        The defaults here are those of the preset `classic`. From `columns` to `density` they shape a generated field, and
        are left out with a `world`.
      type: object
      properties:
        preset:
          type: string
          enum: [classic, balanced]
          default: classic
          description: "Sets the defaults of the others; see docs/rules.md. An answer leaves `classic` out."
        columns: { type: integer, default: 50, minimum: 12, maximum: 200 }
        rows: { type: integer, default: 50, minimum: 12, maximum: 200 }
        cell_size: { type: number, default: 5, minimum: 1, maximum: 50 }
        density:
          type: number
          default: 0.1
          minimum: 0
          maximum: 0.5
          description: The share of cells that are blocked.
        tick: { type: number, default: 0.1, minimum: 0.01, maximum: 10, description: Seconds in a tick. }
        duration:
          type: number
          default: 3600
          minimum: 0.01
          maximum: 36000
          description: The longest that a match lasts.
        spread_delay:
          type: number
          default: 10
          minimum: 0.01
          maximum: 36000
          description: From lighting a cell to its lighting others.
        spread_radius:
          type: number
          default: 30
          minimum: 0
          maximum: 1000
          description: How far a fire that the Wumpus lit spreads.
        burn_time:
          type: number
          default: 60
          minimum: 0.01
          maximum: 36000
          description: From lighting a cell to its being burned.
        chain_spread: { type: boolean, default: false, description: Every fire spreads as far as the Wumpus's. }
        douse_all: { type: boolean, default: false, description: The truck works on all fires in reach at once. }
        relight: { type: boolean, default: false, description: An extinguished cell can be lit again. }
        burning_points:
          type: integer
          default: 1
          minimum: 0
          maximum: 1000
          description: "The Wumpus's, for each burning cell."
        burned_points:
          type: integer
          default: 2
          minimum: 0
          maximum: 1000
          description: "The Wumpus's, for each burned cell."
        extinguished_points:
          type: integer
          default: 2
          minimum: 0
          maximum: 1000
          description: "The truck's, for each fire that it puts out."
        wumpus_start: { $ref: "#/components/schemas/Cell", description: By default the top right cell. }
        random_wumpus:
          type: boolean
          description: >-
            The Wumpus starts on a random cell in the quarter of its region that is nearest to `wumpus_start`, and a built-in one
            chooses its targets with noise. By default true only for a built-in Wumpus in a match with a `secret_seed`.
            An answer leaves it out if it is false and the match has no secret seed.
        wumpus_action_time:
          type: number
          default: 2.6
          minimum: 0.01
          maximum: 36000
          description: "For one step, or to light one cell."
        truck_start:
          $ref: "#/components/schemas/Pose"
          description: "By default the middle of the cleared corner, facing the field."
        truck_length: { type: number, default: 4.9, minimum: 0.1, maximum: 50 }
        truck_width: { type: number, default: 2.2, minimum: 0.1, maximum: 20 }
        truck_rear_overhang:
          type: number
          default: 0.95
          minimum: 0
          maximum: 50
          description: From the rear axle to the tail.
        truck_turning_radius: { type: number, default: 13, minimum: 0.1, maximum: 200 }
        truck_speed: { type: number, default: 10, minimum: 0.1, maximum: 1000 }
        douse_radius:
          type: number
          default: 10
          minimum: 0.1
          maximum: 1000
          description: "The truck's reach, from its pose to a cell's centre."
        douse_time: { type: number, default: 5, minimum: 0.01, maximum: 36000 }
        wumpus_distance_weight:
          type: number
          default: 0.5
          minimum: 0
          maximum: 100
          description: "How much the classic Wumpus minds walking, against being far from the truck."
        roadmap_nodes: { type: integer, default: 500, minimum: 1, maximum: 20000 }
        roadmap_neighbours: { type: integer, default: 15, minimum: 1, maximum: 50 }
        roadmap_edge_length:
          type: number
          default: 50
          minimum: 1
          maximum: 10000
          description: The longest edge.
        truck_fires_tried: { type: integer, default: 5, minimum: 1, maximum: 50 }
        truck_goal_headings: { type: integer, default: 8, minimum: 1, maximum: 64 }
        truck_shortcut_rounds: { type: integer, default: 200, minimum: 0, maximum: 10000 }
    Agents:
      description: Who sits in each seat. A request gives what it wants changed, and an answer has it all.
      type: object
      properties:
        wumpus:
          $ref: "#/components/schemas/Allowance"
          properties:
            agent: { type: string, enum: [classic, expert, remote], default: classic }
        truck:
          $ref: "#/components/schemas/Allowance"
          properties:
            agent: { type: string, enum: [classic, expert, remote], default: classic }
        driver:
          $ref: "#/components/schemas/Allowance"
          properties:
            agent: { type: string, enum: [classic, textbook, remote], default: classic }
        robot:
          $ref: "#/components/schemas/Allowance"
          properties:
            agent: { type: string, enum: [classic, greedy, remote], default: classic }
    Allowance:
      description: >-
        How long the match waits for a remote agent; other agents take none of these. Time counts only while the
        running match waits for this seat. A series takes no remote agent.
      type: object
      properties:
        join_seconds: { type: number, minimum: 0.01, maximum: 86400, default: 600, description: Until its first call. }
        setup_seconds: { type: number, minimum: 0, maximum: 86400, default: 60, description: From getting the world to asking for a turn. }
        turn_seconds: { type: number, minimum: 0.01, maximum: 86400, default: 2 }
        bank_seconds: { type: number, minimum: 0, maximum: 86400, default: 60, description: For all that its turns run over. }
        student: { type: string, description: "In a class: the id of the student whose own token opens the seat." }
        untimed: { type: boolean, default: false, description: Wait for ever. }

    MatchRequest:
      type: object
      required: [game]
      additionalProperties: false
      properties:
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed", description: Drawn at random when left out. }
        secret_seed: { $ref: "#/components/schemas/SecretSeed" }
        speed: { $ref: "#/components/schemas/Speed", default: 10 }
        paused: { type: boolean, default: false, description: Wait at tick 0 until resumed. }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
        world: { $ref: "#/components/schemas/WorldRequest", description: In place of the seed's. Wildfire and Pursuit need a grid. }
        vehicle: { $ref: "#/components/schemas/VehicleRequest", description: "Valet: short for the rule of this name, as are the next four." }
        start: { $ref: "#/components/schemas/Pose" }
        goal: { $ref: "#/components/schemas/Pose" }
        slot: { $ref: "#/components/schemas/Slot" }
        solvable: { type: boolean }
    MatchUpdate:
      type: object
      additionalProperties: false
      properties:
        paused: { type: boolean, description: A student cannot pause an attempt. }
        public: { type: boolean, description: Anyone may watch it. Only the instructor sets this. }
        speed: { $ref: "#/components/schemas/Speed" }
    SeriesRequest:
      type: object
      required: [game]
      additionalProperties: false
      properties:
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed", description: The first round's. Drawn at random when left out. }
        secret_seed: { $ref: "#/components/schemas/SecretSeed" }
        rounds: { type: integer, minimum: 1, maximum: 200, default: 5 }
        speed: { $ref: "#/components/schemas/Speed", default: max }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
        world: { $ref: "#/components/schemas/WorldRequest", description: In place of the seed's. Wildfire and Pursuit need a grid. }
        vehicle: { $ref: "#/components/schemas/VehicleRequest", description: "Valet: short for the rule of this name, as are the next four." }
        start: { $ref: "#/components/schemas/Pose" }
        goal: { $ref: "#/components/schemas/Pose" }
        slot: { $ref: "#/components/schemas/Slot" }
        solvable: { type: boolean }
        vehicles:
          description: "Valet: in place of `vehicle`. Each plays all the `rounds`, and all together at most 200."
          type: array
          items: { $ref: "#/components/schemas/VehicleRequest" }

    SeatCounts:
      description: By seat. Valet's driver scores 1 for parking, and Pursuit's robot a million over the cost of its win.
      type: object
      additionalProperties: { type: integer, minimum: 0 }
    CellCounts:
      type: object
      required: [intact, burning, burned, extinguished]
      additionalProperties: { type: integer, minimum: 0 }
    Effort:
      description: What one seat has spent on planning so far.
      type: object
      required: [cpu_ms, queries]
      properties:
        cpu_ms: { type: number, minimum: 0, description: The truck's includes building its roadmap. }
        queries: { type: integer, minimum: 0 }
        idle_turns: { type: integer, description: The turns that a remote agent missed. Left out if none. }
        self_reported: { type: boolean, description: Some of `cpu_ms` is a remote agent's own word. Left out if not. }
        hidden: { type: boolean, description: "The reader may not see this built-in agent, so both totals are 0. Left out if not." }
    GameResult:
      anyOf:
        - $ref: "#/components/schemas/ValetResult"
        - $ref: "#/components/schemas/PursuitResult"
    PursuitResult:
      type: object
      required: [outcome, cost, teleports_used]
      properties:
        outcome: { type: string, enum: [playing, arrived, caught, out_of_time, gave_up] }
        cost: { type: number, description: So far. }
        teleports_used: { type: integer }
    ValetResult:
      type: object
      required: [vehicle, outcome, metres, expansions]
      properties:
        vehicle: { type: string, description: "The preset's name, or else the type." }
        outcome: { type: string, enum: [driving, parked, gave_up, out_of_time] }
        metres: { type: number, description: Driven so far. }
        expansions: { type: integer }
    Planning:
      description: By seat.
      type: object
      additionalProperties: { $ref: "#/components/schemas/Effort" }

    Match:
      type: object
      required:
        [id, game, seed, status, speed, tick, created_at, series, watch_url, scores, winner, digest, planning,
         rules, agents]
      if: { properties: { game: { const: wildfire } } }
      then: { required: [cells] }
      else: { required: [result] }
      properties:
        id: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/MatchSeed" }
        status: { $ref: "#/components/schemas/Status" }
        reason: { type: string, description: Why it failed. }
        speed: { $ref: "#/components/schemas/Speed" }
        tick: { $ref: "#/components/schemas/Tick", description: The latest tick played. }
        created_at: { type: string, description: "RFC 3339, in UTC." }
        series: { type: [string, "null"], description: The id of the series that it is a round of. }
        watch_url: { type: string, examples: ["http://localhost:8080/match?id=5f2c9a0e71b3d846"] }
        scores: { $ref: "#/components/schemas/SeatCounts" }
        winner: { $ref: "#/components/schemas/Winner" }
        digest:
          type: [string, "null"]
          description: A hash of the course of play up to `tick`. Null for a reader from whom something is hidden.
        owner: { type: [string, "null"], description: "A student's id, or null." }
        names: { $ref: "#/components/schemas/Names" }
        public: { type: boolean }
        attempt: { $ref: "#/components/schemas/AttemptLink" }
        tournament: { $ref: "#/components/schemas/TournamentLink" }
        forked_from: { $ref: "#/components/schemas/ForkPoint" }
        imported: { type: boolean, description: It came from a replay. Left out if not. }
        waiting_for: { $ref: "#/components/schemas/Seat", description: The remote seat whose order it needs next. }
        seats:
          description: By remote seat, and only in the answer that creates the match.
          type: object
          additionalProperties:
            type: object
            required: [url]
            properties:
              token: { type: string, description: Left out for another student's seat. }
              url: { type: string }
        cells: { $ref: "#/components/schemas/CellCounts" }
        result: { $ref: "#/components/schemas/GameResult" }
        world_seed: { $ref: "#/components/schemas/Seed", description: Of a generated world. }
        planning: { $ref: "#/components/schemas/Planning" }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
    Names:
      description: By id, the names of the students in `owner` and `agents`. Only for a reader who is signed in to a class.
      type: object
      additionalProperties: { type: string }
    ForkPoint:
      type: object
      required: [match, tick]
      properties:
        match: { type: string }
        tick: { $ref: "#/components/schemas/Tick" }
    MatchPage:
      type: object
      required: [matches, next]
      properties:
        matches:
          type: array
          items: { $ref: "#/components/schemas/Match" }
        next: { type: [string, "null"], description: The path and query of the next page. }

    SeriesSummary:
      type: object
      required:
        [id, game, seed, status, speed, created_at, watch_url, round_count, rounds_finished, wins, draws,
         champion, totals]
      properties:
        id: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed" }
        status: { $ref: "#/components/schemas/Status" }
        reason: { type: string, description: Why it failed. }
        speed: { $ref: "#/components/schemas/Speed", description: The speed at which each round starts. }
        created_at: { type: string, description: "RFC 3339, in UTC." }
        watch_url: { type: string, examples: ["http://localhost:8080/series?id=9b1e07c4a2d5f368"] }
        owner: { type: [string, "null"], description: "A student's id, or null." }
        names: { $ref: "#/components/schemas/Names" }
        public: { type: boolean }
        agents: { $ref: "#/components/schemas/Agents" }
        round_count: { type: integer, description: How many matches it has in all. }
        rounds_finished: { type: integer }
        wins: { $ref: "#/components/schemas/SeatCounts" }
        draws: { type: integer, description: "For a seat that plays alone, the rounds that it did not win." }
        champion: { $ref: "#/components/schemas/Winner" }
        totals:
          description: For each seat, over the finished rounds.
          type: object
          additionalProperties:
            type: object
            required: [points, cpu_ms, queries, points_per_cpu_second]
            properties:
              points: { type: integer }
              cpu_ms: { type: number }
              queries: { type: integer }
              points_per_cpu_second: { type: [number, "null"], description: Null while `cpu_ms` is 0. }
        vehicles:
          description: "Valet: for each vehicle that has finished a round. Times and expansions count failures too."
          type: array
          items:
            type: object
            required: [vehicle, rounds, parked, failures, success_rate, mean_cpu_ms, mean_expansions, mean_metres]
            properties:
              vehicle: { type: string }
              rounds: { type: integer }
              parked: { type: integer }
              failures: { type: integer }
              success_rate: { type: number, minimum: 0, maximum: 1 }
              mean_cpu_ms: { type: number }
              mean_expansions: { type: number }
              mean_metres: { type: [number, "null"], description: Of the rounds in which it parked. }
    Series:
      allOf:
        - $ref: "#/components/schemas/SeriesSummary"
        - type: object
          required: [rounds]
          properties:
            rounds:
              description: The rounds that have started, in order.
              type: array
              items: { $ref: "#/components/schemas/Match" }
    SeriesPage:
      type: object
      required: [series, next]
      properties:
        series:
          type: array
          items: { $ref: "#/components/schemas/SeriesSummary" }
        next: { type: [string, "null"], description: The path and query of the next page. }

    Briefing:
      type: object
      required: [seat, id, game, seed, rules, agents, world]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        id: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/MatchSeed" }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
        world: { $ref: "#/components/schemas/World" }
        vehicle: { $ref: "#/components/schemas/Vehicle", description: The seat's. One that steps from cell to cell has none. }
    Turn:
      description: While the status is `waiting`, it holds only the times and `idle_turns`.
      type: object
      required: [status, seconds_left, bank_seconds, idle_turns]
      if: { properties: { status: { const: your_turn } } }
      then: { required: [turn, tick, scores] }
      properties:
        status: { type: string, enum: [waiting, your_turn, finished, failed] }
        reason: { type: string, description: Why the match failed. }
        winner: { $ref: "#/components/schemas/Winner" }
        turn: { type: integer, minimum: 1, description: The number that the order must carry. }
        seconds_left: { type: [number, "null"], description: "For this turn, with the bank. Null if untimed." }
        bank_seconds: { type: number, description: What the bank held when the turn began. }
        idle_turns: { type: integer }
        tick: { $ref: "#/components/schemas/Tick" }
        scores: { $ref: "#/components/schemas/SeatCounts" }
        pose: { $ref: "#/components/schemas/Pose", description: "Of the seat's vehicle, at full precision. Plan from this one." }
        truck: { $ref: "#/components/schemas/Truck" }
        wumpus: { $ref: "#/components/schemas/Wumpus", description: Only the Wumpus is told. }
        cell_states:
          type: array
          items: { $ref: "#/components/schemas/CellState" }
        cells: { $ref: "#/components/schemas/CellCounts" }
        vehicle: { $ref: "#/components/schemas/ValetVehicle" }
        robot: { $ref: "#/components/schemas/PursuitRobot" }
        target: { $ref: "#/components/schemas/PursuitTarget" }
        chasers: { $ref: "#/components/schemas/Chasers" }
        wrecks: { $ref: "#/components/schemas/Chasers" }
        known: { $ref: "#/components/schemas/World", description: "Pursuit in fog: what the robot has seen. `?` is any other cell." }
        result: { $ref: "#/components/schemas/GameResult" }
    Order:
      description: It replaces the seat's last, and starts from where the agent stands.
      type: object
      properties:
        segments: { $ref: "#/components/schemas/Segments" }
        steps:
          description: The way on a grid, each cell next to the one before. In Pursuit the same cell means to wait.
          type: array
          items: { $ref: "#/components/schemas/Cell" }
        action: { type: string, enum: [teleport], description: "Pursuit: in place of `steps`." }
        target: { $ref: "#/components/schemas/Cell", description: The cell to light or to douse. }
        wake_tick: { $ref: "#/components/schemas/Tick", description: Ask again at this tick at the latest. }
        wake_on:
          description: "Ask again when a cell of Wildfire comes into one of the first four states, or Pursuit's robot sees one of the rest."
          type: array
          items: { type: string, enum: [intact, burning, burned, extinguished, obstacle, cost, chaser] }
        cpu_ms: { type: number, minimum: 0, description: What deciding cost. }
        expansions: { type: integer, minimum: 0 }
        drawings: { $ref: "#/components/schemas/Drawings" }
    SentOrder:
      $ref: "#/components/schemas/Order"
      required: [turn]
      properties:
        turn: { type: integer, minimum: 1 }
        path:
          description: Poses in place of `segments`, to which arcs are fitted. Ignored if both are given.
          type: array
          items: { $ref: "#/components/schemas/Place" }
        frame: { $ref: "#/components/schemas/Frame", description: Of `path`. }
    LoggedOrder:
      $ref: "#/components/schemas/Order"
      required: [tick, seat]
      properties:
        tick: { $ref: "#/components/schemas/Tick" }
        seat: { $ref: "#/components/schemas/Seat" }
        self_reported: { type: boolean }
        idle: { $ref: "#/components/schemas/Idle" }
    OrderReceipt:
      type: object
      required: [turn, warnings]
      properties:
        turn: { type: integer }
        warnings: { type: array, items: { type: string } }
    Idle:
      description: The host gave this order, because the agent was `absent` (it had not joined, or its uploaded program had failed) or `late`.
      type: string
      enum: [absent, late]
    Drawings:
      description: For debugging; they have no effect on play. Points are [x, y] in metres, 10,000 in all.
      type: array
      maxItems: 500
      items:
        type: object
        properties:
          points: { $ref: "#/components/schemas/Poses" }
          line: { $ref: "#/components/schemas/Poses" }
          lines: { type: array, items: { $ref: "#/components/schemas/Poses" } }
          label: { type: string, description: Up to 120 bytes. It needs `at`. }
          at: { $ref: "#/components/schemas/Pose" }
          color: { type: string, enum: [blue, red, green, orange, purple, grey], default: blue }

    Replay:
      type: object
      required: [format, version, game, seed, rules, agents, world, digest, tick, orders]
      properties:
        format: { const: paddock-replay }
        version: { type: integer, minimum: 1 }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed" }
        secret_seed: { $ref: "#/components/schemas/SecretSeed" }
        world_seed: { $ref: "#/components/schemas/Seed" }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
        world: { $ref: "#/components/schemas/World" }
        digest: { type: string, description: At `tick`. }
        tick: { $ref: "#/components/schemas/Tick", description: Where it stops. }
        deciding:
          description: The seats that must decide at `tick`. Left out if none.
          type: array
          items: { $ref: "#/components/schemas/Seat" }
        orders:
          type: array
          items: { $ref: "#/components/schemas/LoggedOrder" }
    ForkRequest:
      type: object
      required: [tick]
      additionalProperties: false
      properties:
        tick: { $ref: "#/components/schemas/Tick", description: The orders from this tick on are left behind. }
        agents: { $ref: "#/components/schemas/Agents", description: The seats that change hands. }
        speed: { $ref: "#/components/schemas/Speed", description: By default the original's. }
        paused: { type: boolean, default: false }

    Roadmap:
      type: object
      required: [nodes, edges, edge_count]
      properties:
        edge_count: { type: integer, description: "Of the whole roadmap. `edges` stops at 30,000." }
        nodes:
          type: array
          items: { $ref: "#/components/schemas/Pose" }
        edges:
          description: Each can be driven both ways and is listed once. If the vehicle cannot reverse, it leads only from `from` to `to`.
          type: array
          items:
            type: object
            required: [from, to, path]
            properties:
              from: { type: integer, description: An index into `nodes`. }
              to: { type: integer }
              path:
                description: Points along the curve, both ends included, to be joined by lines.
                type: array
                items: { $ref: "#/components/schemas/Pose" }

    CellState:
      type: object
      required: [cell, state]
      properties:
        cell: { $ref: "#/components/schemas/Cell" }
        state: { type: string, enum: [intact, burning, burned, extinguished] }
        lit_tick: { $ref: "#/components/schemas/Tick", description: Only while burning. }
        lit_by: { type: string, enum: [wumpus, fire], description: Only while burning. }
    Truck:
      type: object
      required: [pose]
      properties:
        pose: { $ref: "#/components/schemas/Pose" }
        dousing:
          description: >-
            The nearest fire that it works on; left out when there is none. With `douse_all` it also works on
            the others within `douse_radius`, which are not listed.
          type: array
          items:
            type: object
            required: [cell, progress]
            properties:
              cell: { $ref: "#/components/schemas/Cell" }
              progress: { type: number, minimum: 0, maximum: 1 }
    ValetVehicle:
      type: object
      required: [pose]
      properties:
        pose: { $ref: "#/components/schemas/Pose" }
    PursuitRobot:
      type: object
      required: [cell, teleports]
      properties:
        cell: { $ref: "#/components/schemas/Cell" }
        teleports: { type: integer, description: Those that it has left. }
    PursuitTarget:
      type: object
      required: [cell]
      properties:
        cell: { $ref: "#/components/schemas/Cell" }
    Chasers:
      description: "Pursuit: the cells of the chasers that move, or of those that have crashed. In fog a seat gets only what it knows."
      type: array
      items: { $ref: "#/components/schemas/Cell" }
    Wumpus:
      type: object
      required: [cell]
      properties:
        cell: { $ref: "#/components/schemas/Cell" }

    SnapshotEvent:
      description: All that it takes to draw one tick. `status`, `speed` and `latest_tick` tell of the present.
      type: object
      required:
        [id, game, seed, status, speed, latest_tick, tick, rules, agents, world, scores, planning, plans]
      if: { properties: { game: { const: wildfire } } }
      then: { required: [truck, cell_states, cells] }
      else: { required: [result], anyOf: [{ required: [vehicle] }, { required: [robot] }] }
      properties:
        id: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/MatchSeed" }
        series: { type: [string, "null"] }
        created_at: { type: string }
        owner: { type: [string, "null"], description: "A student's id, or null." }
        names: { $ref: "#/components/schemas/Names" }
        public: { type: boolean }
        attempt: { $ref: "#/components/schemas/AttemptLink" }
        tournament: { $ref: "#/components/schemas/TournamentLink" }
        forked_from: { $ref: "#/components/schemas/ForkPoint" }
        imported: { type: boolean, description: It came from a replay. Left out if not. }
        waiting_for: { $ref: "#/components/schemas/Seat", description: The remote seat whose order it needs next. }
        idles:
          description: The first 200 turns that each remote agent has missed, up to `latest_tick`.
          type: array
          items: { $ref: "#/components/schemas/LoggedOrder" }
        status: { $ref: "#/components/schemas/Status" }
        speed: { $ref: "#/components/schemas/Speed" }
        latest_tick: { $ref: "#/components/schemas/Tick" }
        tick: { $ref: "#/components/schemas/Tick" }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
        world: { $ref: "#/components/schemas/World" }
        truck: { $ref: "#/components/schemas/Truck" }
        wumpus: { $ref: "#/components/schemas/Wumpus" }
        vehicle: { $ref: "#/components/schemas/ValetVehicle" }
        robot: { $ref: "#/components/schemas/PursuitRobot" }
        target: { $ref: "#/components/schemas/PursuitTarget" }
        chasers: { $ref: "#/components/schemas/Chasers" }
        wrecks: { $ref: "#/components/schemas/Chasers" }
        known: { $ref: "#/components/schemas/World", description: "Pursuit in fog: what the robot has seen. `?` is any other cell." }
        cell_states:
          description: The blocked cells that are not intact.
          type: array
          items: { $ref: "#/components/schemas/CellState" }
        cells: { $ref: "#/components/schemas/CellCounts" }
        result: { $ref: "#/components/schemas/GameResult" }
        world_seed: { $ref: "#/components/schemas/Seed", description: Of a generated world. }
        scores: { $ref: "#/components/schemas/SeatCounts" }
        planning: { $ref: "#/components/schemas/Planning" }
        plans:
          description: By seat, the latest plan made before `tick`, whole. A seat that has made none is left out.
          type: object
          additionalProperties: { $ref: "#/components/schemas/PlanEvent" }
    TickEvent:
      type: object
      required: [tick, scores]
      anyOf:
        - required: [truck, changes]
        - required: [vehicle, result]
        - required: [robot, result]
      properties:
        result: { $ref: "#/components/schemas/GameResult" }
        tick: { $ref: "#/components/schemas/Tick" }
        truck: { $ref: "#/components/schemas/Truck" }
        wumpus: { $ref: "#/components/schemas/Wumpus" }
        vehicle: { $ref: "#/components/schemas/ValetVehicle" }
        robot: { $ref: "#/components/schemas/PursuitRobot" }
        target: { $ref: "#/components/schemas/PursuitTarget" }
        chasers: { $ref: "#/components/schemas/Chasers" }
        wrecks: { $ref: "#/components/schemas/Chasers" }
        seen:
          description: "Pursuit in fog: the cells that the robot sees for the first time, or that have changed."
          type: array
          items:
            type: object
            required: [cell]
            properties:
              cell: { $ref: "#/components/schemas/Cell" }
              blocked: { const: true }
              cost: { type: number, description: Left out if it is 1. }
        changes:
          type: array
          items: { $ref: "#/components/schemas/CellState" }
        scores: { $ref: "#/components/schemas/SeatCounts" }
    PlanEvent:
      description: An agent's new order, which replaces its last.
      type: object
      required: [seat, tick, path, planning]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        tick: { $ref: "#/components/schemas/Tick" }
        path:
          description: >-
            For drawing, from where the agent stands: a vehicle's poses, or the centres of the cells to step to.
            Empty when it stays put.
          type: array
          items: { $ref: "#/components/schemas/Pose" }
        segments: { $ref: "#/components/schemas/Segments" }
        target: { $ref: "#/components/schemas/OptionalCell", description: The cell to light or to douse. }
        planning: { $ref: "#/components/schemas/Effort" }
        idle: { $ref: "#/components/schemas/Idle" }
        drawings: { $ref: "#/components/schemas/Drawings" }
    StatusEvent:
      description: The match was paused or resumed, or its speed changed.
      type: object
      required: [status, speed, latest_tick]
      properties:
        status: { $ref: "#/components/schemas/Status" }
        speed: { $ref: "#/components/schemas/Speed" }
        latest_tick: { $ref: "#/components/schemas/Tick" }
        waiting_for: { $ref: "#/components/schemas/Seat", description: The remote seat whose order it needs next. }

    Person:
      type: object
      required: [id, name, alias, role]
      properties:
        id: { type: string, description: Empty for the instructor. }
        name: { type: string }
        alias: { type: string }
        role: { type: string, enum: [student, assistant, instructor] }
    RosterColumns: { type: object, description: The roster's ids and sections by header., additionalProperties: { type: string } }
    Session:
      type: object
      required: [mode, person]
      properties:
        mode: { type: string, enum: [open, class] }
        person: { oneOf: [{ $ref: "#/components/schemas/Person" }, { type: "null" }] }
        planners_withheld: { type: boolean, description: "From this caller. See `ClassSettings`." }
    SignIn: { type: object, required: [token], properties: { token: { type: string } } }
    IssuedToken: { type: object, required: [id, token], properties: { id: { type: string }, token: { type: string } } }
    Enrolment:
      type: object
      required: [students, added, warnings]
      properties:
        students:
          type: array
          items:
            $ref: "#/components/schemas/Person"
            required: [columns, token]
            properties:
              columns: { $ref: "#/components/schemas/RosterColumns" }
              token: { type: [string, "null"], description: Null for one who was known already. }
        added: { type: integer }
        warnings: { type: array, items: { type: string } }
    ColumnMeaning:
      description: >-
        `status` leaves out a row that says No, Inactive, Dropped or the like. `other_id` tells two people apart, but never
        proves that they are one. `group` is stored and not compared. `ignored` is not stored.
      type: string
      enum: [name, given_name, family_name, role, status, id, email, username, other_id, group, ignored]
    RosterCorrections:
      type: object
      additionalProperties: false
      properties:
        header_line: { type: integer, minimum: 0, description: 0 if the file has no header. }
        columns:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [column, meaning]
            additionalProperties: false
            properties:
              column: { type: integer, minimum: 1, maximum: 1000 }
              meaning: { $ref: "#/components/schemas/ColumnMeaning" }
        rows:
          type: array
          maxItems: 2000
          items:
            type: object
            required: [line]
            additionalProperties: false
            properties:
              line: { type: integer, minimum: 1 }
              action: { type: string, enum: [add, match, leave_out] }
              student: { type: string, description: "With `match`: the id of the person in the class." }
              role: { type: string, enum: [student, assistant] }
              name: { type: string, minLength: 1, maxLength: 200 }
    RosterPreview:
      type: object
      required: [header_line, obstacle, columns, rows, digest]
      properties:
        header_line: { type: integer, description: "From 1, or 0 if there is none." }
        obstacle: { type: [string, "null"], description: Why storing it would be refused with 422. }
        columns:
          type: array
          items:
            type: object
            required: [column, title, meaning, examples]
            properties:
              column: { type: integer, description: From 1. }
              title: { type: string }
              meaning: { $ref: "#/components/schemas/ColumnMeaning" }
              examples: { type: array, items: { type: string }, description: Its first cells. }
        rows:
          type: array
          items:
            type: object
            required: [line, name, role, action, student, previous_name, note, columns, candidates]
            properties:
              line: { type: integer }
              name: { type: string }
              role: { type: string, enum: [student, assistant] }
              action:
                description: "`rename` is a match that changes the name. `undecided` is left out, unless a correction decides it."
                type: string
                enum: [add, match, rename, leave_out, undecided]
              student: { type: [string, "null"], description: The id of the person who is matched. }
              previous_name: { type: [string, "null"], description: That person's name now. }
              note: { type: [string, "null"], description: "Why, or what to check." }
              columns: { $ref: "#/components/schemas/RosterColumns" }
              candidates: { type: array, items: { type: string }, description: "The ids of up to 8 people who share its name or an id, likeliest first." }
        digest: { type: string, description: "Send it with the upload, to store only what this preview shows." }
    StudentList:
      type: object
      required: [students]
      properties:
        students:
          type: array
          items:
            $ref: "#/components/schemas/Person"
            required: [columns, has_token]
            properties:
              columns: { $ref: "#/components/schemas/RosterColumns" }
              has_token: { type: boolean }
    Share:
      type: object
      required: [requests, matches, streams, stored_bytes]
      properties:
        requests: { type: integer, description: At a worker or waiting for one. }
        matches: { type: integer, description: In play. }
        streams: { type: integer, description: With the requests that wait. }
        stored_bytes: { type: integer, description: "Of matches, series and worlds on the disk." }
        memory_bytes: { type: integer, description: "Of request bodies, unread answers, matches and series in memory." }
    Usage:
      type: object
      required: [workers, queued, running, limits, people]
      properties:
        workers: { type: integer }
        queued: { type: integer }
        running: { type: integer }
        grader: { $ref: "#/components/schemas/Grader" }
        limits: { $ref: "#/components/schemas/Share" }
        people:
          type: array
          items:
            $ref: "#/components/schemas/Share"
            required: [id, name, cpu_seconds, refusals]
            properties:
              id: { type: string }
              name: { type: string }
              programs_waiting: { type: integer, description: Their uploads that are queued or running. }
              program_bytes: { type: integer, description: "Of their uploads on the disk, with logs and answers." }
              cpu_seconds: { type: number, description: Of their requests since the daemon started. }
              refusals: { type: integer, description: Answers of 429 since then. }

    Deadline: { type: [string, "null"], description: RFC 3339. A request must give the zone; an answer is in UTC. }
    Extension:
      type: object
      required: [deadline]
      properties:
        deadline: { $ref: "#/components/schemas/Deadline" }
    AssignmentHeading:
      type: object
      properties:
        title: { type: string, minLength: 1, maxLength: 200 }
        deadline: { $ref: "#/components/schemas/Deadline" }
        attempts: { type: integer, minimum: 1, maximum: 100, default: 3, description: "At each graded problem. For programs it counts uploads, and is 20 by default." }
        aliases: { type: boolean, default: false, description: The leaderboard shows students no names. }
        handout: { type: string, default: "", description: "Markdown, of up to 100,000 bytes. Left out of lists." }
        starter: { type: string, default: "", description: "The text of a program that students start from, of up to 100,000 bytes. Left out of lists." }
        starter_name: { type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9._-]*$", maxLength: 64, default: planner.py, description: The name of its file. Left out of lists. }
        release: { $ref: "#/components/schemas/Deadline", description: "Until then, the assignment does not exist for students." }
        late_hours: { type: number, minimum: 0, maximum: 8760, default: 0, description: How long after a student's deadline work is still accepted. }
        late_penalty: { type: number, minimum: 0, maximum: 100, default: 0, description: "The percentage of its score that late work loses for each 24 hours, or part of them." }
        weight: { type: number, minimum: 0, maximum: 1000, default: 1, description: In the term's total. }
        report_weight: { type: number, minimum: 0, maximum: 100, default: 0, description: The percentage of the grade that comes from the report's marks. }
    AssignmentKind: { type: string, enum: [grid, valet, arm, wildfire, pursuit] }
    AssignmentSettings:
      description: Wildfire and Pursuit also take the four times of an `Allowance`.
      type: object
      anyOf: [{ required: [kind] }, { required: [game] }]
      properties:
        kind: { $ref: "#/components/schemas/AssignmentKind" }
        game: { $ref: "#/components/schemas/AssignmentKind", description: The older name of `kind`. Answers have both. }
        submit: { type: string, enum: [answers, program], default: answers, description: What students hand in. }
        cpu_seconds: { type: number, minimum: 0.1, maximum: 600, default: 10, description: "Of a program, for each problem." }
        memory_mb: { type: integer, minimum: 64, maximum: 16384, default: 1024, description: Of a program. }
        scoring: { type: integer, enum: [1, 2], default: 2, description: The version of the formula for scores. See docs/assignments.md. }
        allowance: { type: number, minimum: 1, maximum: 10, default: 1, description: "A result earns full marks if its length, cost or points are at most this many times worse than the reference's." }
        workbench_planner: { type: string, description: "The planner with which the class's pages open a practice problem in the workbench. It changes no score." }
        problems: { type: integer, minimum: 0, maximum: 50, default: 5, description: Graded ones. }
        practice_problems: { type: integer, minimum: 1, maximum: 50, default: 10 }
        worlds: { type: array, maxItems: 20, items: { type: string }, description: Stored worlds to use in turn. By default each is generated. }
        rules: { type: object, description: "Wildfire and Pursuit: a match's. Valet and grid: `columns`, `rows`, `cell_size` and `density`." }
        vehicles: { type: array, maxItems: 16, items: { $ref: "#/components/schemas/VehicleRequest" }, description: "Valet: used in turn. With none, a scenario keeps its own vehicle, and other problems get the car." }
        slot: { $ref: "#/components/schemas/Slot" }
        tolerance: { $ref: "#/components/schemas/Tolerance", description: "Valet's. An arm has only `heading`, for each joint, 0.01 by default." }
        moves: { $ref: "#/components/schemas/Moves" }
        max_cost: { type: integer, minimum: 1, maximum: 100, default: 1, description: "Grid: of a cell in a generated world." }
        algorithm: { type: string, enum: [any, bfs, dfs, dijkstra, astar], default: any, description: "Grid: unless it is `any`, the answer's `search` is judged too." }
        heuristic: { type: string, enum: [default, octile, manhattan, euclidean, zero], default: default, description: "Grid: for `astar`." }
        heuristic_weight: { type: number, minimum: 0, maximum: 100, default: 1, description: "Grid: for `astar`." }
        arm: { $ref: "#/components/schemas/VehicleRequest", description: "Arm: the whole arm, in place of `joints` and `limits`." }
        joints: { type: integer, minimum: 2, maximum: 10, default: 3 }
        limits: { type: array, items: { type: [array, "null"], items: { type: number } }, description: "Arm: `[low, high]` in radians, or null, for each joint." }
        obstacles: { type: integer, minimum: 1, maximum: 30, default: 6, description: "Arm: in a generated world." }
        scenarios:
          description: "Arm: starts and goals in the one world of `worlds`."
          type: array
          maxItems: 1000
          items:
            type: object
            required: [start, goal]
            properties: { start: { type: array, items: { type: number } }, goal: { type: array, items: { type: number } } }
        tree: { type: boolean, default: false, description: "Arm: the answer must have its `tree`." }
        weights:
          description: >-
            Of the criteria. Valet's are `collision_free` 30, `drivable` 20, `position` 15, `heading` 15 and `length` 20 by default.
            An arm's are `collision_free` 40, `joint_limits` 10, `ends` 30 and `length` 20.
          type: object
          additionalProperties: { type: number, minimum: 0, maximum: 1000 }
        seat: { type: string, enum: [truck, wumpus], default: truck, description: "Wildfire: the student's." }
        opponent: { type: string, enum: [classic, expert], description: "By default `classic`, or `expert` under the preset `balanced`." }
        reference: { type: string, enum: [classic, expert], description: "The agent whose points count as 100. Its default is that of `opponent`." }
    AssignmentRequest:
      required: [title]
      allOf:
        - $ref: "#/components/schemas/AssignmentHeading"
        - $ref: "#/components/schemas/AssignmentSettings"
    Assignment:
      $ref: "#/components/schemas/AssignmentHeading"
      required: [id, title, created_at, deadline, your_deadline, attempts, aliases, settings, extensions]
      properties:
        id: { type: string }
        created_at: { type: string }
        catalogue_entry: { type: [string, "null"], description: The name of the entry from which it was added. }
        your_deadline: { $ref: "#/components/schemas/Deadline" }
        your_cutoff: { $ref: "#/components/schemas/Deadline", description: "Your last moment to hand in: `your_deadline` plus `late_hours`." }
        regrading: { type: integer, description: "For staff, and left out of lists: how many attempts and uploads a regrade has yet to mark again." }
        revision: { type: integer, description: Goes up with each change to the assignment or its extensions. See `If-Match`. }
        warnings: { type: array, items: { type: string }, description: "Only in the answer to a change, such as one that sets a deadline which has passed." }
        settings: { $ref: "#/components/schemas/AssignmentSettings" }
        extensions:
          description: Empty for a student.
          type: array
          items:
            $ref: "#/components/schemas/Extension"
            required: [student]
            properties:
              student: { type: string }
              in_force: { type: boolean, description: False once the assignment's own deadline is later or removed. }
    AssignmentList:
      type: object
      required: [assignments]
      properties:
        assignments: { type: array, items: { $ref: "#/components/schemas/Assignment" } }
        problems_to_draw: { type: integer, description: "For staff: about how many problems the daemon is still drawing in the background." }
    AssignmentFile:
      description: It also has the members of an `AssignmentRequest`, but no dates.
      type: object
      required: [format, version, title]
      additionalProperties: true
      properties:
        format: { type: string, enum: [paddock-assignment] }
        version: { type: integer, enum: [1] }
        checksum: { type: string, description: Of all other members. Delete it if you edit the file. }
        title: { type: string }
        handout: { type: [array, string], items: { type: string }, description: Its lines. }
        starter: { type: [array, string], items: { type: string }, description: Its lines. }
        worlds: { type: array, maxItems: 20, items: { type: object, additionalProperties: true }, description: "Each has `name`, `world` and `problems`, as /v1/worlds takes them." }
    Catalogue:
      type: object
      required: [entries]
      properties:
        entries:
          type: array
          items:
            type: object
            required: [name, summary, assignment]
            properties:
              name: { type: string, description: "`paddock grade` takes it too." }
              summary: { type: string }
              assignment: { $ref: "#/components/schemas/AssignmentRequest" }
    CatalogueChoice:
      type: object
      required: [entries]
      properties:
        entries:
          type: array
          minItems: 1
          maxItems: 100
          items:
            type: object
            required: [name]
            properties:
              name: { type: string }
              release: { $ref: "#/components/schemas/Deadline" }
              deadline: { $ref: "#/components/schemas/Deadline", description: It must be later than `release`. }
    CatalogueAdditions:
      type: object
      required: [entries]
      properties:
        entries:
          type: array
          items:
            type: object
            required: [name, id, added]
            properties:
              name: { type: string }
              id: { type: string, description: The assignment's. }
              added: { type: boolean, description: False if the class had it before. Its dates are then unchanged. }
    ProblemName: { type: string, pattern: "^(practice|graded)-[0-9]+$" }
    Score: { type: [number, "null"], minimum: 0, maximum: 100 }
    Regrade:
      description: The settings to change. An object changes only the members that it names.
      type: object
      properties:
        tolerance: { type: object }
        weights: { type: object }
        cpu_seconds: { type: number }
        memory_mb: { type: integer }
        scoring: { type: integer }
        reason: { $ref: "#/components/schemas/Reason" }
    Reason: { type: string, minLength: 1, maxLength: 2000 }
    Override:
      description: It replaces the score. The student sees the reason.
      type: object
      required: [score, reason]
      properties:
        score: { type: number, minimum: 0, maximum: 100 }
        reason: { $ref: "#/components/schemas/Reason" }
    OptionalOverride: { oneOf: [{ $ref: "#/components/schemas/Override" }, { type: "null" }] }
    ClassSettings:
      type: object
      required: [withhold_planners]
      properties:
        withhold_planners:
          type: boolean
          description: >-
            Students get 403 for plans, steering, experiments, roadmaps and matches of their own with a built-in agent.
            Their checks have no `optimal_cost`.
    Change:
      type: object
      required: [created_at, author, action, assignment, title, student, name, subject, old, new, reason]
      properties:
        created_at: { type: string }
        author: { type: string, description: The name of who made it. }
        action: { type: string, enum: [create, change, delete, extension, override, give_back, regrade, report, rerun, class] }
        assignment: { type: [string, "null"] }
        title: { type: [string, "null"], description: The assignment's. }
        student: { type: [string, "null"] }
        name: { type: [string, "null"], description: The student's. }
        subject: { type: [string, "null"], description: "A problem's name, or the id of an attempt or an upload." }
        old: { type: [object, "null"], description: The members that changed. Null if there was nothing before. }
        new: { type: [object, "null"] }
        reason: { type: [string, "null"] }
    ChangePage:
      type: object
      required: [changes, next]
      properties:
        changes: { type: array, items: { $ref: "#/components/schemas/Change" } }
        next: { type: [string, "null"], description: The path and query of the next page. }
    ProblemList:
      type: object
      required: [grade, problems]
      properties:
        grade: { $ref: "#/components/schemas/Score", description: "With late penalties, the report and overrides. See docs/class.md." }
        problems_score: { $ref: "#/components/schemas/Score", description: The mean of `counted_score`. }
        report_score: { $ref: "#/components/schemas/Score" }
        override: { $ref: "#/components/schemas/OptionalOverride", description: Of the whole grade. }
        best_program: { type: [string, "null"], description: The upload that counts. }
        problems:
          type: array
          items:
            type: object
            required: [name, graded, attempts_used, attempts_left, best_score, best_attempt]
            properties:
              name: { $ref: "#/components/schemas/ProblemName" }
              graded: { type: boolean }
              attempts_used: { type: integer, description: "For programs it counts uploads, and is the same for all graded problems." }
              attempts_left: { type: [integer, "null"], description: Null for practice. }
              best_score: { $ref: "#/components/schemas/Score", description: Before any late penalty. }
              counted_score: { $ref: "#/components/schemas/Score", description: What goes into the grade. Null for practice. }
              override: { $ref: "#/components/schemas/OptionalOverride" }
              best_attempt: { type: [string, "null"] }
    Exercise:
      type: object
      required: [name, graded, problem, reference]
      properties:
        name: { $ref: "#/components/schemas/ProblemName" }
        graded: { type: boolean }
        problem: { anyOf: [{ $ref: "#/components/schemas/PlanRequest" }, { $ref: "#/components/schemas/MatchRequest" }] }
        reference:
          description: What our planner or the reference agent makes of it.
          type: object
          properties: { length: { type: number }, cost: { type: number }, steps: { type: integer }, direction_changes: { type: integer }, points: { type: integer } }
    AttemptRequest:
      description: Valet takes `segments`, or `path` or `path_text` and its `frame`. An arm takes a `path`, and a grid `cells`. Wildfire takes `speed` or nothing.
      type: object
      additionalProperties: false
      properties:
        segments: { $ref: "#/components/schemas/Segments" }
        path: { type: array, items: { $ref: "#/components/schemas/Place" } }
        frame: { $ref: "#/components/schemas/Frame" }
        cells: { type: array, items: { type: [array, object] }, description: "As a check takes them." }
        search: { type: object, description: "As a check takes it. The assignment's algorithm replaces its own, so `expanded` is enough." }
        tree: { type: object, description: As a check takes it. }
        path_text: { $ref: "#/components/schemas/PathFile" }
        path_frame: { $ref: "#/components/schemas/Frame", description: "In place of `frame`, as a hint's `fix` gives it." }
        speed: { $ref: "#/components/schemas/Speed", default: max, description: At least 1. }
    NewAttempt:
      oneOf:
        - $ref: "#/components/schemas/Attempt"
        - { $ref: "#/components/schemas/Match", required: [attempt, seats] }
    AttemptLink:
      type: object
      required: [id, assignment, problem]
      properties:
        id: { type: string }
        assignment: { type: string }
        problem: { $ref: "#/components/schemas/ProblemName" }
    Attempt:
      $ref: "#/components/schemas/AttemptLink"
      required: [student, name, graded, created_at, score, rating, match, points, watch_url]
      properties:
        student: { type: string }
        name: { type: string, description: The student's. }
        graded: { type: boolean }
        read: { $ref: "#/components/schemas/PathReading" }
        created_at: { type: string }
        status:
          description: >-
            `queued`: stored, and not yet marked. `playing`: its match is in play. `refused`: it could not be read, or no attempt
            was left, and its sender had stopped waiting. `fault` says why, and it does not count.
          type: string
          enum: [queued, playing, marked, refused]
        score: { $ref: "#/components/schemas/Score", description: Null until it is marked. }
        rating: { type: [number, "null"], description: "The score, with credit for doing better than we do." }
        match: { type: [string, "null"] }
        points: { type: [integer, "null"], description: The seat's in a match. }
        reference_points: { type: [number, "null"], description: The points that score 100. }
        valid: { type: boolean }
        fault: { type: [string, "null"] }
        progress: { type: number, minimum: 0, maximum: 1, description: Scales all the credit. }
        credit:
          description: By criterion.
          type: object
          additionalProperties:
            type: object
            required: [earned, of]
            properties: { earned: { type: number }, of: { type: number } }
        late_seconds: { type: integer, description: "How long after the student's deadline it arrived. 0 if it was in time, or is practice." }
        given_back: { type: boolean, description: It uses no attempt. Its score still counts. }
        explanation: { type: array, items: { type: string }, description: "A sentence or two for each thing that cost credit, but not with `scoring` 1. In Pursuit, the outcome and the allowed cost." }
        matches_our_path: { type: boolean, description: Only staff are told. }
        watch_url: { type: string }
        check: { $ref: "#/components/schemas/CheckRequest", description: The problem and the path. Left out of lists. }
        verdict: { $ref: "#/components/schemas/Verdict" }
    AttemptPage:
      type: object
      required: [attempts, next]
      properties:
        attempts: { type: array, items: { $ref: "#/components/schemas/Attempt" } }
        next: { type: [string, "null"], description: The path and query of the next page. }
    ProgramSummary:
      type: object
      required: [id, assignment, student, name, created_at, graded, language, status, score, practice_score, failure]
      properties:
        id: { type: string }
        assignment: { type: string }
        student: { type: string }
        name: { type: string, description: The student's. }
        created_at: { type: string }
        graded: { type: boolean, description: "False if it was sent for practice only, and uses no attempt." }
        language: { type: string, enum: [python, c, c++, script] }
        status:
          description: "`failed`: it could not be built, and uses no attempt. It is `queued` again for a rerun, and keeps its scores meanwhile."
          type: string
          enum: [queued, running, graded, failed]
        failure: { type: [string, "null"], description: Why it could not be built. }
        score: { $ref: "#/components/schemas/Score", description: "The mean on the graded problems, before any late penalty." }
        practice_score: { $ref: "#/components/schemas/Score" }
        watch_url: { type: string }
        late_seconds: { type: integer, description: "How long after the student's deadline it arrived. 0 if it was in time, or is practice." }
        given_back: { type: boolean, description: It uses no attempt. Its score still counts. }
    Program:
      $ref: "#/components/schemas/ProgramSummary"
      required: [files, problems, build_log]
      properties:
        files:
          type: array
          items:
            type: object
            required: [name, bytes]
            properties: { name: { type: string }, bytes: { type: integer } }
        build_log: { type: string }
        problems: { type: array, description: "Practice problems, then graded ones. Empty until it is graded.", items: { $ref: "#/components/schemas/RunSummary" } }
        ahead: { type: integer, description: "While it is queued: about how many uploads will start before it." }
        trouble: { type: string, description: "While it is queued: why the daemon cannot grade it now. It is safe, and will be tried again." }
    ProgramPage:
      type: object
      required: [programs, next]
      properties:
        programs: { type: array, items: { $ref: "#/components/schemas/ProgramSummary" } }
        next: { type: [string, "null"], description: The path and query of the next page. }
    RunStatus: { type: string, enum: [answered, timeout, crashed, memory, bad_answer] }
    TournamentSummary:
      type: object
      required: [id, title, created_at, game, assignment, opponent_assignment, entry, rounds, opponents, status, rounds_rated, match_count, matches_played, watch_url]
      properties:
        id: { type: string }
        title: { type: string }
        created_at: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        assignment: { type: string }
        opponent_assignment: { type: [string, "null"] }
        entry: { enum: [best, latest] }
        rounds: { type: integer }
        opponents: { type: integer }
        status: { enum: [running, finished] }
        rounds_rated: { type: integer, description: The table counts only these complete rounds. }
        match_count: { type: integer }
        matches_played: { type: integer }
        watch_url: { type: string }
    TournamentList:
      type: object
      required: [tournaments]
      properties:
        tournaments: { type: array, items: { $ref: "#/components/schemas/TournamentSummary" } }
    Tournament:
      $ref: "#/components/schemas/TournamentSummary"
      required: [aliases, waiting_uploads, trouble, entrants]
      properties:
        aliases: { type: boolean, description: Either assignment has them. }
        waiting_uploads: { type: integer, description: "Uploads that had no results at the start, and so could not enter." }
        trouble: { type: [string, "null"], description: Why matches wait. They will be tried again. }
        entrants:
          description: By seat, and the best first.
          type: array
          items:
            type: object
            required: [id, seat, name, agent, student, you, program, rank, rating, low, high, matches, wins, forfeits, points]
            properties:
              id: { type: integer }
              seat: { $ref: "#/components/schemas/Seat" }
              name: { type: string }
              agent: { type: [string, "null"], description: The name of a built-in agent. }
              student: { type: [string, "null"], description: Null under an alias. }
              you: { type: boolean }
              program: { type: [string, "null"], description: The upload that plays. Only its author and staff are told. }
              rank: { type: [integer, "null"], description: Within its seat. Equal ratings share a rank. }
              rating: { type: [number, "null"], description: "On the Elo scale, with a mean of 1,500. Null until a round is rated." }
              low: { type: [number, "null"], description: Of the 95% interval. Null until three rounds are rated. }
              high: { type: [number, "null"] }
              matches: { type: integer, description: Those of the rated rounds that count for it. }
              wins: { type: integer }
              forfeits: { type: integer }
              points: { type: integer, description: The sum over those that it did not forfeit. }
    TournamentMatch:
      type: object
      required: [id, round, watch_url, seats]
      properties:
        id: { type: string, description: "The whole class can read it as /v1/matches/{id}." }
        round: { type: integer }
        watch_url: { type: string }
        seats:
          type: object
          additionalProperties:
            type: object
            required: [entrant, points, status, counts]
            properties:
              entrant: { type: integer }
              points: { type: integer }
              status: { $ref: "#/components/schemas/RunStatus", description: All but `answered` are forfeits. }
              counts: { type: boolean, description: "True if all of this seat meet this opponent in this round, so that they can be compared." }
              detail: { type: [string, "null"], description: "Explains the status. Not in a list, and null except for the author and staff." }
              log: { type: [string, "null"], description: Its last 4 KB. As private as `detail`. }
    TournamentMatchPage:
      type: object
      required: [matches, next]
      properties:
        matches: { type: array, items: { $ref: "#/components/schemas/TournamentMatch" } }
        next: { type: [string, "null"], description: The path and query of the next page. }
    TournamentLink:
      description: Only in a match of a tournament.
      type: object
      required: [id, title, round, seats]
      properties:
        id: { type: string }
        title: { type: string }
        round: { type: integer }
        seats:
          type: object
          additionalProperties:
            type: object
            required: [name, status]
            properties:
              name: { type: [string, "null"], description: "The student's, or their alias. Null for a built-in agent." }
              status: { $ref: "#/components/schemas/RunStatus" }
    RunSummary:
      description: A program's run on one problem. It also has the members with which an Attempt explains its score.
      type: object
      required: [name, graded, status, score, hidden]
      properties:
        name: { $ref: "#/components/schemas/ProblemName" }
        graded: { type: boolean }
        status: { $ref: "#/components/schemas/RunStatus" }
        score: { $ref: "#/components/schemas/Score" }
        hidden: { type: boolean, description: "True for a student's graded problem until they can no longer hand in. All below is then left out." }
        rating: { type: number }
        matches_our_path: { type: boolean, description: Only staff are told. }
        has_output: { type: boolean, description: "False once its log, picture and answer have been deleted to save room." }
        detail: { type: [string, "null"], description: A sentence that explains the status. }
        cpu_ms: { type: number }
        memory_mb: { type: number }
    Run:
      $ref: "#/components/schemas/RunSummary"
      properties:
        log: { type: string }
        verdict: { $ref: "#/components/schemas/Verdict" }
        check: { $ref: "#/components/schemas/CheckRequest", description: "The problem and the answer, with its `search` or `tree`." }
        match: { type: object, description: "How a match ended, in the members of a Match." }
        replay: { $ref: "#/components/schemas/Replay", description: "Of a match. POST it to /v1/replays to watch it." }
    Grader:
      type: object
      required: [trouble, at_once, queued, running]
      properties:
        trouble: { type: [string, "null"], description: "Why programs cannot be run now, such as that isolation is not available." }
        at_once: { type: integer, description: The most uploads that are graded at the same time. }
        queued: { type: integer }
        running: { type: integer }
    ReportMarks:
      type: object
      required: [score]
      properties:
        score: { type: number, minimum: 0, maximum: 100 }
        comment: { type: string, maxLength: 4000 }
    Report:
      type: object
      required: [score, comment, marked_at]
      properties:
        score: { $ref: "#/components/schemas/Score", description: Null until staff have marked it. }
        comment: { type: string }
        marked_at: { type: [string, "null"] }
    Leaderboard:
      type: object
      required: [problems, aliases, entries]
      properties:
        problems: { type: integer }
        aliases: { type: boolean }
        entries:
          type: array
          items:
            type: object
            required: [rank, name, student, you, mean, low, high, attempted]
            properties:
              rank: { type: integer }
              name: { type: string }
              student: { type: [string, "null"], description: Null under an alias. }
              you: { type: boolean }
              mean: { type: number, description: "Of the best rating on each problem, with 0 where there is none." }
              low: { type: [number, "null"], description: Of Student's 95% interval. Null with one problem. }
              high: { type: [number, "null"] }
              attempted: { type: integer }
    Grades:
      type: object
      required: [columns, students]
      properties:
        columns:
          type: array
          items: { type: object, required: [id, title], additionalProperties: { type: string } }
        students:
          type: array
          items:
            type: object
            required: [id, name, columns, grades, flagged]
            properties:
              id: { type: string }
              name: { type: string }
              columns: { $ref: "#/components/schemas/RosterColumns" }
              grades: { type: array, items: { $ref: "#/components/schemas/Score" } }
              total: { $ref: "#/components/schemas/Score", description: The mean of the grades by the assignments' weights. Null if these are all 0. }
              overridden: { type: array, items: { type: boolean }, description: For each of `grades`. }
              flagged: { type: integer, description: Graded problems on which a path matched ours. }
