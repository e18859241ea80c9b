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
servers:
  - url: http://localhost:8080

paths:
  /v1/matches:
    post:
      operationId: createMatch
      summary: Start a match
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MatchRequest" }
            example: { game: wildfire, seed: 3235666703 }
      responses:
        "201":
          description: The new match.
          headers:
            Location: { $ref: "#/components/headers/Location" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Match" }
        "400": { $ref: "#/components/responses/BadJson" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
        "503": { $ref: "#/components/responses/Busy" }
    get:
      operationId: listMatches
      summary: List matches, newest first
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MatchPage" }
        "422": { $ref: "#/components/responses/BadField" }

  /v1/matches/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getMatch
      summary: Read a match, or wait for its end
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200": { $ref: "#/components/responses/Match" }
        "404": { $ref: "#/components/responses/NotFound" }
        "422": { $ref: "#/components/responses/BadField" }
        "503": { $ref: "#/components/responses/Busy" }
    patch:
      operationId: updateMatch
      summary: Pause, resume or change speed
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
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/BadField" }
    delete:
      operationId: deleteMatch
      summary: Stop and forget a match
      description: Its streams end. A round of a series can only go with its series.
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }

  /v1/matches/{id}/events:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: streamMatch
      summary: Follow a match as server-sent events
      description: |
        The first event is a `snapshot`. Each event's data is one line of JSON; `x-events` gives its schema.
        `snapshot` and `tick` carry their tick as the event's id. A `plan` made at tick T comes after tick T and
        before tick T + 1. The stream closes after `end`, after tick `to`, or when the match is deleted.

        With neither `Last-Event-ID` nor `from` the stream is live: a reader who falls behind gets a fresh
        `snapshot` and goes on from there. With either, no tick is skipped and the reader sets the pace.
      parameters:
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
        "503": { $ref: "#/components/responses/Busy" }

  /v1/matches/{id}/roadmap:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getRoadmap
      summary: The roadmap that the truck plans on
      description: The same at every tick. What a single query adds to it is left out.
      responses:
        "200":
          description: Nodes, and edges ready to draw.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Roadmap" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }

  /v1/series:
    post:
      operationId: createSeries
      summary: Start a series of matches on consecutive seeds
      description: The rounds are played one after the other, and each is a match of its own.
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
        "503": { $ref: "#/components/responses/Busy" }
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
        "503": { $ref: "#/components/responses/Busy" }
    delete:
      operationId: deleteSeries
      summary: Stop and forget a series and its rounds
      responses:
        "204": { description: Gone. }
        "404": { $ref: "#/components/responses/NotFound" }

  /v1/series/{id}/rounds.csv:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      operationId: getSeriesRounds
      summary: The rounds so far, for a spreadsheet
      responses:
        "200":
          description: A header, then a row for each round.
          content:
            text/csv:
              schema: { type: string }
        "404": { $ref: "#/components/responses/NotFound" }

  /healthz:
    get:
      operationId: getHealth
      summary: Whether the daemon answers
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

  /openapi.yaml:
    get:
      operationId: getContract
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: { type: string }

components:
  parameters:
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
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 100, default: 20 }
    cursor:
      name: cursor
      in: query
      description: Follow a page's `next` instead of setting this yourself.
      schema: { type: integer, minimum: 0 }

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
    BadJson:
      description: The body is not JSON. `detail` gives the line and column.
      content: &problem
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotFound:
      description: Nothing has this id.
      content: *problem
    Conflict:
      description: The match belongs to a series.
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

    Game: { type: string, enum: [wildfire] }
    Seed: { type: integer, minimum: 0, maximum: 9007199254740991 }
    Tick: { type: integer, minimum: 0 }
    Seat: { type: string, enum: [wumpus, truck] }
    Status: { type: string, enum: [running, paused, finished, failed] }
    Winner:
      description: Null until the end.
      enum: [wumpus, truck, draw, null]
    Speed:
      description: Simulated seconds per second, or as fast as the machine can.
      oneOf:
        - { type: number, minimum: 0.01, maximum: 10000 }
        - { const: max }
    Pose:
      description: "[x, y, heading]. The truck's is the middle of its rear axle. A point leaves the heading out."
      type: array
      items: { type: number }
      minItems: 2
      maxItems: 3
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
    Segment:
      description: An arc. A negative length reverses, and the heading changes by length times curvature.
      type: object
      required: [length, curvature]
      properties:
        length: { type: number }
        curvature: { type: number }
    World:
      type: object
      required: [cell_size, rows, origin]
      properties:
        cell_size: { type: number }
        rows:
          description: Top row first. `.` is free and `#` blocked.
          type: array
          items: { type: string }
        origin: { $ref: "#/components/schemas/Pose", description: The lower-left corner. }

    Rules:
      description: >-
        Wildfire's rules. A request gives those that it wants changed, and an answer has them all. Each time
        must be a whole number of ticks.
      type: object
      properties:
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
          type: object
          properties:
            agent: { type: string, enum: [classic], default: classic }
        truck:
          type: object
          properties:
            agent: { type: string, enum: [classic], default: classic }

    MatchRequest:
      type: object
      required: [game]
      additionalProperties: false
      properties:
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed", description: Drawn at random when left out. }
        speed: { $ref: "#/components/schemas/Speed", default: 10 }
        paused: { type: boolean, default: false, description: Wait at tick 0 until resumed. }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
    MatchUpdate:
      type: object
      additionalProperties: false
      properties:
        paused: { type: boolean }
        speed: { $ref: "#/components/schemas/Speed" }
    SeriesRequest:
      type: object
      required: [game]
      additionalProperties: false
      properties:
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed", description: The first round's. Drawn at random when left out. }
        rounds: { type: integer, minimum: 1, maximum: 200, default: 5 }
        speed: { $ref: "#/components/schemas/Speed", default: max }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }

    SeatCounts:
      type: object
      required: [wumpus, truck]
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
    Planning:
      type: object
      required: [wumpus, truck]
      additionalProperties: { $ref: "#/components/schemas/Effort" }

    Match:
      type: object
      required:
        [id, game, seed, status, speed, tick, created_at, series, watch_url, scores, winner, digest, cells,
         planning, rules, agents]
      properties:
        id: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed" }
        status: { $ref: "#/components/schemas/Status" }
        reason: { type: string, description: Why it failed. }
        speed: { $ref: "#/components/schemas/Speed" }
        tick: { $ref: "#/components/schemas/Tick", description: The latest tick played. }
        created_at: { type: string, description: "RFC 3339, in UTC." }
        series: { type: [string, "null"], description: The id of the series that it is a round of. }
        watch_url: { type: string, examples: ["http://localhost:8080/match?id=5f2c9a0e71b3d846"] }
        scores: { $ref: "#/components/schemas/SeatCounts" }
        winner: { $ref: "#/components/schemas/Winner" }
        digest: { type: string, description: A hash of the course of play up to `tick`. }
        cells: { $ref: "#/components/schemas/CellCounts" }
        planning: { $ref: "#/components/schemas/Planning" }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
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
        round_count: { type: integer, description: How many rounds were asked for. }
        rounds_finished: { type: integer }
        wins: { $ref: "#/components/schemas/SeatCounts" }
        draws: { type: integer }
        champion: { $ref: "#/components/schemas/Winner" }
        totals:
          description: For each seat, over the finished rounds.
          type: object
          required: [wumpus, truck]
          additionalProperties:
            type: object
            required: [points, cpu_ms, queries, points_per_cpu_second]
            properties:
              points: { type: integer }
              cpu_ms: { type: number }
              queries: { type: integer }
              points_per_cpu_second: { type: [number, "null"], description: Null while `cpu_ms` is 0. }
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

    Roadmap:
      type: object
      required: [nodes, edges, edge_count]
      properties:
        edge_count: { type: integer, description: "Of the whole roadmap. `edges` stops at 30,000." }
        nodes:
          type: array
          items: { $ref: "#/components/schemas/Pose" }
        edges:
          description: Each can be driven both ways and is listed once.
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
    Wumpus:
      type: object
      required: [cell]
      properties:
        cell: { $ref: "#/components/schemas/Cell" }

    SnapshotEvent:
      description: All that it takes to draw one tick. `status`, `speed` and `latest_tick` tell of the present.
      type: object
      required:
        [id, game, seed, status, speed, latest_tick, tick, rules, agents, world, truck, cell_states, cells,
         scores, planning, plans]
      properties:
        id: { type: string }
        game: { $ref: "#/components/schemas/Game" }
        seed: { $ref: "#/components/schemas/Seed" }
        series: { type: [string, "null"] }
        status: { $ref: "#/components/schemas/Status" }
        speed: { $ref: "#/components/schemas/Speed" }
        latest_tick: { $ref: "#/components/schemas/Tick" }
        tick: { $ref: "#/components/schemas/Tick" }
        rules: { $ref: "#/components/schemas/Rules" }
        agents: { $ref: "#/components/schemas/Agents" }
        world: { $ref: "#/components/schemas/World" }
        truck: { $ref: "#/components/schemas/Truck" }
        wumpus: { $ref: "#/components/schemas/Wumpus" }
        cell_states:
          description: The blocked cells that are not intact.
          type: array
          items: { $ref: "#/components/schemas/CellState" }
        cells: { $ref: "#/components/schemas/CellCounts" }
        scores: { $ref: "#/components/schemas/SeatCounts" }
        planning: { $ref: "#/components/schemas/Planning" }
        plans:
          description: By seat, the latest plan made before `tick`, whole. A seat that has made none is left out.
          type: object
          additionalProperties: { $ref: "#/components/schemas/PlanEvent" }
    TickEvent:
      type: object
      required: [tick, truck, changes, scores]
      properties:
        tick: { $ref: "#/components/schemas/Tick" }
        truck: { $ref: "#/components/schemas/Truck" }
        wumpus: { $ref: "#/components/schemas/Wumpus" }
        changes:
          type: array
          items: { $ref: "#/components/schemas/CellState" }
        scores: { $ref: "#/components/schemas/SeatCounts" }
    PlanEvent:
      description: An agent's new order, which replaces its last.
      type: object
      required: [seat, tick, path, target, planning]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        tick: { $ref: "#/components/schemas/Tick" }
        path:
          description: >-
            For drawing, from where the agent stands: the truck's poses, or the centres of the Wumpus's cells.
            Empty when it stays put.
          type: array
          items: { $ref: "#/components/schemas/Pose" }
        segments:
          description: The truck's path at full precision.
          type: array
          items: { $ref: "#/components/schemas/Segment" }
        target: { $ref: "#/components/schemas/OptionalCell", description: The cell to light or to douse. }
        planning: { $ref: "#/components/schemas/Effort" }
    StatusEvent:
      description: The match was paused or resumed, or its speed changed.
      type: object
      required: [status, speed, latest_tick]
      properties:
        status: { $ref: "#/components/schemas/Status" }
        speed: { $ref: "#/components/schemas/Speed" }
        latest_tick: { $ref: "#/components/schemas/Tick" }
