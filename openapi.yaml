info:
  description: 'Turn-based games with hidden information, whose outcomes anyone can verify.


    Sign up with `POST /v1/players`, and send the token as `Authorization: Bearer TOKEN`. Open a table, read its view, and

    post any item of `decision.legal` as a move. A body is read as JSON whatever its `Content-Type`. Names of games, cards

    and the like are accepted in any letter case.'
  title: Kifu
  version: '1'
paths:
  /v1/players:
    post:
      operationId: sign_up
      tags:
      - Players
      summary: Sign up, and get the account's first token.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'A secret of your own: 22 or more random ASCII characters. For a day, a retry with the same one gives
          the same account and token.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedUp'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me:
    get:
      operationId: get_me
      tags:
      - Players
      summary: The caller's account.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: change_me
      tags:
      - Players
      summary: Change name or password, or mark the account as a program's.
      description: 'Replacing a password revokes every token but the caller''s. Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChange'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: delete_me
      tags:
      - Players
      summary: Delete the account.
      description: 'Its games are resigned, and its name and all that it wrote are erased. Every record still verifies. Scope:
        `account`.'
      security:
      - token:
        - account
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/records:
    get:
      operationId: export_records
      tags:
      - Players
      summary: Export the record of each of the caller's tables that is over, oldest first.
      description: 'A table that cannot be loaded comes as `{"table", "code"}`, with the code that its own `/record` answers
        with. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: false
      - in: query
        name: since
        description: Only tables that ended at this time or later.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: until
        description: Only tables that ended before this time.
        schema:
          type: string
          format: date-time
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Record'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tokens:
    post:
      operationId: sign_in
      tags:
      - Players
      summary: Sign in with a password, on another device.
      security:
      - token:
        - play
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Credentials'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/tokens:
    post:
      operationId: add_token
      tags:
      - Players
      summary: Make another token, which can only play unless you ask for more.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_tokens
      tags:
      - Players
      summary: The caller's tokens, oldest first.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/tokens/{token_id}:
    delete:
      operationId: revoke_token
      tags:
      - Players
      summary: Revoke a token.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: path
        name: token_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables:
    post:
      operationId: open_table
      tags:
      - Tables
      summary: Open a table.
      description: 'The game starts by itself when every seat is taken. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: header
        name: Idempotency-Key
        description: ASCII text of your own. A retry with the same one gives the same table.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTable'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_lobby
      tags:
      - Tables
      summary: 'The lobby: public tables, newest first.'
      security:
      - token:
        - play
      - {}
      parameters:
      - in: query
        name: status
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - cancelled
        required: false
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/seats:
    post:
      operationId: take_seat
      tags:
      - Tables
      summary: Take a seat.
      description: 'Repeating it changes nothing, so the first seed is the one that counts. `joined` is the receipt for that
        join. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeat'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JoinedView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/seats/me:
    delete:
      operationId: leave_seat
      tags:
      - Tables
      summary: Leave a waiting table, or decline its invitation.
      description: 'A seat that was kept for you stays closed until the table''s creator assigns it. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/seats/{seat}:
    put:
      operationId: assign_seat
      tags:
      - Tables
      summary: Change whom a seat is for, at a waiting table that you opened.
      description: 'Whoever else had the seat is removed. The game starts if every seat is then taken. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: path
        name: seat
        required: true
        schema:
          type: integer
          minimum: 0
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Assignment'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}:
    delete:
      operationId: cancel_table
      tags:
      - Tables
      summary: Cancel a waiting table that you opened.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_view
      tags:
      - Play
      summary: The caller's view of a table, or a spectator's.
      description: 'With `Accept: text/event-stream`, the current view at once and then each newer one, until the table is
        over.'
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: after
        description: Respond as soon as the table's `n` is above this.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: wait
        description: Seconds to wait for an entry after `after`.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 120.0
        required: false
      - in: query
        name: at
        description: The view as it was after this entry.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: seat
        description: 'A seat''s number, or `all` for every secret. Any but your own: only once the table is over.'
        schema:
          type: string
          pattern: ^([0-9]|all)$
        required: false
      - in: header
        name: If-None-Match
        description: The `ETag` of a view that you hold. If it is still the same, the response is 304.
        schema:
          type: string
      - in: header
        name: Last-Event-ID
        description: 'For a stream: the `n` of the last event that you got.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
            text/event-stream:
              schema:
                type: string
        '204':
          description: A stream was resumed at the end of a table that is over.
        '304':
          description: The same as the one that you hold.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/rematch:
    post:
      operationId: open_rematch
      tags:
      - Tables
      summary: Open a rematch of a finished game.
      description: 'Everyone who asks gets the same new table, on the same terms, with a seat kept for each player. Take yours
        as usual. Once that table is declined, cancelled or finished, the next request opens another. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_rematch
      tags:
      - Tables
      summary: The rematch of a finished game that is on offer or being played, if there is one.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/entries:
    get:
      operationId: get_feed
      tags:
      - Play
      summary: 'The caller''s feed: every entry, with the facts that are addressed to them.'
      description: 'With `Accept: text/event-stream`, an event for each entry, until the table is over.'
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: after
        description: Give the entries after this one.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: wait
        description: Seconds to wait for an entry, if there is none yet.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 120.0
        required: false
      - in: query
        name: seat
        description: 'A seat''s number, or `all` for every secret. Any but your own: only once the table is over.'
        schema:
          type: string
          pattern: ^([0-9]|all)$
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      - in: header
        name: Last-Event-ID
        description: 'For a stream: the `n` of the last event that you got.'
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FeedPage'
            text/event-stream:
              schema:
                type: string
        '204':
          description: A stream was resumed at the end of a table that is over.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/record:
    get:
      operationId: get_record
      tags:
      - Play
      summary: The record of a table that is over, with every secret. `kifu verify` checks it.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/moves:
    post:
      operationId: make_move
      tags:
      - Play
      summary: Make a move.
      description: 'The response comes once the move is on disk. Sending the same move again, however much later, stores nothing
        and gives the first receipt. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMove'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveMade'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/resign:
    post:
      operationId: resign
      tags:
      - Play
      summary: Resign.
      description: 'You rank below all who stay. If the game can go on without you, a bot plays your seat. Scope: `play` or
        `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Resignation'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/plan:
    put:
      operationId: set_plan
      tags:
      - Slow play
      summary: Plan your next moves, in place of any earlier plan.
      description: 'At each of your next decisions, the first legal action of the next step is played at once. If none is
        legal, the steps are dropped and you are asked as usual. Nobody else is shown the plan until the table is over. Scope:
        `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlan'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_plan
      tags:
      - Slow play
      summary: What is left of your plan.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: withdraw_plan
      tags:
      - Slow play
      summary: Withdraw your plan.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/vacation:
    put:
      operationId: start_vacation
      tags:
      - Slow play
      summary: Take time off.
      description: 'Your clock stops at every table where you have days left, and in games that start meanwhile. You can still
        move. Scope: `play` or `account`.'
      security:
      - token:
        - play
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewVacation'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VacationView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_vacation
      tags:
      - Slow play
      summary: Until when you are away, and where your clock is stopped.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VacationView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: end_vacation
      tags:
      - Slow play
      summary: Come back. Your clocks start again, and you keep the days that you did not use.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VacationView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/tables:
    get:
      operationId: list_my_tables
      tags:
      - Tables
      summary: The caller's tables and invitations, newest first; or with `turn=mine`, the inbox.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: query
        name: turn
        description: Only the tables that wait for you, nearest deadline first.
        schema:
          type: string
          enum:
          - mine
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - cancelled
        required: false
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: false
      - in: query
        name: order
        description: '`changed` goes by each table''s last entry.'
        schema:
          type: string
          default: opened
          enum:
          - opened
          - changed
        required: false
      - in: query
        name: wait
        description: Seconds to wait for a table, if there is none.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 120.0
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/changes:
    get:
      operationId: list_my_changes
      tags:
      - Tables
      summary: Each of the caller's tables that changed since the cursor, once.
      description: 'With no cursor, all of them. `next` is never null, so one connection can follow any number of tables.
        Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: query
        name: wait
        description: Seconds to wait for a change, if there is none.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 120.0
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments:
    post:
      operationId: open_tournament
      tags:
      - Tournaments
      summary: Open a tournament, as its organiser.
      description: 'To play in it, enter it as anyone else does. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: header
        name: Idempotency-Key
        description: ASCII text of your own. A retry with the same one gives the same tournament.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_tournaments
      tags:
      - Tournaments
      summary: The public tournaments, newest first.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: query
        name: status
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - cancelled
        required: false
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentSummaryPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/tournaments:
    get:
      operationId: list_my_tournaments
      tags:
      - Tournaments
      summary: The tournaments that the caller organises or has entered, newest first.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: query
        name: status
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - cancelled
        required: false
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentSummaryPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}:
    get:
      operationId: get_tournament
      tags:
      - Tournaments
      summary: A tournament, with its tables, byes and standings.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: cancel_tournament
      tags:
      - Tournaments
      summary: Cancel a tournament that you organise, before its start.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/players:
    post:
      operationId: enter_tournament
      tags:
      - Tournaments
      summary: Enter a tournament, before its start.
      description: 'Repeating it changes nothing. Whoever has the id of a private tournament may enter it, and can then see
        it. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/players/me:
    delete:
      operationId: withdraw_from_tournament
      tags:
      - Tournaments
      summary: Withdraw from a tournament.
      description: 'After the start this is final. Your seats at waiting tables become walkovers, and you are paired no more.
        Your running games go on, and your points stay. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/players/{player_id}:
    delete:
      operationId: remove_from_tournament
      tags:
      - Tournaments
      summary: Remove a player from a tournament that you organise, before its start. They cannot enter it again.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/start:
    post:
      operationId: start_tournament
      tags:
      - Tournaments
      summary: Start a tournament that you organise, which opens its first tables.
      description: 'Repeating it changes nothing. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tournaments/{tournament_id}/record:
    get:
      operationId: get_tournament_record
      tags:
      - Tournaments
      summary: The record of every table of a finished tournament, with its signed byes, walkovers, rulings and standings.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: tournament_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentRecord'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/notices:
    get:
      operationId: get_notices_offered
      tags:
      - Notices
      summary: This server's key for Web Push, and whether it sends mail.
      security:
      - token:
        - play
      - {}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticesOffered'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/shown:
    put:
      operationId: mark_shown
      tags:
      - Notices
      summary: Say that the caller, in person, has seen a view of this table.
      description: 'No push, mail or chat line then tells them of a turn, start or ending that the view showed. It counts
        as a visit. Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShownView'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/push:
    put:
      operationId: subscribe_to_push
      tags:
      - Notices
      summary: Have notices pushed to this device, for as long as the token that this request is sent with lasts.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPushSubscription'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushSubscription'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_push_subscription
      tags:
      - Notices
      summary: This device's push subscription.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PushSubscription'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: unsubscribe_from_push
      tags:
      - Notices
      summary: Stop pushes to this device.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/push/test:
    post:
      operationId: send_test_push
      tags:
      - Notices
      summary: Push a test to this device.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/email:
    put:
      operationId: set_email
      tags:
      - Mail
      summary: Mail a code to an address.
      description: 'Nothing else is sent there until the code is confirmed. Until then, an earlier address stays in use. Scope:
        `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAddress'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Email'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_email
      tags:
      - Mail
      summary: The caller's address, and any that waits for its code.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Email'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    patch:
      operationId: switch_email
      tags:
      - Mail
      summary: Switch notices by mail off, or back on. The address resets the password either way.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MailSwitch'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Email'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: delete_email
      tags:
      - Mail
      summary: Erase the caller's address, and any that waits for its code.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/email/confirm:
    post:
      operationId: confirm_email
      tags:
      - Mail
      summary: Prove an address with the code that was mailed to it.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MailedCode'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Email'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/email/test:
    post:
      operationId: send_test_mail
      tags:
      - Mail
      summary: Mail a test to the caller's address.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/email/unsubscribe:
    post:
      operationId: unsubscribe_from_mail
      tags:
      - Mail
      summary: Switch notices by mail off, with the token from one of them.
      security:
      - token:
        - play
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Unsubscription'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/password-resets:
    post:
      operationId: ask_for_password_reset
      tags:
      - Mail
      summary: Mail a link that resets the password, if an account has proved this address.
      description: The answer is the same if none has.
      security:
      - token:
        - play
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAddress'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/password-resets/confirm:
    post:
      operationId: reset_password
      tags:
      - Mail
      summary: Set a new password with the code from a mailed link, and sign in. Every other token is revoked.
      security:
      - token:
        - play
      - {}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordReset'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedIn'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/webhooks:
    post:
      operationId: add_webhook
      tags:
      - Webhooks
      summary: Register a URL, to be told of invitations, turns, deadlines drawing near and games that end.
      description: 'Each message comes at least once. A `signed` one is signed with the secret, as Standard Webhooks specifies.
        Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_webhooks
      tags:
      - Webhooks
      summary: The caller's webhooks, oldest first.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/webhooks/{webhook_id}:
    patch:
      operationId: switch_webhook
      tags:
      - Webhooks
      summary: Switch a webhook off, or back on.
      description: 'It keeps its secret. What happened while it was off is not sent. Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: path
        name: webhook_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookSwitch'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: delete_webhook
      tags:
      - Webhooks
      summary: Delete a webhook, and all that was still to be sent to it.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: path
        name: webhook_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/webhooks/{webhook_id}/test:
    post:
      operationId: send_test_to_webhook
      tags:
      - Webhooks
      summary: Send a webhook a message of type `test`.
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: path
        name: webhook_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/chat:
    post:
      operationId: say
      tags:
      - Chat
      summary: Post a chat line to the table's players.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: header
        name: Idempotency-Key
        description: ASCII text of your own. A retry with the same one gives the same line.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewChatLine'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatLine'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: get_chat
      tags:
      - Chat
      summary: What the table's players have said, oldest first.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: after
        description: Give the lines after this one.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: wait
        description: Seconds to wait for a line, if there is none yet.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 120.0
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatLinePage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/audit:
    get:
      operationId: get_audit
      tags:
      - Disputes
      summary: The checks of `kifu verify`, run on the rows that are stored for a table that is over.
      description: A check that fails still gives status 200, with `ok` false. Strong bots are not run again, so their moves
        count as unchecked.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/entries/{n}/explanation:
    get:
      operationId: get_explanation
      tags:
      - Disputes
      summary: Who or what made an entry, when it was due, what the seat could see, and what else it could have played.
      description: Only once the table is over. It says who signed the entry, and runs a bot's move again, even a strong bot's.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: path
        name: n
        required: true
        schema:
          type: integer
          minimum: 0
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explanation'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/tables/{table_id}/disputes:
    post:
      operationId: file_dispute
      tags:
      - Disputes
      summary: Dispute a table at which you have a seat, or one of its entries.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: header
        name: Idempotency-Key
        description: ASCII text of your own. A retry with the same one gives the same dispute.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDispute'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_table_disputes
      tags:
      - Disputes
      summary: A table's disputes with their rulings, oldest first, for its players and for operators.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: table_id
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeViewPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/disputes:
    get:
      operationId: list_disputes
      tags:
      - Disputes
      summary: 'For operators: the disputes at every table, oldest first, without their audits.'
      description: 'A private table''s are listed once it is over. Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: query
        name: status
        schema:
          type: string
          enum:
          - open
          - ruled
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeSummaryPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/disputes/{dispute_id}:
    get:
      operationId: get_dispute
      tags:
      - Disputes
      summary: One dispute, for its table's players and for operators.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: dispute_id
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/disputes/{dispute_id}/ruling:
    post:
      operationId: rule_on_dispute
      tags:
      - Disputes
      summary: 'For operators: dismiss a dispute, or rule that the result stands, is void, or is replaced.'
      description: 'The table must be over, and not one that you played at. The ruling in force is the latest on any of its
        disputes that is not `dismissed`. Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: path
        name: dispute_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRuling'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DisputeView'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/blocks:
    get:
      operationId: list_blocks
      tags:
      - Moderation
      summary: The players whom the caller has blocked, oldest first.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BlockPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/blocks/{player}:
    put:
      operationId: block_player
      tags:
      - Moderation
      summary: Block a player, by id or name.
      description: 'They cannot invite you or sit at a waiting table with you, and you do not see their chat. Scope: `play`
        or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: player
        required: true
        schema:
          type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Block'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: unblock_player
      tags:
      - Moderation
      summary: Unblock a player, by id or name.
      description: 'Scope: `play` or `account`.'
      security:
      - token:
        - play
      parameters:
      - in: path
        name: player
        required: true
        schema:
          type: string
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/reports:
    post:
      operationId: file_report
      tags:
      - Moderation
      summary: Report a player's or a tournament's name, or a chat line at a table where you have a seat.
      description: 'The player is not told who reported them. Reporting the same thing again gives the first report. Scope:
        `play` or `account`.'
      security:
      - token:
        - play
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReport'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FiledReport'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_reports
      tags:
      - Moderation
      summary: 'For operators: the reports, oldest first.'
      description: 'Those about you are left out, and so are those from an unfinished table at which you have a seat. Scope:
        `account`.'
      security:
      - token:
        - account
      parameters:
      - in: query
        name: status
        schema:
          type: string
          enum:
          - open
          - closed
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerReportPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/reports/{report_id}/close:
    post:
      operationId: close_report
      tags:
      - Moderation
      summary: 'For operators: mark a report as dealt with.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: path
        name: report_id
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reasoned'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/remove-line:
    post:
      operationId: remove_line
      tags:
      - Moderation
      summary: 'For operators: hide a chat line from the table''s players.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LineAct'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/mute:
    post:
      operationId: mute_player
      tags:
      - Moderation
      summary: 'For operators: stop a player from chatting, changing their name and opening tournaments.'
      description: 'They are shown the reason. Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRestriction'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/unmute:
    post:
      operationId: unmute_player
      tags:
      - Moderation
      summary: 'For operators: lift a mute.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerAct'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/suspend:
    post:
      operationId: suspend_player
      tags:
      - Moderation
      summary: 'For operators: refuse all of a player''s requests, and resign their games. They are shown the reason.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRestriction'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/unsuspend:
    post:
      operationId: unsuspend_player
      tags:
      - Moderation
      summary: 'For operators: lift a suspension. The player''s tokens work again.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerAct'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/rename:
    post:
      operationId: rename_player
      tags:
      - Moderation
      summary: 'For operators: give a player another name. They cannot take the old one back while it is held.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/rename-tournament:
    post:
      operationId: rename_tournament
      tags:
      - Moderation
      summary: 'For operators: give a tournament another name. Its organiser cannot change it.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentRenaming'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/void:
    post:
      operationId: void_table
      tags:
      - Moderation
      summary: 'For operators: rule that a finished game has no result. It needs no dispute, and its players see the reason.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TableAct'
      responses:
        '204':
          description: Done.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/restrictions:
    get:
      operationId: list_restrictions
      tags:
      - Moderation
      summary: 'For operators: the mutes and suspensions in force, oldest first.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RestrictedPlayerPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/moderation/log:
    get:
      operationId: get_moderation_log
      tags:
      - Moderation
      summary: 'For operators: who did what and why, newest first.'
      description: 'Scope: `account`.'
      security:
      - token:
        - account
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      - in: query
        name: player
        description: A player's id or name.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LoggedActPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{game}/leaderboard:
    get:
      operationId: get_leaderboard
      tags:
      - Ratings
      summary: A game's rated players, best first, with the provisional ones last.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: game
        required: true
        schema:
          type: string
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LeaderPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}/ratings:
    get:
      operationId: get_rating_history
      tags:
      - Ratings
      summary: A player's rated games, newest first, each with the rating that it left.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
          format: uuid
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: false
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatedGamePage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games:
    get:
      operationId: list_games
      tags:
      - Service
      summary: The games, each with its seat counts and options.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameOfferedPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/length:
    get:
      operationId: get_game_length
      tags:
      - Service
      summary: How long a game would take, live and over days.
      description: It is estimated from seeded games between the game's basic bots, or random ones if it has none.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: query
        name: game
        schema:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        required: true
      - in: query
        name: seats
        description: The number of seats. The default is the fewest that the game takes.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: people
        description: How many of the seats have people, as against bots. The default is all.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: options
        description: The `options` of a new table, as JSON. The default is the game's own.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Length'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/keys:
    get:
      operationId: list_keys
      tags:
      - Service
      summary: Every public key that this server has signed with, oldest first.
      security:
      - token:
        - play
      - {}
      parameters:
      - in: query
        name: limit
        description: The most items to give.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next` of an earlier response.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublicKeyPage'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
  /openapi.yaml:
    get:
      operationId: get_description
      tags:
      - Service
      summary: This description.
      security:
      - token:
        - play
      - {}
      responses:
        '200':
          description: Done.
          content:
            application/yaml:
              schema:
                type: object
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '503':
          $ref: '#/components/responses/Problem503'
  /healthz:
    get:
      operationId: get_health
      tags:
      - Service
      summary: Whether this process is alive.
      security:
      - token:
        - play
      - {}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '503':
          $ref: '#/components/responses/Problem503'
  /readyz:
    get:
      operationId: get_readiness
      tags:
      - Service
      summary: Whether this process can take a move.
      description: 503 while it is shutting down, or cannot read or write its database. It does not need the broker.
      security:
      - token:
        - play
      - {}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '503':
          $ref: '#/components/responses/Problem503'
  /metrics:
    get:
      operationId: get_metrics
      tags:
      - Service
      summary: Metrics, for Prometheus.
      security:
      - token:
        - play
      - {}
      responses:
        '200':
          description: Done.
          content:
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '503':
          $ref: '#/components/responses/Problem503'
openapi: 3.1.0
components:
  schemas:
    HeartsOptions:
      type: object
      properties:
        start_score:
          type: integer
          default: 100
          minimum: 1
          maximum: 500
          description: 'Every seat''s score at the start: 100 is the normal game, 75 the fast one.'
      additionalProperties: false
    HeartsPassAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - pass
        cards:
          type: array
          minItems: 3
          maxItems: 3
          items:
            type: string
            enum:
            - 2C
            - 3C
            - 4C
            - 5C
            - 6C
            - 7C
            - 8C
            - 9C
            - TC
            - JC
            - QC
            - KC
            - AC
            - 2D
            - 3D
            - 4D
            - 5D
            - 6D
            - 7D
            - 8D
            - 9D
            - TD
            - JD
            - QD
            - KD
            - AD
            - 2H
            - 3H
            - 4H
            - 5H
            - 6H
            - 7H
            - 8H
            - 9H
            - TH
            - JH
            - QH
            - KH
            - AH
            - 2S
            - 3S
            - 4S
            - 5S
            - 6S
            - 7S
            - 8S
            - 9S
            - TS
            - JS
            - QS
            - KS
            - AS
      required:
      - cards
      - type
      additionalProperties: false
    HeartsPlayAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - play
        card:
          type: string
          enum:
          - 2C
          - 3C
          - 4C
          - 5C
          - 6C
          - 7C
          - 8C
          - 9C
          - TC
          - JC
          - QC
          - KC
          - AC
          - 2D
          - 3D
          - 4D
          - 5D
          - 6D
          - 7D
          - 8D
          - 9D
          - TD
          - JD
          - QD
          - KD
          - AD
          - 2H
          - 3H
          - 4H
          - 5H
          - 6H
          - 7H
          - 8H
          - 9H
          - TH
          - JH
          - QH
          - KH
          - AH
          - 2S
          - 3S
          - 4S
          - 5S
          - 6S
          - 7S
          - 8S
          - 9S
          - TS
          - JS
          - QS
          - KS
          - AS
      required:
      - card
      - type
      additionalProperties: false
    HeartsState:
      title: HeartsState
      type: object
      properties:
        hand_number:
          type: integer
        phase:
          enum:
          - over
          - passing
          - playing
        direction:
          enum:
          - across
          - left
          - none
          - right
        hand:
          anyOf:
          - type: array
            items:
              enum:
              - 2C
              - 3C
              - 4C
              - 5C
              - 6C
              - 7C
              - 8C
              - 9C
              - TC
              - JC
              - QC
              - KC
              - AC
              - 2D
              - 3D
              - 4D
              - 5D
              - 6D
              - 7D
              - 8D
              - 9D
              - TD
              - JD
              - QD
              - KD
              - AD
              - 2H
              - 3H
              - 4H
              - 5H
              - 6H
              - 7H
              - 8H
              - 9H
              - TH
              - JH
              - QH
              - KH
              - AH
              - 2S
              - 3S
              - 4S
              - 5S
              - 6S
              - 7S
              - 8S
              - 9S
              - TS
              - JS
              - QS
              - KS
              - AS
              type: string
          - type: 'null'
        passed:
          anyOf:
          - type: array
            items:
              enum:
              - 2C
              - 3C
              - 4C
              - 5C
              - 6C
              - 7C
              - 8C
              - 9C
              - TC
              - JC
              - QC
              - KC
              - AC
              - 2D
              - 3D
              - 4D
              - 5D
              - 6D
              - 7D
              - 8D
              - 9D
              - TD
              - JD
              - QD
              - KD
              - AD
              - 2H
              - 3H
              - 4H
              - 5H
              - 6H
              - 7H
              - 8H
              - 9H
              - TH
              - JH
              - QH
              - KH
              - AH
              - 2S
              - 3S
              - 4S
              - 5S
              - 6S
              - 7S
              - 8S
              - 9S
              - TS
              - JS
              - QS
              - KS
              - AS
              type: string
          - type: 'null'
        received:
          anyOf:
          - type: array
            items:
              enum:
              - 2C
              - 3C
              - 4C
              - 5C
              - 6C
              - 7C
              - 8C
              - 9C
              - TC
              - JC
              - QC
              - KC
              - AC
              - 2D
              - 3D
              - 4D
              - 5D
              - 6D
              - 7D
              - 8D
              - 9D
              - TD
              - JD
              - QD
              - KD
              - AD
              - 2H
              - 3H
              - 4H
              - 5H
              - 6H
              - 7H
              - 8H
              - 9H
              - TH
              - JH
              - QH
              - KH
              - AH
              - 2S
              - 3S
              - 4S
              - 5S
              - 6S
              - 7S
              - 8S
              - 9S
              - TS
              - JS
              - QS
              - KS
              - AS
              type: string
          - type: 'null'
        trick:
          type: array
          items:
            $ref: '#/components/schemas/HeartsPlayed'
        tricks:
          type: array
          items:
            $ref: '#/components/schemas/HeartsTrick'
        hearts_broken:
          type: boolean
        seats:
          type: array
          items:
            $ref: '#/components/schemas/HeartsSeat'
        history:
          type: array
          items:
            type: array
            items:
              type: integer
        secrets:
          anyOf:
          - $ref: '#/components/schemas/HeartsSecrets'
          - type: 'null'
      required:
      - hand_number
      - phase
      - direction
      - hand
      - passed
      - received
      - trick
      - tricks
      - hearts_broken
      - seats
      - history
      - secrets
    HeartsPlayed:
      title: HeartsPlayed
      type: object
      properties:
        seat:
          type: integer
        card:
          enum:
          - 2C
          - 3C
          - 4C
          - 5C
          - 6C
          - 7C
          - 8C
          - 9C
          - TC
          - JC
          - QC
          - KC
          - AC
          - 2D
          - 3D
          - 4D
          - 5D
          - 6D
          - 7D
          - 8D
          - 9D
          - TD
          - JD
          - QD
          - KD
          - AD
          - 2H
          - 3H
          - 4H
          - 5H
          - 6H
          - 7H
          - 8H
          - 9H
          - TH
          - JH
          - QH
          - KH
          - AH
          - 2S
          - 3S
          - 4S
          - 5S
          - 6S
          - 7S
          - 8S
          - 9S
          - TS
          - JS
          - QS
          - KS
          - AS
          type: string
      required:
      - seat
      - card
    HeartsTrick:
      title: HeartsTrick
      type: object
      properties:
        winner:
          type: integer
        plays:
          type: array
          items:
            $ref: '#/components/schemas/HeartsPlayed'
      required:
      - winner
      - plays
    HeartsSeat:
      title: HeartsSeat
      type: object
      properties:
        hand_size:
          type: integer
        taken:
          type: integer
        score:
          type: integer
      required:
      - hand_size
      - taken
      - score
    HeartsSecrets:
      title: HeartsSecrets
      description: The hidden cards. Each list has one item for each seat.
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              enum:
              - 2C
              - 3C
              - 4C
              - 5C
              - 6C
              - 7C
              - 8C
              - 9C
              - TC
              - JC
              - QC
              - KC
              - AC
              - 2D
              - 3D
              - 4D
              - 5D
              - 6D
              - 7D
              - 8D
              - 9D
              - TD
              - JD
              - QD
              - KD
              - AD
              - 2H
              - 3H
              - 4H
              - 5H
              - 6H
              - 7H
              - 8H
              - 9H
              - TH
              - JH
              - QH
              - KH
              - AH
              - 2S
              - 3S
              - 4S
              - 5S
              - 6S
              - 7S
              - 8S
              - 9S
              - TS
              - JS
              - QS
              - KS
              - AS
              type: string
        passed:
          type: array
          items:
            type: array
            items:
              enum:
              - 2C
              - 3C
              - 4C
              - 5C
              - 6C
              - 7C
              - 8C
              - 9C
              - TC
              - JC
              - QC
              - KC
              - AC
              - 2D
              - 3D
              - 4D
              - 5D
              - 6D
              - 7D
              - 8D
              - 9D
              - TD
              - JD
              - QD
              - KD
              - AD
              - 2H
              - 3H
              - 4H
              - 5H
              - 6H
              - 7H
              - 8H
              - 9H
              - TH
              - JH
              - QH
              - KH
              - AH
              - 2S
              - 3S
              - 4S
              - 5S
              - 6S
              - 7S
              - 8S
              - 9S
              - TS
              - JS
              - QS
              - KS
              - AS
              type: string
        received:
          type: array
          items:
            type: array
            items:
              enum:
              - 2C
              - 3C
              - 4C
              - 5C
              - 6C
              - 7C
              - 8C
              - 9C
              - TC
              - JC
              - QC
              - KC
              - AC
              - 2D
              - 3D
              - 4D
              - 5D
              - 6D
              - 7D
              - 8D
              - 9D
              - TD
              - JD
              - QD
              - KD
              - AD
              - 2H
              - 3H
              - 4H
              - 5H
              - 6H
              - 7H
              - 8H
              - 9H
              - TH
              - JH
              - QH
              - KH
              - AH
              - 2S
              - 3S
              - 4S
              - 5S
              - 6S
              - 7S
              - 8S
              - 9S
              - TS
              - JS
              - QS
              - KS
              - AS
              type: string
      required:
      - hands
      - passed
      - received
    HeartsHandBegan:
      title: HeartsHandBegan
      type: object
      properties:
        type:
          enum:
          - hand_began
        hand_number:
          type: integer
        direction:
          enum:
          - across
          - left
          - none
          - right
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - hand_number
      - direction
      additionalProperties: false
    HeartsDealt:
      title: HeartsDealt
      type: object
      properties:
        type:
          enum:
          - dealt
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - 2C
            - 3C
            - 4C
            - 5C
            - 6C
            - 7C
            - 8C
            - 9C
            - TC
            - JC
            - QC
            - KC
            - AC
            - 2D
            - 3D
            - 4D
            - 5D
            - 6D
            - 7D
            - 8D
            - 9D
            - TD
            - JD
            - QD
            - KD
            - AD
            - 2H
            - 3H
            - 4H
            - 5H
            - 6H
            - 7H
            - 8H
            - 9H
            - TH
            - JH
            - QH
            - KH
            - AH
            - 2S
            - 3S
            - 4S
            - 5S
            - 6S
            - 7S
            - 8S
            - 9S
            - TS
            - JS
            - QS
            - KS
            - AS
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    HeartsPassed:
      title: HeartsPassed
      type: object
      properties:
        type:
          enum:
          - passed
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    HeartsCardsPassed:
      title: HeartsCardsPassed
      type: object
      properties:
        type:
          enum:
          - cards_passed
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - 2C
            - 3C
            - 4C
            - 5C
            - 6C
            - 7C
            - 8C
            - 9C
            - TC
            - JC
            - QC
            - KC
            - AC
            - 2D
            - 3D
            - 4D
            - 5D
            - 6D
            - 7D
            - 8D
            - 9D
            - TD
            - JD
            - QD
            - KD
            - AD
            - 2H
            - 3H
            - 4H
            - 5H
            - 6H
            - 7H
            - 8H
            - 9H
            - TH
            - JH
            - QH
            - KH
            - AH
            - 2S
            - 3S
            - 4S
            - 5S
            - 6S
            - 7S
            - 8S
            - 9S
            - TS
            - JS
            - QS
            - KS
            - AS
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    HeartsCardsReceived:
      title: HeartsCardsReceived
      type: object
      properties:
        type:
          enum:
          - cards_received
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - 2C
            - 3C
            - 4C
            - 5C
            - 6C
            - 7C
            - 8C
            - 9C
            - TC
            - JC
            - QC
            - KC
            - AC
            - 2D
            - 3D
            - 4D
            - 5D
            - 6D
            - 7D
            - 8D
            - 9D
            - TD
            - JD
            - QD
            - KD
            - AD
            - 2H
            - 3H
            - 4H
            - 5H
            - 6H
            - 7H
            - 8H
            - 9H
            - TH
            - JH
            - QH
            - KH
            - AH
            - 2S
            - 3S
            - 4S
            - 5S
            - 6S
            - 7S
            - 8S
            - 9S
            - TS
            - JS
            - QS
            - KS
            - AS
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    HeartsTricksBegan:
      title: HeartsTricksBegan
      type: object
      properties:
        type:
          enum:
          - tricks_began
        leader:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - leader
      additionalProperties: false
    HeartsCardPlayed:
      title: HeartsCardPlayed
      type: object
      properties:
        type:
          enum:
          - card_played
        seat:
          type: integer
        card:
          enum:
          - 2C
          - 3C
          - 4C
          - 5C
          - 6C
          - 7C
          - 8C
          - 9C
          - TC
          - JC
          - QC
          - KC
          - AC
          - 2D
          - 3D
          - 4D
          - 5D
          - 6D
          - 7D
          - 8D
          - 9D
          - TD
          - JD
          - QD
          - KD
          - AD
          - 2H
          - 3H
          - 4H
          - 5H
          - 6H
          - 7H
          - 8H
          - 9H
          - TH
          - JH
          - QH
          - KH
          - AH
          - 2S
          - 3S
          - 4S
          - 5S
          - 6S
          - 7S
          - 8S
          - 9S
          - TS
          - JS
          - QS
          - KS
          - AS
          type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - card
      additionalProperties: false
    HeartsTrickTaken:
      title: HeartsTrickTaken
      type: object
      properties:
        type:
          enum:
          - trick_taken
        seat:
          type: integer
        points:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - points
      additionalProperties: false
    HeartsHandScored:
      title: HeartsHandScored
      description: The points that each seat lost in a hand. `moon` is the seat that shot the moon, if one did.
      type: object
      properties:
        type:
          enum:
          - hand_scored
        lost:
          type: array
          items:
            type: integer
        moon:
          anyOf:
          - type: integer
          - type: 'null'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - lost
      - moon
      additionalProperties: false
    HeartsGameEnded:
      title: HeartsGameEnded
      type: object
      properties:
        type:
          enum:
          - game_ended
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      additionalProperties: false
    NileOptions:
      type: object
      properties:
        reshuffles:
          type:
          - integer
          - 'null'
          default: null
          minimum: 0
          maximum: 6
          description: How often the discards become a new deck. By default, the number of seats.
      additionalProperties: false
    NileMarketAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - market
        hand:
          type: array
          default: []
          items:
            type: string
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
        storage:
          type: array
          default: []
          items:
            type: string
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
      required:
      - type
      additionalProperties: false
    NileOfferingAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - offering
        hand:
          type: array
          default: []
          items:
            type: string
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
        storage:
          type: array
          default: []
          items:
            type: string
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
      required:
      - type
      additionalProperties: false
    NilePlantAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - plant
        cards:
          type: array
          minItems: 1
          items:
            type: string
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
      required:
      - cards
      - type
      additionalProperties: false
    NileSpeculateAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - speculate
        cards:
          type: array
          minItems: 1
          items:
            type: string
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
      required:
      - cards
      - type
      additionalProperties: false
    NilePassAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - pass
      required:
      - type
      additionalProperties: false
    NileState:
      title: NileState
      type: object
      properties:
        turn:
          type: integer
        crops:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            type: string
        flood:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            type: string
        deck_size:
          type: integer
        discard_size:
          type: integer
        reshuffles_left:
          type: integer
        hand:
          anyOf:
          - type: array
            items:
              enum:
              - papyrus
              - wheat
              - lettuce
              - castor
              - flax
              - grape
              - onion
              - papyrus+wheat
              - papyrus+lettuce
              - papyrus+castor
              - papyrus+flax
              - papyrus+grape
              - papyrus+onion
              - wheat+lettuce
              - wheat+castor
              - wheat+flax
              - wheat+grape
              - wheat+onion
              - lettuce+castor
              - lettuce+flax
              - lettuce+grape
              - lettuce+onion
              - castor+flax
              - castor+grape
              - castor+onion
              - flax+grape
              - flax+onion
              - grape+onion
              - locust
              type: string
          - type: 'null'
        storage:
          anyOf:
          - type: object
            propertyNames:
              enum:
              - papyrus
              - wheat
              - lettuce
              - castor
              - flax
              - grape
              - onion
            additionalProperties:
              type: integer
          - type: 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/NileSeat'
        secrets:
          anyOf:
          - $ref: '#/components/schemas/NileSecrets'
          - type: 'null'
      required:
      - turn
      - crops
      - flood
      - deck_size
      - discard_size
      - reshuffles_left
      - hand
      - storage
      - seats
      - secrets
    NileSeat:
      title: NileSeat
      type: object
      properties:
        hand_size:
          type: integer
        storage_size:
          type: integer
        fields:
          type: object
          propertyNames:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
          additionalProperties:
            type: integer
        speculation:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
      required:
      - hand_size
      - storage_size
      - fields
      - speculation
    NileSecrets:
      title: NileSecrets
      description: The hidden cards. `hands` and `storages` have one item for each seat. The deck is top card first.
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              enum:
              - papyrus
              - wheat
              - lettuce
              - castor
              - flax
              - grape
              - onion
              - papyrus+wheat
              - papyrus+lettuce
              - papyrus+castor
              - papyrus+flax
              - papyrus+grape
              - papyrus+onion
              - wheat+lettuce
              - wheat+castor
              - wheat+flax
              - wheat+grape
              - wheat+onion
              - lettuce+castor
              - lettuce+flax
              - lettuce+grape
              - lettuce+onion
              - castor+flax
              - castor+grape
              - castor+onion
              - flax+grape
              - flax+onion
              - grape+onion
              - locust
              type: string
        storages:
          type: array
          items:
            type: object
            propertyNames:
              enum:
              - papyrus
              - wheat
              - lettuce
              - castor
              - flax
              - grape
              - onion
            additionalProperties:
              type: integer
        deck:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        discards:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
      required:
      - hands
      - storages
      - deck
      - discards
    NileDealt:
      title: NileDealt
      type: object
      properties:
        type:
          enum:
          - dealt
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    NileDeckStacked:
      title: NileDeckStacked
      description: A new deck was made. `cards` has the top card first.
      type: object
      properties:
        type:
          enum:
          - deck_stacked
        cards:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - cards
      additionalProperties: false
    NileTurnBegan:
      title: NileTurnBegan
      type: object
      properties:
        type:
          enum:
          - turn_began
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    NileFlooded:
      title: NileFlooded
      type: object
      properties:
        type:
          enum:
          - flooded
        card:
          enum:
          - papyrus
          - wheat
          - lettuce
          - castor
          - flax
          - grape
          - onion
          - papyrus+wheat
          - papyrus+lettuce
          - papyrus+castor
          - papyrus+flax
          - papyrus+grape
          - papyrus+onion
          - wheat+lettuce
          - wheat+castor
          - wheat+flax
          - wheat+grape
          - wheat+onion
          - lettuce+castor
          - lettuce+flax
          - lettuce+grape
          - lettuce+onion
          - castor+flax
          - castor+grape
          - castor+onion
          - flax+grape
          - flax+onion
          - grape+onion
          - locust
          type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - card
      additionalProperties: false
    NileLocustStruck:
      title: NileLocustStruck
      type: object
      properties:
        type:
          enum:
          - locust_struck
        fields:
          type: array
          items:
            $ref: '#/components/schemas/NileField'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - fields
      additionalProperties: false
    NileField:
      title: NileField
      type: object
      properties:
        seat:
          type: integer
        crop:
          enum:
          - papyrus
          - wheat
          - lettuce
          - castor
          - flax
          - grape
          - onion
          type: string
        size:
          type: integer
      required:
      - seat
      - crop
      - size
      additionalProperties: false
    NileReshuffled:
      title: NileReshuffled
      type: object
      properties:
        type:
          enum:
          - reshuffled
        deck_size:
          type: integer
        reshuffles_left:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - deck_size
      - reshuffles_left
      additionalProperties: false
    NileSpeculationSettled:
      title: NileSpeculationSettled
      description: A speculation was resolved. `won` are its cards that show a flooded crop, and `lost` are the others.
      type: object
      properties:
        type:
          enum:
          - speculation_settled
        seat:
          type: integer
        won:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        lost:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - won
      - lost
      additionalProperties: false
    NileHarvested:
      title: NileHarvested
      type: object
      properties:
        type:
          enum:
          - harvested
        seat:
          type: integer
        crop:
          enum:
          - papyrus
          - wheat
          - lettuce
          - castor
          - flax
          - grape
          - onion
          type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - crop
      additionalProperties: false
    NileTraded:
      title: NileTraded
      type: object
      properties:
        type:
          enum:
          - traded
        seat:
          type: integer
        trade:
          enum:
          - market
          - offering
        from_hand:
          type: integer
        from_storage:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - trade
      - from_hand
      - from_storage
      additionalProperties: false
    NileCardsPaid:
      title: NileCardsPaid
      type: object
      properties:
        type:
          enum:
          - cards_paid
        seat:
          type: integer
        hand:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        storage:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - hand
      - storage
      additionalProperties: false
    NilePlanted:
      title: NilePlanted
      type: object
      properties:
        type:
          enum:
          - planted
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    NileFieldOutnumbered:
      title: NileFieldOutnumbered
      type: object
      properties:
        type:
          enum:
          - field_outnumbered
        field:
          $ref: '#/components/schemas/NileField'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - field
      additionalProperties: false
    NileSpeculated:
      title: NileSpeculated
      type: object
      properties:
        type:
          enum:
          - speculated
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    NilePassed:
      title: NilePassed
      type: object
      properties:
        type:
          enum:
          - passed
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    NileDrew:
      title: NileDrew
      type: object
      properties:
        type:
          enum:
          - drew
        seat:
          type: integer
        count:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - count
      additionalProperties: false
    NileCardsDrawn:
      title: NileCardsDrawn
      type: object
      properties:
        type:
          enum:
          - cards_drawn
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - papyrus
            - wheat
            - lettuce
            - castor
            - flax
            - grape
            - onion
            - papyrus+wheat
            - papyrus+lettuce
            - papyrus+castor
            - papyrus+flax
            - papyrus+grape
            - papyrus+onion
            - wheat+lettuce
            - wheat+castor
            - wheat+flax
            - wheat+grape
            - wheat+onion
            - lettuce+castor
            - lettuce+flax
            - lettuce+grape
            - lettuce+onion
            - castor+flax
            - castor+grape
            - castor+onion
            - flax+grape
            - flax+onion
            - grape+onion
            - locust
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    NileGameEnded:
      title: NileGameEnded
      type: object
      properties:
        type:
          enum:
          - game_ended
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      additionalProperties: false
    BossOptions:
      type: object
      properties: {}
      additionalProperties: false
    BossSendAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - send
        city:
          type: string
          enum:
          - new_york
          - boston
          - detroit
          - kansas_city
          - cincinnati
          - memphis
          - philadelphia
          - chicago
        experts:
          type: integer
          default: 0
          minimum: 0
        occasionals:
          type: integer
          default: 0
          minimum: 0
      required:
      - city
      - type
      additionalProperties: false
    BossHoldAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - hold
      required:
      - type
      additionalProperties: false
    BossPlayAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - play
        card:
          type: string
          enum:
          - new_york:0
          - new_york:1
          - new_york:2
          - new_york:3
          - boston:3
          - boston:4
          - boston:hospital
          - boston:prison
          - detroit:1
          - detroit:2
          - detroit:3
          - detroit:4
          - detroit:gun
          - kansas_city:2
          - kansas_city:3
          - kansas_city:gun
          - cincinnati:1
          - cincinnati:2
          - cincinnati:3
          - cincinnati:banishment
          - memphis:1
          - memphis:2
          - memphis:3
          - memphis:hospital
          - philadelphia:4
          - philadelphia:gun
          - philadelphia:prison
      required:
      - card
      - type
      additionalProperties: false
    BossState:
      title: BossState
      type: object
      properties:
        round:
          type: integer
        lap:
          type: integer
        start_seat:
          type: integer
        order:
          type: array
          items:
            type: integer
        phase:
          enum:
          - over
          - playing
          - sending
        cities:
          type: array
          items:
            $ref: '#/components/schemas/BossCity'
        chicago_amount:
          type: integer
        police:
          type: array
          items:
            enum:
            - both
            - gold
            - silver
        last_round:
          type: boolean
        hand:
          anyOf:
          - type: array
            items:
              enum:
              - new_york:0
              - new_york:1
              - new_york:2
              - new_york:3
              - boston:3
              - boston:4
              - boston:hospital
              - boston:prison
              - detroit:1
              - detroit:2
              - detroit:3
              - detroit:4
              - detroit:gun
              - kansas_city:2
              - kansas_city:3
              - kansas_city:gun
              - cincinnati:1
              - cincinnati:2
              - cincinnati:3
              - cincinnati:banishment
              - memphis:1
              - memphis:2
              - memphis:3
              - memphis:hospital
              - philadelphia:4
              - philadelphia:gun
              - philadelphia:prison
              type: string
          - type: 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/BossSeat'
        history:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/BossOutcome'
        secrets:
          anyOf:
          - $ref: '#/components/schemas/BossSecrets'
          - type: 'null'
      required:
      - round
      - lap
      - start_seat
      - order
      - phase
      - cities
      - chicago_amount
      - police
      - last_round
      - hand
      - seats
      - history
      - secrets
    BossCity:
      title: BossCity
      description: A city. `possible_rewards` lists the cards that could be its reward, as far as the viewer knows.
      type: object
      properties:
        name:
          enum:
          - new_york
          - boston
          - detroit
          - kansas_city
          - cincinnati
          - memphis
          - philadelphia
          - chicago
          type: string
        played:
          type: array
          items:
            enum:
            - new_york:0
            - new_york:1
            - new_york:2
            - new_york:3
            - boston:3
            - boston:4
            - boston:hospital
            - boston:prison
            - detroit:1
            - detroit:2
            - detroit:3
            - detroit:4
            - detroit:gun
            - kansas_city:2
            - kansas_city:3
            - kansas_city:gun
            - cincinnati:1
            - cincinnati:2
            - cincinnati:3
            - cincinnati:banishment
            - memphis:1
            - memphis:2
            - memphis:3
            - memphis:hospital
            - philadelphia:4
            - philadelphia:gun
            - philadelphia:prison
            type: string
        gangsters:
          type: array
          items:
            $ref: '#/components/schemas/BossCrew'
        possible_rewards:
          type: array
          items:
            enum:
            - new_york:0
            - new_york:1
            - new_york:2
            - new_york:3
            - boston:3
            - boston:4
            - boston:hospital
            - boston:prison
            - detroit:1
            - detroit:2
            - detroit:3
            - detroit:4
            - detroit:gun
            - kansas_city:2
            - kansas_city:3
            - kansas_city:gun
            - cincinnati:1
            - cincinnati:2
            - cincinnati:3
            - cincinnati:banishment
            - memphis:1
            - memphis:2
            - memphis:3
            - memphis:hospital
            - philadelphia:4
            - philadelphia:gun
            - philadelphia:prison
            type: string
      required:
      - name
      - played
      - gangsters
      - possible_rewards
    BossCrew:
      title: BossCrew
      description: One seat's gangsters in one city.
      type: object
      properties:
        experts:
          type: integer
          default: 0
        occasionals:
          type: integer
          default: 0
      required: []
    BossSeat:
      title: BossSeat
      description: 'What everyone sees of a seat.


        `experts` and `occasionals` are in reserve. `away` lists the round in which each confined expert returns.'
      type: object
      properties:
        money:
          type: integer
        experts:
          type: integer
        occasionals:
          type: integer
        away:
          type: array
          items:
            type: integer
        killed:
          type: integer
        banished:
          type: boolean
        backs:
          type: array
          items:
            enum:
            - new_york
            - boston
            - detroit
            - kansas_city
            - cincinnati
            - memphis
            - philadelphia
            - chicago
            type: string
      required:
      - money
      - experts
      - occasionals
      - away
      - killed
      - banished
      - backs
    BossOutcome:
      title: BossOutcome
      description: Who won a city in one round. `reward` is the city's card, or the amount that Chicago paid.
      type: object
      properties:
        city:
          enum:
          - new_york
          - boston
          - detroit
          - kansas_city
          - cincinnati
          - memphis
          - philadelphia
          - chicago
          type: string
        reward:
          anyOf:
          - enum:
            - new_york:0
            - new_york:1
            - new_york:2
            - new_york:3
            - boston:3
            - boston:4
            - boston:hospital
            - boston:prison
            - detroit:1
            - detroit:2
            - detroit:3
            - detroit:4
            - detroit:gun
            - kansas_city:2
            - kansas_city:3
            - kansas_city:gun
            - cincinnati:1
            - cincinnati:2
            - cincinnati:3
            - cincinnati:banishment
            - memphis:1
            - memphis:2
            - memphis:3
            - memphis:hospital
            - philadelphia:4
            - philadelphia:gun
            - philadelphia:prison
            type: string
          - type: integer
        winner:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - city
      - reward
      - winner
    BossSecrets:
      title: BossSecrets
      description: 'The hidden cards.


        `hands` has one item for each seat, `rewards` runs from left to right, and `police_pile` starts from the top.'
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              enum:
              - new_york:0
              - new_york:1
              - new_york:2
              - new_york:3
              - boston:3
              - boston:4
              - boston:hospital
              - boston:prison
              - detroit:1
              - detroit:2
              - detroit:3
              - detroit:4
              - detroit:gun
              - kansas_city:2
              - kansas_city:3
              - kansas_city:gun
              - cincinnati:1
              - cincinnati:2
              - cincinnati:3
              - cincinnati:banishment
              - memphis:1
              - memphis:2
              - memphis:3
              - memphis:hospital
              - philadelphia:4
              - philadelphia:gun
              - philadelphia:prison
              type: string
        rewards:
          type: array
          items:
            enum:
            - new_york:0
            - new_york:1
            - new_york:2
            - new_york:3
            - boston:3
            - boston:4
            - boston:hospital
            - boston:prison
            - detroit:1
            - detroit:2
            - detroit:3
            - detroit:4
            - detroit:gun
            - kansas_city:2
            - kansas_city:3
            - kansas_city:gun
            - cincinnati:1
            - cincinnati:2
            - cincinnati:3
            - cincinnati:banishment
            - memphis:1
            - memphis:2
            - memphis:3
            - memphis:hospital
            - philadelphia:4
            - philadelphia:gun
            - philadelphia:prison
            type: string
        police_pile:
          type: array
          items:
            enum:
            - both
            - gold
            - silver
      required:
      - hands
      - rewards
      - police_pile
    BossPoliceShuffled:
      title: BossPoliceShuffled
      description: The police cards were shuffled. `pile` lists them from the top.
      type: object
      properties:
        type:
          enum:
          - police_shuffled
        pile:
          type: array
          items:
            enum:
            - both
            - gold
            - silver
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - pile
      additionalProperties: false
    BossRoundBegan:
      title: BossRoundBegan
      description: A round began. `cities` lists the row from left to right, including Chicago.
      type: object
      properties:
        type:
          enum:
          - round_began
        round:
          type: integer
        start_seat:
          type: integer
        cities:
          type: array
          items:
            enum:
            - new_york
            - boston
            - detroit
            - kansas_city
            - cincinnati
            - memphis
            - philadelphia
            - chicago
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - round
      - start_seat
      - cities
      additionalProperties: false
    BossExpertsReturned:
      title: BossExpertsReturned
      description: A seat's experts came back from hospital or prison.
      type: object
      properties:
        type:
          enum:
          - experts_returned
        seat:
          type: integer
        experts:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - experts
      additionalProperties: false
    BossRewardsHidden:
      title: BossRewardsHidden
      type: object
      properties:
        type:
          enum:
          - rewards_hidden
        cards:
          type: array
          items:
            enum:
            - new_york:0
            - new_york:1
            - new_york:2
            - new_york:3
            - boston:3
            - boston:4
            - boston:hospital
            - boston:prison
            - detroit:1
            - detroit:2
            - detroit:3
            - detroit:4
            - detroit:gun
            - kansas_city:2
            - kansas_city:3
            - kansas_city:gun
            - cincinnati:1
            - cincinnati:2
            - cincinnati:3
            - cincinnati:banishment
            - memphis:1
            - memphis:2
            - memphis:3
            - memphis:hospital
            - philadelphia:4
            - philadelphia:gun
            - philadelphia:prison
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - cards
      additionalProperties: false
    BossDealt:
      title: BossDealt
      type: object
      properties:
        type:
          enum:
          - dealt
        seat:
          type: integer
        cards:
          type: array
          items:
            enum:
            - new_york:0
            - new_york:1
            - new_york:2
            - new_york:3
            - boston:3
            - boston:4
            - boston:hospital
            - boston:prison
            - detroit:1
            - detroit:2
            - detroit:3
            - detroit:4
            - detroit:gun
            - kansas_city:2
            - kansas_city:3
            - kansas_city:gun
            - cincinnati:1
            - cincinnati:2
            - cincinnati:3
            - cincinnati:banishment
            - memphis:1
            - memphis:2
            - memphis:3
            - memphis:hospital
            - philadelphia:4
            - philadelphia:gun
            - philadelphia:prison
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - cards
      additionalProperties: false
    BossBacksShown:
      title: BossBacksShown
      description: Everyone saw the backs of a seat's cards, which show the city of each.
      type: object
      properties:
        type:
          enum:
          - backs_shown
        seat:
          type: integer
        backs:
          type: array
          items:
            enum:
            - new_york
            - boston
            - detroit
            - kansas_city
            - cincinnati
            - memphis
            - philadelphia
            - chicago
            type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - backs
      additionalProperties: false
    BossLapBegan:
      title: BossLapBegan
      description: A lap began. `order` lists the seats in the order of their turns.
      type: object
      properties:
        type:
          enum:
          - lap_began
        lap:
          type: integer
        order:
          type: array
          items:
            type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - lap
      - order
      additionalProperties: false
    BossSent:
      title: BossSent
      type: object
      properties:
        type:
          enum:
          - sent
        seat:
          type: integer
        city:
          enum:
          - new_york
          - boston
          - detroit
          - kansas_city
          - cincinnati
          - memphis
          - philadelphia
          - chicago
          type: string
        experts:
          type: integer
        occasionals:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - city
      - experts
      - occasionals
      additionalProperties: false
    BossHeld:
      title: BossHeld
      type: object
      properties:
        type:
          enum:
          - held
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    BossCardPlayed:
      title: BossCardPlayed
      type: object
      properties:
        type:
          enum:
          - card_played
        seat:
          type: integer
        card:
          enum:
          - new_york:0
          - new_york:1
          - new_york:2
          - new_york:3
          - boston:3
          - boston:4
          - boston:hospital
          - boston:prison
          - detroit:1
          - detroit:2
          - detroit:3
          - detroit:4
          - detroit:gun
          - kansas_city:2
          - kansas_city:3
          - kansas_city:gun
          - cincinnati:1
          - cincinnati:2
          - cincinnati:3
          - cincinnati:banishment
          - memphis:1
          - memphis:2
          - memphis:3
          - memphis:hospital
          - philadelphia:4
          - philadelphia:gun
          - philadelphia:prison
          type: string
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - card
      additionalProperties: false
    BossPoliceTurned:
      title: BossPoliceTurned
      type: object
      properties:
        type:
          enum:
          - police_turned
        card:
          enum:
          - both
          - gold
          - silver
        last_round:
          type: boolean
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - card
      - last_round
      additionalProperties: false
    BossRewardTurned:
      title: BossRewardTurned
      description: A city's reward was turned face up. If the city has a winner, the next fact is the effect on that seat.
      type: object
      properties:
        type:
          enum:
          - reward_turned
        city:
          enum:
          - new_york
          - boston
          - detroit
          - kansas_city
          - cincinnati
          - memphis
          - philadelphia
          - chicago
          type: string
        card:
          enum:
          - new_york:0
          - new_york:1
          - new_york:2
          - new_york:3
          - boston:3
          - boston:4
          - boston:hospital
          - boston:prison
          - detroit:1
          - detroit:2
          - detroit:3
          - detroit:4
          - detroit:gun
          - kansas_city:2
          - kansas_city:3
          - kansas_city:gun
          - cincinnati:1
          - cincinnati:2
          - cincinnati:3
          - cincinnati:banishment
          - memphis:1
          - memphis:2
          - memphis:3
          - memphis:hospital
          - philadelphia:4
          - philadelphia:gun
          - philadelphia:prison
          type: string
        winner:
          anyOf:
          - type: integer
          - type: 'null'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - city
      - card
      - winner
      additionalProperties: false
    BossChicagoCounted:
      title: BossChicagoCounted
      type: object
      properties:
        type:
          enum:
          - chicago_counted
        amount:
          type: integer
        winner:
          anyOf:
          - type: integer
          - type: 'null'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - amount
      - winner
      additionalProperties: false
    BossMoneyGained:
      title: BossMoneyGained
      type: object
      properties:
        type:
          enum:
          - money_gained
        seat:
          type: integer
        amount:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - amount
      additionalProperties: false
    BossExpertKilled:
      title: BossExpertKilled
      type: object
      properties:
        type:
          enum:
          - expert_killed
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    BossExpertConfined:
      title: BossExpertConfined
      description: An expert went to hospital or prison. `back_for` is the first round in which it can be sent again.
      type: object
      properties:
        type:
          enum:
          - expert_confined
        seat:
          type: integer
        place:
          enum:
          - hospital
          - prison
        back_for:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - place
      - back_for
      additionalProperties: false
    BossBanished:
      title: BossBanished
      description: A seat was banished from Cincinnati.
      type: object
      properties:
        type:
          enum:
          - banished
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    BossRoundEnded:
      title: BossRoundEnded
      description: A round ended. The experts in the cities returned to reserve, and the occasionals there left the game.
      type: object
      properties:
        type:
          enum:
          - round_ended
        round:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - round
      additionalProperties: false
    BossGameEnded:
      title: BossGameEnded
      type: object
      properties:
        type:
          enum:
          - game_ended
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      additionalProperties: false
    OutlawsOptions:
      type: object
      properties:
        max_turns:
          type: integer
          default: 200
          minimum: 2
          maximum: 1000
          description: The game is a draw after this many turns, both seats' counted.
      additionalProperties: false
    OutlawsArrangeAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - arrange
        street:
          type: array
          minItems: 8
          maxItems: 8
          items:
            type: string
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        saloon:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: string
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
      required:
      - saloon
      - street
      - type
      additionalProperties: false
    OutlawsSwapAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - swap
        columns:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: integer
            minimum: 0
            maximum: 7
      required:
      - columns
      - type
      additionalProperties: false
    OutlawsFeintAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - feint
        columns:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: integer
            minimum: 0
            maximum: 7
      required:
      - columns
      - type
      additionalProperties: false
    OutlawsSaloonAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - saloon
        columns:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: integer
            minimum: 0
            maximum: 7
        street:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: string
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
      required:
      - columns
      - street
      - type
      additionalProperties: false
    OutlawsLookAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - look
        column:
          type: integer
          minimum: 0
          maximum: 7
      required:
      - column
      - type
      additionalProperties: false
    OutlawsCallAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - call
        column:
          type: integer
          minimum: 0
          maximum: 7
        token:
          type: string
          enum:
          - ballot
          - bogus
          - bullet
          - election
          - handcuff
      required:
      - column
      - token
      - type
      additionalProperties: false
    OutlawsShootAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - shoot
      required:
      - type
      additionalProperties: false
    OutlawsArrestAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - arrest
        column:
          type: integer
          minimum: 0
          maximum: 7
        suspect:
          type: string
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
      required:
      - column
      - suspect
      - type
      additionalProperties: false
    OutlawsScoutAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - scout
        column:
          type: integer
          minimum: 0
          maximum: 7
      required:
      - column
      - type
      additionalProperties: false
    OutlawsRearrangeAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - rearrange
        columns:
          type: array
          minItems: 2
          maxItems: 3
          items:
            type: integer
            minimum: 0
            maximum: 7
      required:
      - columns
      - type
      additionalProperties: false
    OutlawsRestockAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - restock
        column:
          type: integer
          minimum: 0
          maximum: 7
      required:
      - column
      - type
      additionalProperties: false
    OutlawsLureAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - lure
        column:
          type: integer
          minimum: 0
          maximum: 7
      required:
      - column
      - type
      additionalProperties: false
    OutlawsPhotographAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - photograph
        column:
          type: integer
          minimum: 0
          maximum: 7
        suspect:
          type: string
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
      required:
      - column
      - suspect
      - type
      additionalProperties: false
    OutlawsRobAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - rob
        suspect:
          type: string
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
      required:
      - suspect
      - type
      additionalProperties: false
    OutlawsFreeAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - free
      required:
      - type
      additionalProperties: false
    OutlawsSubmitAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - submit
      required:
      - type
      additionalProperties: false
    OutlawsIntercedeAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - intercede
      required:
      - type
      additionalProperties: false
    OutlawsState:
      title: OutlawsState
      type: object
      properties:
        phase:
          enum:
          - acting
          - arranging
          - defending
          - over
        turn:
          anyOf:
          - type: integer
          - type: 'null'
        turn_number:
          anyOf:
          - type: integer
          - type: 'null'
        actions_left:
          anyOf:
          - type: integer
          - type: 'null'
        tokens:
          type: array
          items:
            anyOf:
            - enum:
              - ballot
              - bogus
              - bullet
              - election
              - handcuff
              - hidden
            - type: 'null'
        stock_size:
          type: integer
        seats:
          type: array
          items:
            $ref: '#/components/schemas/OutlawsSeat'
        secrets:
          anyOf:
          - $ref: '#/components/schemas/OutlawsSecrets'
          - type: 'null'
      required:
      - phase
      - turn
      - turn_number
      - actions_left
      - tokens
      - stock_size
      - seats
      - secrets
    OutlawsSeat:
      title: OutlawsSeat
      type: object
      properties:
        street:
          type: array
          items:
            $ref: '#/components/schemas/OutlawsCard'
        saloon:
          type: array
          items:
            $ref: '#/components/schemas/OutlawsCard'
        ballots:
          type: integer
        bullets:
          type: integer
        handcuffs:
          type: integer
        cameras:
          type: integer
      required:
      - street
      - saloon
      - ballots
      - bullets
      - handcuffs
      - cameras
    OutlawsCard:
      title: OutlawsCard
      type: object
      properties:
        character:
          anyOf:
          - enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
          - type: 'null'
        camera:
          type: boolean
        jailed:
          type: boolean
      required:
      - character
      - camera
      - jailed
    OutlawsSecrets:
      title: OutlawsSecrets
      description: The hidden pieces. `streets` and `saloons` have one item for each seat. The top of the stock comes first.
      type: object
      properties:
        streets:
          type: array
          items:
            type: array
            items:
              enum:
              - bandit
              - dancer
              - governor
              - hitman
              - indian
              - mayor
              - reporter
              - reverend
              - sheriff
              - storekeep
        saloons:
          type: array
          items:
            type: array
            items:
              enum:
              - bandit
              - dancer
              - governor
              - hitman
              - indian
              - mayor
              - reporter
              - reverend
              - sheriff
              - storekeep
        tokens:
          type: array
          items:
            anyOf:
            - enum:
              - ballot
              - bogus
              - bullet
              - election
              - handcuff
            - type: 'null'
        stock:
          type: array
          items:
            enum:
            - ballot
            - bogus
            - bullet
            - election
            - handcuff
      required:
      - streets
      - saloons
      - tokens
      - stock
    OutlawsArranged:
      title: OutlawsArranged
      type: object
      properties:
        type:
          enum:
          - arranged
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsTurnBegan:
      title: OutlawsTurnBegan
      type: object
      properties:
        type:
          enum:
          - turn_began
        seat:
          type: integer
        turn_number:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - turn_number
      additionalProperties: false
    OutlawsOneActionLeft:
      title: OutlawsOneActionLeft
      type: object
      properties:
        type:
          enum:
          - one_action_left
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsRestarted:
      title: OutlawsRestarted
      description: A stalemate restarted the tokens. `restart` counts from 1, and `tokens_laid` follows.
      type: object
      properties:
        type:
          enum:
          - restarted
        restart:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - restart
      additionalProperties: false
    OutlawsGameWon:
      title: OutlawsGameWon
      type: object
      properties:
        type:
          enum:
          - game_won
        seat:
          type: integer
        reason:
          enum:
          - arrest
          - assassination
          - election
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - reason
      additionalProperties: false
    OutlawsGameDrawn:
      title: OutlawsGameDrawn
      type: object
      properties:
        type:
          enum:
          - game_drawn
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      additionalProperties: false
    OutlawsDealt:
      title: OutlawsDealt
      description: A seat got its first, random layout. Only that seat is told.
      type: object
      properties:
        type:
          enum:
          - dealt
        seat:
          type: integer
        street:
          type: array
          items:
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        saloon:
          type: array
          items:
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - street
      - saloon
      additionalProperties: false
    OutlawsLayoutChosen:
      title: OutlawsLayoutChosen
      description: A seat chose this layout. Only that seat is told.
      type: object
      properties:
        type:
          enum:
          - layout_chosen
        seat:
          type: integer
        street:
          type: array
          items:
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        saloon:
          type: array
          items:
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - street
      - saloon
      additionalProperties: false
    OutlawsSwapped:
      title: OutlawsSwapped
      description: 'Two characters traded places.


        Only the seat is told, after `swapped_or_feinted`. If either is face up, everyone is told this fact alone.'
      type: object
      properties:
        type:
          enum:
          - swapped
        seat:
          type: integer
        columns:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - columns
      additionalProperties: false
    OutlawsSaloonVisited:
      title: OutlawsSaloonVisited
      description: A character left the saloon and one went in. `face_up` names whoever is now face up in each of `columns`.
      type: object
      properties:
        type:
          enum:
          - saloon_visited
        seat:
          type: integer
        columns:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 7
        came_out:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        went_in:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        face_up:
          type: array
          items:
            anyOf:
            - enum:
              - bandit
              - dancer
              - governor
              - hitman
              - indian
              - mayor
              - reporter
              - reverend
              - sheriff
              - storekeep
            - type: 'null'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - columns
      - came_out
      - went_in
      - face_up
      additionalProperties: false
    OutlawsPlacesTaken:
      title: OutlawsPlacesTaken
      description: After a saloon visit, `street` stands in `columns`. Only the seat is told.
      type: object
      properties:
        type:
          enum:
          - places_taken
        seat:
          type: integer
        columns:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 7
        street:
          type: array
          items:
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - columns
      - street
      additionalProperties: false
    OutlawsLured:
      title: OutlawsLured
      description: The other seat's characters in `column` and in `facing`, the Dancer's column, traded places.
      type: object
      properties:
        type:
          enum:
          - lured
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        facing:
          type: integer
          minimum: 0
          maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - facing
      additionalProperties: false
    OutlawsTokensLaid:
      title: OutlawsTokensLaid
      description: These tokens replaced all those in the columns and the stock, whose top comes first. No seat is told.
      type: object
      properties:
        type:
          enum:
          - tokens_laid
        tokens:
          type: array
          items:
            enum:
            - ballot
            - bogus
            - bullet
            - election
            - handcuff
        stock:
          type: array
          items:
            enum:
            - ballot
            - bogus
            - bullet
            - election
            - handcuff
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - tokens
      - stock
      additionalProperties: false
    OutlawsTokenSeen:
      title: OutlawsTokenSeen
      description: A seat looked at this token. Only that seat is told.
      type: object
      properties:
        type:
          enum:
          - token_seen
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        token:
          enum:
          - ballot
          - bogus
          - bullet
          - election
          - handcuff
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - token
      additionalProperties: false
    OutlawsCalled:
      title: OutlawsCalled
      description: A seat called the kind `token`, and the token there was of the kind `found`.
      type: object
      properties:
        type:
          enum:
          - called
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        token:
          enum:
          - ballot
          - bogus
          - bullet
          - election
          - handcuff
        found:
          enum:
          - ballot
          - bogus
          - bullet
          - election
          - handcuff
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - token
      - found
      additionalProperties: false
    OutlawsTokenTaken:
      title: OutlawsTokenTaken
      description: A seat took a token. Those in lower columns slide up, and the top of the stock, if any, enters column 0.
      type: object
      properties:
        type:
          enum:
          - token_taken
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        token:
          enum:
          - ballot
          - bogus
          - bullet
          - election
          - handcuff
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - token
      additionalProperties: false
    OutlawsRearranged:
      title: OutlawsRearranged
      description: The token in each column went to the next one listed, and the last to the first.
      type: object
      properties:
        type:
          enum:
          - rearranged
        seat:
          type: integer
        columns:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - columns
      additionalProperties: false
    OutlawsRestocked:
      title: OutlawsRestocked
      type: object
      properties:
        type:
          enum:
          - restocked
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      additionalProperties: false
    OutlawsShot:
      title: OutlawsShot
      description: A seat's Hitman spent a bullet on a column.
      type: object
      properties:
        type:
          enum:
          - shot
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      additionalProperties: false
    OutlawsGuarded:
      title: OutlawsGuarded
      description: A seat's Sheriff spent a handcuff to save its Governor.
      type: object
      properties:
        type:
          enum:
          - guarded
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsArrestTried:
      title: OutlawsArrestTried
      description: A seat's Sheriff spent a handcuff on a column.
      type: object
      properties:
        type:
          enum:
          - arrest_tried
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        suspect:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - suspect
      additionalProperties: false
    OutlawsBanditCaught:
      title: OutlawsBanditCaught
      description: The Bandit of `seat` was caught, and that seat must submit or intercede.
      type: object
      properties:
        type:
          enum:
          - bandit_caught
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsBanditJailed:
      title: OutlawsBanditJailed
      description: The Bandit of `seat` went to jail, and the other seat got its handcuff back.
      type: object
      properties:
        type:
          enum:
          - bandit_jailed
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsInterceded:
      title: OutlawsInterceded
      type: object
      properties:
        type:
          enum:
          - interceded
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsBanditFreed:
      title: OutlawsBanditFreed
      type: object
      properties:
        type:
          enum:
          - bandit_freed
        seat:
          type: integer
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      additionalProperties: false
    OutlawsPhotographed:
      title: OutlawsPhotographed
      description: A seat's Reporter spent a camera on a column.
      type: object
      properties:
        type:
          enum:
          - photographed
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        suspect:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - suspect
      additionalProperties: false
    OutlawsCameraPlaced:
      title: OutlawsCameraPlaced
      description: A character of `seat` was put under a camera, and stays face up.
      type: object
      properties:
        type:
          enum:
          - camera_placed
        seat:
          type: integer
        character:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - character
      additionalProperties: false
    OutlawsTokenStolen:
      title: OutlawsTokenStolen
      type: object
      properties:
        type:
          enum:
          - token_stolen
        seat:
          type: integer
        token:
          enum:
          - ballot
          - bogus
          - bullet
          - election
          - handcuff
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - token
      additionalProperties: false
    OutlawsShown:
      title: OutlawsShown
      description: A character of `seat` was shown.
      type: object
      properties:
        type:
          enum:
          - shown
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        character:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - character
      additionalProperties: false
    OutlawsSwappedOrFeinted:
      title: OutlawsSwappedOrFeinted
      type: object
      properties:
        type:
          enum:
          - swapped_or_feinted
        seat:
          type: integer
        columns:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - columns
      additionalProperties: false
    OutlawsFeinted:
      title: OutlawsFeinted
      description: A seat only pretended to swap. Only that seat is told.
      type: object
      properties:
        type:
          enum:
          - feinted
        seat:
          type: integer
        columns:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - columns
      additionalProperties: false
    OutlawsLooked:
      title: OutlawsLooked
      type: object
      properties:
        type:
          enum:
          - looked
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      additionalProperties: false
    OutlawsScouted:
      title: OutlawsScouted
      type: object
      properties:
        type:
          enum:
          - scouted
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      additionalProperties: false
    OutlawsRobberyTried:
      title: OutlawsRobberyTried
      type: object
      properties:
        type:
          enum:
          - robbery_tried
        seat:
          type: integer
        column:
          type: integer
          minimum: 0
          maximum: 7
        suspect:
          enum:
          - bandit
          - dancer
          - governor
          - hitman
          - indian
          - mayor
          - reporter
          - reverend
          - sheriff
          - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - column
      - suspect
      additionalProperties: false
    OutlawsSaloonShown:
      title: OutlawsSaloonShown
      type: object
      properties:
        type:
          enum:
          - saloon_shown
        seat:
          type: integer
        saloon:
          type: array
          items:
            enum:
            - bandit
            - dancer
            - governor
            - hitman
            - indian
            - mayor
            - reporter
            - reverend
            - sheriff
            - storekeep
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - saloon
      additionalProperties: false
    OutlawsRevealed:
      title: OutlawsRevealed
      description: The game ended, and each seat's street and each column's token were shown.
      type: object
      properties:
        type:
          enum:
          - revealed
        streets:
          type: array
          items:
            type: array
            items:
              enum:
              - bandit
              - dancer
              - governor
              - hitman
              - indian
              - mayor
              - reporter
              - reverend
              - sheriff
              - storekeep
        tokens:
          type: array
          items:
            anyOf:
            - enum:
              - ballot
              - bogus
              - bullet
              - election
              - handcuff
            - type: 'null'
        to:
          anyOf:
          - type: array
            items:
              type: integer
          - type: 'null'
          default: null
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - streets
      - tokens
      additionalProperties: false
    Options:
      anyOf:
      - $ref: '#/components/schemas/HeartsOptions'
      - $ref: '#/components/schemas/NileOptions'
      - $ref: '#/components/schemas/BossOptions'
      - $ref: '#/components/schemas/OutlawsOptions'
    Action:
      anyOf:
      - $ref: '#/components/schemas/HeartsPassAction'
      - $ref: '#/components/schemas/HeartsPlayAction'
      - $ref: '#/components/schemas/NileMarketAction'
      - $ref: '#/components/schemas/NileOfferingAction'
      - $ref: '#/components/schemas/NilePlantAction'
      - $ref: '#/components/schemas/NileSpeculateAction'
      - $ref: '#/components/schemas/NilePassAction'
      - $ref: '#/components/schemas/BossSendAction'
      - $ref: '#/components/schemas/BossHoldAction'
      - $ref: '#/components/schemas/BossPlayAction'
      - $ref: '#/components/schemas/OutlawsArrangeAction'
      - $ref: '#/components/schemas/OutlawsSwapAction'
      - $ref: '#/components/schemas/OutlawsFeintAction'
      - $ref: '#/components/schemas/OutlawsSaloonAction'
      - $ref: '#/components/schemas/OutlawsLookAction'
      - $ref: '#/components/schemas/OutlawsCallAction'
      - $ref: '#/components/schemas/OutlawsShootAction'
      - $ref: '#/components/schemas/OutlawsArrestAction'
      - $ref: '#/components/schemas/OutlawsScoutAction'
      - $ref: '#/components/schemas/OutlawsRearrangeAction'
      - $ref: '#/components/schemas/OutlawsRestockAction'
      - $ref: '#/components/schemas/OutlawsLureAction'
      - $ref: '#/components/schemas/OutlawsPhotographAction'
      - $ref: '#/components/schemas/OutlawsRobAction'
      - $ref: '#/components/schemas/OutlawsFreeAction'
      - $ref: '#/components/schemas/OutlawsSubmitAction'
      - $ref: '#/components/schemas/OutlawsIntercedeAction'
    State:
      anyOf:
      - $ref: '#/components/schemas/HeartsState'
      - $ref: '#/components/schemas/NileState'
      - $ref: '#/components/schemas/BossState'
      - $ref: '#/components/schemas/OutlawsState'
    Fact:
      anyOf:
      - $ref: '#/components/schemas/HeartsHandBegan'
      - $ref: '#/components/schemas/HeartsDealt'
      - $ref: '#/components/schemas/HeartsPassed'
      - $ref: '#/components/schemas/HeartsCardsPassed'
      - $ref: '#/components/schemas/HeartsCardsReceived'
      - $ref: '#/components/schemas/HeartsTricksBegan'
      - $ref: '#/components/schemas/HeartsCardPlayed'
      - $ref: '#/components/schemas/HeartsTrickTaken'
      - $ref: '#/components/schemas/HeartsHandScored'
      - $ref: '#/components/schemas/HeartsGameEnded'
      - $ref: '#/components/schemas/NileDealt'
      - $ref: '#/components/schemas/NileDeckStacked'
      - $ref: '#/components/schemas/NileTurnBegan'
      - $ref: '#/components/schemas/NileFlooded'
      - $ref: '#/components/schemas/NileLocustStruck'
      - $ref: '#/components/schemas/NileReshuffled'
      - $ref: '#/components/schemas/NileSpeculationSettled'
      - $ref: '#/components/schemas/NileHarvested'
      - $ref: '#/components/schemas/NileTraded'
      - $ref: '#/components/schemas/NileCardsPaid'
      - $ref: '#/components/schemas/NilePlanted'
      - $ref: '#/components/schemas/NileFieldOutnumbered'
      - $ref: '#/components/schemas/NileSpeculated'
      - $ref: '#/components/schemas/NilePassed'
      - $ref: '#/components/schemas/NileDrew'
      - $ref: '#/components/schemas/NileCardsDrawn'
      - $ref: '#/components/schemas/NileGameEnded'
      - $ref: '#/components/schemas/BossPoliceShuffled'
      - $ref: '#/components/schemas/BossRoundBegan'
      - $ref: '#/components/schemas/BossExpertsReturned'
      - $ref: '#/components/schemas/BossRewardsHidden'
      - $ref: '#/components/schemas/BossDealt'
      - $ref: '#/components/schemas/BossBacksShown'
      - $ref: '#/components/schemas/BossLapBegan'
      - $ref: '#/components/schemas/BossSent'
      - $ref: '#/components/schemas/BossHeld'
      - $ref: '#/components/schemas/BossCardPlayed'
      - $ref: '#/components/schemas/BossPoliceTurned'
      - $ref: '#/components/schemas/BossRewardTurned'
      - $ref: '#/components/schemas/BossChicagoCounted'
      - $ref: '#/components/schemas/BossMoneyGained'
      - $ref: '#/components/schemas/BossExpertKilled'
      - $ref: '#/components/schemas/BossExpertConfined'
      - $ref: '#/components/schemas/BossBanished'
      - $ref: '#/components/schemas/BossRoundEnded'
      - $ref: '#/components/schemas/BossGameEnded'
      - $ref: '#/components/schemas/OutlawsArranged'
      - $ref: '#/components/schemas/OutlawsTurnBegan'
      - $ref: '#/components/schemas/OutlawsOneActionLeft'
      - $ref: '#/components/schemas/OutlawsRestarted'
      - $ref: '#/components/schemas/OutlawsGameWon'
      - $ref: '#/components/schemas/OutlawsGameDrawn'
      - $ref: '#/components/schemas/OutlawsDealt'
      - $ref: '#/components/schemas/OutlawsLayoutChosen'
      - $ref: '#/components/schemas/OutlawsSwapped'
      - $ref: '#/components/schemas/OutlawsSaloonVisited'
      - $ref: '#/components/schemas/OutlawsPlacesTaken'
      - $ref: '#/components/schemas/OutlawsLured'
      - $ref: '#/components/schemas/OutlawsTokensLaid'
      - $ref: '#/components/schemas/OutlawsTokenSeen'
      - $ref: '#/components/schemas/OutlawsCalled'
      - $ref: '#/components/schemas/OutlawsTokenTaken'
      - $ref: '#/components/schemas/OutlawsRearranged'
      - $ref: '#/components/schemas/OutlawsRestocked'
      - $ref: '#/components/schemas/OutlawsShot'
      - $ref: '#/components/schemas/OutlawsGuarded'
      - $ref: '#/components/schemas/OutlawsArrestTried'
      - $ref: '#/components/schemas/OutlawsBanditCaught'
      - $ref: '#/components/schemas/OutlawsBanditJailed'
      - $ref: '#/components/schemas/OutlawsInterceded'
      - $ref: '#/components/schemas/OutlawsBanditFreed'
      - $ref: '#/components/schemas/OutlawsPhotographed'
      - $ref: '#/components/schemas/OutlawsCameraPlaced'
      - $ref: '#/components/schemas/OutlawsTokenStolen'
      - $ref: '#/components/schemas/OutlawsShown'
      - $ref: '#/components/schemas/OutlawsSwappedOrFeinted'
      - $ref: '#/components/schemas/OutlawsFeinted'
      - $ref: '#/components/schemas/OutlawsLooked'
      - $ref: '#/components/schemas/OutlawsScouted'
      - $ref: '#/components/schemas/OutlawsRobberyTried'
      - $ref: '#/components/schemas/OutlawsSaloonShown'
      - $ref: '#/components/schemas/OutlawsRevealed'
    Problem:
      title: Problem
      description: '`errors` comes with `malformed`, and names each field at fault. `n` and `by` come with `decision_closed`.'
      type: object
      properties:
        status:
          type: integer
        code:
          type: string
        title:
          type: string
        detail:
          type: string
        errors:
          anyOf:
          - type: object
            additionalProperties:
              type: array
              items:
                type: string
          - type: 'null'
          default: null
        n:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        by:
          anyOf:
          - enum:
            - bot
            - plan
            - player
            - stand_in
            - timeout
          - type: 'null'
          default: null
      required:
      - status
      - code
      - title
      - detail
    SignedUp:
      title: SignedUp
      description: The token is shown this once.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        token:
          type: string
        scope:
          enum:
          - account
          - play
        bot:
          type: boolean
      required:
      - id
      - name
      - token
      - scope
      - bot
    Me:
      title: Me
      description: '`scope` is that of the token that this request was sent with.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        has_password:
          type: boolean
        operator:
          type: boolean
        created_at:
          format: date-time
          type: string
        scope:
          enum:
          - account
          - play
        bot:
          type: boolean
      required:
      - id
      - name
      - has_password
      - operator
      - created_at
      - scope
      - bot
    Record:
      title: Record
      description: The full log of a table that is over, secrets included. `names` are not hashed, so they prove nothing.
      type: object
      properties:
        format:
          type: string
        table:
          type: string
        server_seed:
          type: string
        names:
          type: array
          items:
            type: string
        entries:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
        seal:
          $ref: '#/components/schemas/Receipt'
        rulings:
          type: array
          items:
            $ref: '#/components/schemas/SignedRuling'
          default: []
      required:
      - format
      - table
      - server_seed
      - names
      - entries
      - seal
    Receipt:
      title: Receipt
      description: 'A signature over a table''s whole history up to entry `n`.


        Only the receipt for a move has `move`, and only that for a join has `join`. `at` is the entry''s time, which

        receipts from release 0.1.0 lack.'
      type: object
      properties:
        table:
          type: string
        n:
          type: integer
        hash:
          type: string
        key:
          type: string
        signature:
          type: string
        move:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          default: null
        at:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        join:
          anyOf:
          - $ref: '#/components/schemas/Join'
          - type: 'null'
          default: null
      required:
      - table
      - n
      - hash
      - key
      - signature
    Move:
      title: Move
      type: object
      properties:
        seat:
          type: integer
        decision:
          type: integer
        action:
          $ref: '#/components/schemas/Action'
      required:
      - seat
      - decision
      - action
    Join:
      title: Join
      type: object
      properties:
        seat:
          type: integer
        seed:
          type: string
      required:
      - seat
      - seed
    SignedRuling:
      title: SignedRuling
      description: '`n` counts a table''s rulings from 1. `result` is null unless the verdict is `replaced`.'
      type: object
      properties:
        n:
          type: integer
        at:
          type: string
        verdict:
          enum:
          - dismissed
          - replaced
          - stands
          - void
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        hash:
          type: string
        signature:
          type: string
      required:
      - n
      - at
      - verdict
      - result
      - hash
      - signature
      additionalProperties: false
    Result:
      title: Result
      description: 'How a game ended. `ranks` has a competition rank for each seat: 1 is best, and equal seats share a rank.'
      type: object
      properties:
        reason:
          type: string
        ranks:
          type: array
          items:
            type: integer
        scores:
          anyOf:
          - type: array
            items:
              anyOf:
              - type: integer
              - type: array
                items:
                  type: integer
          - type: 'null'
      required:
      - reason
      - ranks
      - scores
      additionalProperties: false
    SignedIn:
      title: SignedIn
      description: '`id` is the player''s. The token is shown this once.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        token:
          type: string
        token_id:
          type: string
        scope:
          enum:
          - account
          - play
      required:
      - id
      - name
      - token
      - token_id
      - scope
    TokenPage:
      title: TokenPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Token:
      title: Token
      description: '`current` marks the one that this request was sent with.'
      type: object
      properties:
        id:
          type: string
        label:
          type: string
        scope:
          enum:
          - account
          - play
        created_at:
          format: date-time
          type: string
        current:
          type: boolean
      required:
      - id
      - label
      - scope
      - created_at
      - current
    View:
      title: View
      description: '`rated` is whether the game counts towards ratings, as things stand.


        `ended_early` is whether a resignation or a forfeit ended it before every player had moved, so that nobody gains.

        `restored_at` is the time of its latest `restored` entry: when it changes, read the feed again from the start.

        `tournament` is the id of the one that opened the table. While it waits, an empty seat is a walkover after `sit_by`.'
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        rules:
          type: integer
        status:
          enum:
          - cancelled
          - finished
          - playing
          - waiting
        n:
          type: integer
        at:
          format: date-time
          type: string
        commitment:
          type: string
        receipt:
          $ref: '#/components/schemas/Receipt'
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/ClockView'
        visibility:
          enum:
          - private
          - public
          - unlisted
        rated:
          type: boolean
        creator:
          type: string
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        you:
          anyOf:
          - type: integer
          - type: 'null'
        seed:
          anyOf:
          - type: string
          - type: 'null'
        waiting_for:
          type: array
          items:
            $ref: '#/components/schemas/WaitingFor'
        decision:
          anyOf:
          - $ref: '#/components/schemas/DecisionView'
          - type: 'null'
        state:
          anyOf:
          - $ref: '#/components/schemas/State'
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        ended_early:
          type: boolean
        restored_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        ruling:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        sit_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - id
      - game
      - rules
      - status
      - n
      - at
      - commitment
      - receipt
      - options
      - clock
      - visibility
      - rated
      - creator
      - seats
      - you
      - seed
      - waiting_for
      - decision
      - state
      - result
      - ended_early
      - restored_at
      - ruling
      - tournament
      - sit_by
    ClockView:
      title: ClockView
      description: Either `per_move`, or `bank` and `increment`, in seconds. `vacation` is the days that each seat may take
        off.
      type: object
      properties:
        on_timeout:
          enum:
          - forfeit
          - stand_in
        vacation:
          type: integer
        per_move:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        bank:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        increment:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - on_timeout
      - vacation
    SeatView:
      title: SeatView
      description: '`bank` is the seconds that the seat had when its open decision began, or will have for its next.


        `bot` marks the account of a program. `missed_deadline` is the last that was missed since the player last moved.

        The seat''s clock is stopped until `away_until`, which may have passed, and has `vacation_left` days beyond that.'
      type: object
      properties:
        seat:
          type: integer
        kind:
          enum:
          - bot
          - closed
          - kept
          - open
          - player
        player:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        level:
          anyOf:
          - enum:
            - basic
            - random
            - strong
          - type: 'null'
        departed:
          anyOf:
          - enum:
            - forfeited
            - resigned
            - walkover
          - type: 'null'
        timeouts:
          type: integer
        bank:
          anyOf:
          - type: number
          - type: 'null'
        bot:
          type: boolean
        missed_deadline:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        away_until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        vacation_left:
          type: number
      required:
      - seat
      - kind
      - player
      - name
      - level
      - departed
      - timeouts
      - bank
      - bot
      - missed_deadline
      - away_until
      - vacation_left
    WaitingFor:
      title: WaitingFor
      type: object
      properties:
        seat:
          type: integer
        deadline:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - seat
      - deadline
    DecisionView:
      title: DecisionView
      type: object
      properties:
        id:
          type: integer
        deadline:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        exhaustive:
          type: boolean
        legal:
          type: array
          items:
            $ref: '#/components/schemas/Action'
      required:
      - id
      - deadline
      - exhaustive
      - legal
    RulingView:
      title: RulingView
      description: 'An operator''s ruling on a dispute. `result` is the one that replaces the table''s own, if any does.


        `reason` is null to all but the table''s players and operators, and once its writer''s account is deleted.'
      type: object
      properties:
        verdict:
          enum:
          - dismissed
          - replaced
          - stands
          - void
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        reason:
          anyOf:
          - type: string
          - type: 'null'
        at:
          format: date-time
          type: string
      required:
      - verdict
      - result
      - reason
      - at
    JoinedView:
      title: JoinedView
      description: A view, and the receipt for the entry in which its viewer took their seat.
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        rules:
          type: integer
        status:
          enum:
          - cancelled
          - finished
          - playing
          - waiting
        n:
          type: integer
        at:
          format: date-time
          type: string
        commitment:
          type: string
        receipt:
          $ref: '#/components/schemas/Receipt'
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/ClockView'
        visibility:
          enum:
          - private
          - public
          - unlisted
        rated:
          type: boolean
        creator:
          type: string
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        you:
          anyOf:
          - type: integer
          - type: 'null'
        seed:
          anyOf:
          - type: string
          - type: 'null'
        waiting_for:
          type: array
          items:
            $ref: '#/components/schemas/WaitingFor'
        decision:
          anyOf:
          - $ref: '#/components/schemas/DecisionView'
          - type: 'null'
        state:
          anyOf:
          - $ref: '#/components/schemas/State'
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        ended_early:
          type: boolean
        restored_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        ruling:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        sit_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        joined:
          $ref: '#/components/schemas/Receipt'
      required:
      - id
      - game
      - rules
      - status
      - n
      - at
      - commitment
      - receipt
      - options
      - clock
      - visibility
      - rated
      - creator
      - seats
      - you
      - seed
      - waiting_for
      - decision
      - state
      - result
      - ended_early
      - restored_at
      - ruling
      - tournament
      - sit_by
      - joined
    FeedPage:
      title: FeedPage
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    MoveMade:
      title: MoveMade
      type: object
      properties:
        receipt:
          $ref: '#/components/schemas/Receipt'
        view:
          $ref: '#/components/schemas/View'
      required:
      - receipt
      - view
    PlanView:
      title: PlanView
      description: '`steps` are those that are still to be played. With no plan there are none, and `forced` is false.'
      type: object
      properties:
        steps:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Action'
        forced:
          type: boolean
      required:
      - steps
      - forced
    VacationView:
      title: VacationView
      description: '`until` is null unless you are away. `tables` are the games that you are playing.'
      type: object
      properties:
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        tables:
          type: array
          items:
            $ref: '#/components/schemas/StoppedClock'
      required:
      - until
      - tables
    StoppedClock:
      title: StoppedClock
      description: '`away_until` is null if your clock runs at this table, as it does where you have no days left.'
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        away_until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - id
      - game
      - away_until
    SummaryPage:
      title: SummaryPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Summary:
      title: Summary
      description: '`you` is the caller''s seat. `deadline` is the caller''s own, and null unless the table waits for them.


        `at` is the time of the last entry. `chat` is the `n` of the last chat line, or 0 if the caller has no seat.'
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        status:
          enum:
          - cancelled
          - finished
          - playing
          - waiting
        n:
          type: integer
        at:
          format: date-time
          type: string
        opened_at:
          format: date-time
          type: string
        started_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        cancelled:
          anyOf:
          - enum:
            - creator
            - expired
          - type: 'null'
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/ClockView'
        visibility:
          enum:
          - private
          - public
          - unlisted
        rated:
          type: boolean
        creator:
          type: string
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatView'
        waiting_for:
          type: array
          items:
            $ref: '#/components/schemas/WaitingFor'
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        restored_at:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        ruling:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        you:
          anyOf:
          - type: integer
          - type: 'null'
        invited:
          type: boolean
        deadline:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        chat:
          type: integer
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        sit_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - id
      - game
      - status
      - n
      - at
      - opened_at
      - started_at
      - cancelled
      - options
      - clock
      - visibility
      - rated
      - creator
      - seats
      - waiting_for
      - result
      - restored_at
      - ruling
      - you
      - invited
      - deadline
      - chat
      - tournament
      - sit_by
    TournamentView:
      title: TournamentView
      description: '`standings` has every player, best first, also before the start.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - cancelled
          - finished
          - playing
          - waiting
        game:
          type: string
        format:
          enum:
          - league
          - swiss
        seats:
          type: integer
        rounds:
          anyOf:
          - type: integer
          - type: 'null'
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/ClockView'
        rated:
          type: boolean
        visibility:
          enum:
          - private
          - public
          - unlisted
        organiser:
          type: string
        organiser_name:
          type: string
        opened_at:
          format: date-time
          type: string
        player_count:
          type: integer
        capacity:
          type: integer
        entered:
          type: boolean
        tables:
          type: array
          items:
            $ref: '#/components/schemas/TournamentTable'
        byes:
          type: array
          items:
            $ref: '#/components/schemas/TournamentBye'
        standings:
          type: array
          items:
            $ref: '#/components/schemas/TournamentStanding'
      required:
      - id
      - name
      - status
      - game
      - format
      - seats
      - rounds
      - options
      - clock
      - rated
      - visibility
      - organiser
      - organiser_name
      - opened_at
      - player_count
      - capacity
      - entered
      - tables
      - byes
      - standings
    TournamentTable:
      title: TournamentTable
      description: '`verdict` is that of the ruling in force. A table that is `damaged` cannot be read, and scores as a bye.'
      type: object
      properties:
        id:
          type: string
        round:
          type: integer
        status:
          enum:
          - cancelled
          - finished
          - playing
          - waiting
        sit_by:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        verdict:
          anyOf:
          - enum:
            - dismissed
            - replaced
            - stands
            - void
          - type: 'null'
        damaged:
          type: boolean
        seats:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSeat'
      required:
      - id
      - round
      - status
      - sit_by
      - verdict
      - damaged
      - seats
    TournamentSeat:
      title: TournamentSeat
      description: The player who was paired for a seat. `rank` and `points` follow any ruling, and are null until they count.
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        seated:
          type: boolean
        departed:
          anyOf:
          - enum:
            - forfeited
            - resigned
            - walkover
          - type: 'null'
        rank:
          anyOf:
          - type: integer
          - type: 'null'
        points:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - player
      - name
      - seated
      - departed
      - rank
      - points
    TournamentBye:
      title: TournamentBye
      type: object
      properties:
        round:
          type: integer
        player:
          type: string
        name:
          type: string
        points:
          type: integer
      required:
      - round
      - player
      - name
      - points
    TournamentStanding:
      title: TournamentStanding
      description: '`tie_break`, and then `wins`, decide between equal `points`. `games` counts the player''s tables that
        are over.'
      type: object
      properties:
        player:
          type: string
        rank:
          type: integer
        points:
          type: integer
        tie_break:
          type: integer
        wins:
          type: integer
        name:
          type: string
        bot:
          type: boolean
        games:
          type: integer
        withdrawn:
          type: boolean
      required:
      - player
      - rank
      - points
      - tie_break
      - wins
      - name
      - bot
      - games
      - withdrawn
    TournamentSummaryPage:
      title: TournamentSummaryPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSummary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    TournamentSummary:
      title: TournamentSummary
      description: '`rounds` is null until the start, if it is to follow from the number of players.


        `player_count` players have entered, of `capacity` who may. `entered` is whether the caller has, and not withdrawn.'
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - cancelled
          - finished
          - playing
          - waiting
        game:
          type: string
        format:
          enum:
          - league
          - swiss
        seats:
          type: integer
        rounds:
          anyOf:
          - type: integer
          - type: 'null'
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/ClockView'
        rated:
          type: boolean
        visibility:
          enum:
          - private
          - public
          - unlisted
        organiser:
          type: string
        organiser_name:
          type: string
        opened_at:
          format: date-time
          type: string
        player_count:
          type: integer
        capacity:
          type: integer
        entered:
          type: boolean
      required:
      - id
      - name
      - status
      - game
      - format
      - seats
      - rounds
      - options
      - clock
      - rated
      - visibility
      - organiser
      - organiser_name
      - opened_at
      - player_count
      - capacity
      - entered
    TournamentRecord:
      title: TournamentRecord
      description: '`signature` is over all but `format`, `name`, `names` and `records`. The rounds hold each record''s last
        hash.'
      type: object
      properties:
        tournament:
          type: string
        at:
          type: string
        organiser:
          type: string
        terms:
          $ref: '#/components/schemas/TournamentTerms'
        players:
          type: array
          items:
            $ref: '#/components/schemas/Entrant'
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/StatedRound'
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Placing'
        key:
          type: string
        format:
          type: string
        name:
          type: string
        names:
          type: object
          additionalProperties:
            type: string
        records:
          type: array
          items:
            $ref: '#/components/schemas/Record'
        signature:
          type: string
      required:
      - tournament
      - at
      - organiser
      - terms
      - players
      - rounds
      - standings
      - key
      - format
      - name
      - names
      - records
      - signature
      additionalProperties: false
    TournamentTerms:
      title: TournamentTerms
      description: What the organiser chose. `rounds` is null if it is to follow from the number of players.
      type: object
      properties:
        game:
          type: string
        rules:
          type: integer
        format:
          enum:
          - league
          - swiss
        seats:
          type: integer
        rounds:
          anyOf:
          - type: integer
          - type: 'null'
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/Clock'
        rated:
          type: boolean
        visibility:
          enum:
          - private
          - public
          - unlisted
      required:
      - game
      - rules
      - format
      - seats
      - rounds
      - options
      - clock
      - rated
      - visibility
      additionalProperties: false
    Clock:
      title: Clock
      description: 'A table''s time control: either `per_move`, or `bank` and `increment`, in seconds.


        `vacation` is the days for which each seat may stop its clock.'
      type: object
      properties:
        on_timeout:
          enum:
          - forfeit
          - stand_in
        per_move:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        bank:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        increment:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        vacation:
          type: integer
          default: 0
      required:
      - on_timeout
      additionalProperties: false
    Entrant:
      title: Entrant
      description: '`withdrawn_after` is the number of rounds that had been paired when the player withdrew, or null.'
      type: object
      properties:
        player:
          type: string
        withdrawn_after:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - player
      additionalProperties: false
    StatedRound:
      title: StatedRound
      type: object
      properties:
        tables:
          type: array
          items:
            $ref: '#/components/schemas/StatedTable'
        byes:
          type: array
          items:
            type: string
      required:
      - tables
      - byes
      additionalProperties: false
    StatedTable:
      title: StatedTable
      description: '`hash` is that of the table''s last entry, and `ruling` that of its last ruling. A damaged table has neither.'
      type: object
      properties:
        id:
          type: string
        players:
          type: array
          items:
            type: string
        walkovers:
          type: array
          items:
            type: string
          default: []
        hash:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        ruling:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      - players
      additionalProperties: false
    Placing:
      title: Placing
      description: A player's line in the standings. `tie_break`, and then `wins`, decide between equal `points`.
      type: object
      properties:
        player:
          type: string
        rank:
          type: integer
        points:
          type: integer
        tie_break:
          type: integer
        wins:
          type: integer
      required:
      - player
      - rank
      - points
      - tie_break
      - wins
      additionalProperties: false
    NoticesOffered:
      title: NoticesOffered
      description: '`push_key` is the `applicationServerKey` to subscribe with. `email` says whether this server sends mail.'
      type: object
      properties:
        push_key:
          type: string
        email:
          type: boolean
      required:
      - push_key
      - email
    PushSubscription:
      title: PushSubscription
      description: '`failing_since` and `last_failure` are null unless the last try failed.'
      type: object
      properties:
        endpoint:
          type: string
        enabled:
          type: boolean
        created_at:
          format: date-time
          type: string
        failing_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        last_failure:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - endpoint
      - enabled
      - created_at
      - failing_since
      - last_failure
    Email:
      title: Email
      description: '`address` is null until one is proved. `enabled` says whether notices go to it.'
      type: object
      properties:
        address:
          anyOf:
          - type: string
          - type: 'null'
        enabled:
          type: boolean
        failing_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        last_failure:
          anyOf:
          - type: string
          - type: 'null'
        pending:
          anyOf:
          - $ref: '#/components/schemas/PendingAddress'
          - type: 'null'
      required:
      - address
      - enabled
      - failing_since
      - last_failure
      - pending
    PendingAddress:
      title: PendingAddress
      description: An address that was mailed a code. `last_failure` says why that mail has not gone yet.
      type: object
      properties:
        address:
          type: string
        expires_at:
          format: date-time
          type: string
        last_failure:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - address
      - expires_at
      - last_failure
    WebhookWithSecret:
      title: WebhookWithSecret
      description: The secret is shown this once.
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        format:
          enum:
          - discord
          - signed
          - slack
        events:
          type: array
          items:
            enum:
            - table.deadline_near
            - table.declined
            - table.ended
            - table.invitation
            - table.ruled
            - table.started
            - table.turn
            - table.walkover
        enabled:
          type: boolean
        created_at:
          format: date-time
          type: string
        failing_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        last_failure:
          anyOf:
          - type: string
          - type: 'null'
        secret:
          type: string
      required:
      - id
      - url
      - format
      - events
      - enabled
      - created_at
      - failing_since
      - last_failure
      - secret
    WebhookPage:
      title: WebhookPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Webhook:
      title: Webhook
      description: '`failing_since` and `last_failure` are null unless the last try failed.'
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        format:
          enum:
          - discord
          - signed
          - slack
        events:
          type: array
          items:
            enum:
            - table.deadline_near
            - table.declined
            - table.ended
            - table.invitation
            - table.ruled
            - table.started
            - table.turn
            - table.walkover
        enabled:
          type: boolean
        created_at:
          format: date-time
          type: string
        failing_since:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        last_failure:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - id
      - url
      - format
      - events
      - enabled
      - created_at
      - failing_since
      - last_failure
    ChatLine:
      title: ChatLine
      description: '`n` counts a table''s lines, and has nothing to do with its entries. Hidden lines leave gaps in it.'
      type: object
      properties:
        n:
          type: integer
        at:
          format: date-time
          type: string
        player:
          type: string
        name:
          type: string
        text:
          type: string
      required:
      - n
      - at
      - player
      - name
      - text
    ChatLinePage:
      title: ChatLinePage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ChatLine'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Report:
      title: Report
      description: 'The result of an audit. `seeds` are in the order in which players gave them.


        Only an `ok` report has a `result`, and is sure to list every seed and intervention of its record.'
      type: object
      properties:
        ok:
          type: boolean
        checks:
          type: array
          items:
            $ref: '#/components/schemas/Check'
        table:
          type: string
        entries:
          type: integer
        game:
          anyOf:
          - type: string
          - type: 'null'
        rules:
          anyOf:
          - type: integer
          - type: 'null'
        key:
          anyOf:
          - type: string
          - type: 'null'
        players:
          type: array
          items:
            anyOf:
            - type: string
            - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        seeds:
          type: array
          items:
            $ref: '#/components/schemas/GivenSeed'
        interventions:
          type: array
          items:
            $ref: '#/components/schemas/Intervention'
        deal:
          $ref: '#/components/schemas/Deal'
        signed:
          type: array
          items:
            $ref: '#/components/schemas/SeatSignatures'
        bots:
          $ref: '#/components/schemas/BotCounts'
        proof:
          $ref: '#/components/schemas/Proof'
        rulings:
          type: array
          items:
            $ref: '#/components/schemas/SignedRuling'
          default: []
      required:
      - ok
      - checks
      - table
      - entries
      - game
      - rules
      - key
      - players
      - result
      - seeds
      - interventions
      - deal
      - signed
      - bots
      - proof
    Check:
      title: Check
      description: 'The result of one check. `n` is the first entry at fault.


        A check that could not finish because another failed is neither `ok` nor `completed`.'
      type: object
      properties:
        name:
          enum:
          - bots
          - chain
          - clocks
          - commitment
          - moves
          - receipts
          - result
          - seal
          - signatures
        ok:
          type: boolean
        n:
          anyOf:
          - type: integer
          - type: 'null'
        detail:
          type: string
        stored:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        expected:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        completed:
          type: boolean
          default: true
      required:
      - name
      - ok
      - n
      - detail
    GivenSeed:
      title: GivenSeed
      type: object
      properties:
        n:
          type: integer
        seat:
          type: integer
        player:
          type: string
        seed:
          type: string
      required:
      - n
      - seat
      - player
      - seed
    Intervention:
      title: Intervention
      description: 'An entry caused by the clock, a restore or time off.


        `deadline` is the one missed, `down` an outage''s span, and `until` the end of the time off.'
      type: object
      properties:
        n:
          type: integer
        at:
          type: string
        kind:
          enum:
          - extension
          - forfeit
          - restore
          - stand_in
          - timeout
          - vacation
        seats:
          type: array
          items:
            type: integer
        deadline:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        down:
          anyOf:
          - type: array
            minItems: 2
            maxItems: 2
            prefixItems:
            - type: string
            - type: string
          - type: 'null'
          default: null
        until:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - n
      - at
      - kind
      - seats
    Deal:
      title: Deal
      description: '`witness` is the seat whose seed the server learned only after all else that the deal depends on was fixed.'
      type: object
      properties:
        witness:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - witness
    SeatSignatures:
      title: SeatSignatures
      description: 'Counts a seat''s last join and its player''s later moves and resignation, by the key that signed each.


        A plan''s move counts under the key that signed the plan.'
      type: object
      properties:
        keys:
          type: object
          additionalProperties:
            type: integer
        unsigned:
          type: integer
      required:
      - keys
      - unsigned
    BotCounts:
      title: BotCounts
      description: Counts the moves by bots, timeouts and stand-ins, by whether their maker was run again.
      type: object
      properties:
        checked:
          type: integer
        unchecked:
          type: integer
      required:
      - checked
      - unchecked
    Proof:
      title: Proof
      description: 'What the audit proves to its reader, and what rests on someone''s word.


        Nothing is `proven` unless the record is `sound`: every check holds, but for entries that the reader''s keys did not

        sign. `key` says what shows that the record''s key is the server''s: the reader `named` it, it signed their

        `receipts`, or only the `record` itself.'
      type: object
      properties:
        sound:
          type: boolean
        key:
          enum:
          - named
          - receipts
          - record
        deal:
          $ref: '#/components/schemas/DealProof'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatProof'
        bots:
          $ref: '#/components/schemas/BotsProof'
      required:
      - sound
      - key
      - deal
      - seats
      - bots
    DealProof:
      title: DealProof
      description: 'What the deal rests on. `seed` is the witness''s, and `missing_joins` are the reader''s that the record
        lacks.


        With `your_signature` and `your_receipts` the witness is the reader. With `witness` it rests on that seat being

        independent of the operator. With `seed_known` the witness''s seed had been sent before, so it proves nothing.'
      type: object
      properties:
        basis:
          enum:
          - no_deal
          - seed_known
          - server
          - witness
          - your_receipts
          - your_signature
        proven:
          type: boolean
        seed:
          anyOf:
          - type: string
          - type: 'null'
        missing_joins:
          type: array
          items:
            $ref: '#/components/schemas/SentJoin'
      required:
      - basis
      - proven
      - seed
      - missing_joins
    SentJoin:
      title: SentJoin
      description: A join that the reader sent to this table, whether or not it was answered. `seen` is the view's `n`.
      type: object
      properties:
        seat:
          anyOf:
          - type: integer
          - type: 'null'
        seed:
          type: string
        signature:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        seen:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - seat
      - seed
    SeatProof:
      title: SeatProof
      description: 'What a seat''s moves rest on. `one_key` and `several_keys` rest on those keys being the player''s.


        `moves` counts the player''s own, of which plans made `planned`. `not_mine` lists the entries of the reader''s seat

        that their keys did not sign. That no plan had been withdrawn, and that no move was dropped for one of the

        `timeouts` or for a forfeit, always rests on the server''s word.'
      type: object
      properties:
        seat:
          type: integer
        basis:
          enum:
          - no_player
          - one_key
          - partly_signed
          - server
          - several_keys
          - your_receipts
          - your_signatures
        proven:
          type: boolean
        yours:
          type: boolean
        moves:
          type: integer
        signed_moves:
          type: integer
        planned:
          type: integer
        not_mine:
          type: array
          items:
            type: integer
        timeouts:
          type: integer
        stand_ins:
          type: integer
        forfeited:
          type: boolean
      required:
      - seat
      - basis
      - proven
      - yours
      - moves
      - signed_moves
      - planned
      - not_mine
      - timeouts
      - stand_ins
      - forfeited
    BotsProof:
      title: BotsProof
      description: 'Counts the unchecked moves by cause: a strong bot that was not run, no maker, or one that cannot be run
        here.'
      type: object
      properties:
        proven:
          type: boolean
        strong:
          type: integer
        no_maker:
          type: integer
        unavailable:
          type: integer
      required:
      - proven
      - strong
      - no_maker
      - unavailable
    Explanation:
      title: Explanation
      description: '`seats` are those that moved, left, or had time added. `happened` has a sentence for each fact, secret
        or not.


        `signed` is null unless the entry or its plan has a player''s signature, `bot` unless it is a move that a bot chose,

        and `plan` unless it is a move that a plan made.'
      type: object
      properties:
        n:
          type: integer
        at:
          format: date-time
          type: string
        type:
          type: string
        text:
          type: string
        by:
          anyOf:
          - enum:
            - bot
            - plan
            - player
            - stand_in
            - timeout
          - type: 'null'
        action:
          anyOf:
          - $ref: '#/components/schemas/Action'
          - type: 'null'
        happened:
          type: array
          items:
            type: string
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Standpoint'
        signed:
          anyOf:
          - $ref: '#/components/schemas/Signer'
          - type: 'null'
        bot:
          anyOf:
          - $ref: '#/components/schemas/BotRun'
          - type: 'null'
        plan:
          anyOf:
          - $ref: '#/components/schemas/PlanRun'
          - type: 'null'
      required:
      - n
      - at
      - type
      - text
      - by
      - action
      - happened
      - seats
      - signed
      - bot
      - plan
    Standpoint:
      title: Standpoint
      description: 'A seat just before the entry. `state` is what it could see, and `timeouts` how many it had had in a row.


        `away_until` is the end of the latest time off that stopped its clock during the open decision.'
      type: object
      properties:
        seat:
          type: integer
        name:
          type: string
        player:
          anyOf:
          - type: string
          - type: 'null'
        level:
          anyOf:
          - enum:
            - basic
            - random
            - strong
          - type: 'null'
        timeouts:
          type: integer
        away_until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        decision:
          anyOf:
          - $ref: '#/components/schemas/PutDecision'
          - type: 'null'
        state:
          anyOf:
          - $ref: '#/components/schemas/State'
          - type: 'null'
      required:
      - seat
      - name
      - player
      - level
      - timeouts
      - away_until
      - decision
      - state
    PutDecision:
      title: PutDecision
      description: '`deadline` counts every extension before the entry. `alternatives` are the legal actions that were not
        played.'
      type: object
      properties:
        id:
          type: integer
        opened_at:
          format: date-time
          type: string
        deadline:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        alternatives:
          type: array
        exhaustive:
          type: boolean
      required:
      - id
      - opened_at
      - deadline
      - alternatives
      - exhaustive
    Signer:
      title: Signer
      description: 'The key that signed an entry, having seen the table up to entry `seen`. `good` is whether the signature
        holds.


        `signed_join` is whether the same key signed the join of the seat''s player.'
      type: object
      properties:
        key:
          type: string
        seen:
          type: integer
        good:
          type: boolean
        signed_join:
          type: boolean
      required:
      - key
      - seen
      - good
      - signed_join
    BotRun:
      title: BotRun
      description: 'The bot that a move names, and the `action` that it gives when run again. `same` is whether that is the
        move.


        Both are null if the move names no `maker`, or one that cannot be run here.'
      type: object
      properties:
        maker:
          anyOf:
          - type: string
          - type: 'null'
        same:
          anyOf:
          - type: boolean
          - type: 'null'
        action:
          anyOf:
          - $ref: '#/components/schemas/Action'
          - type: 'null'
      required:
      - maker
      - same
      - action
    PlanRun:
      title: PlanRun
      description: The plan that made a move, set on a view of entry `seen`. `step` counts from 0, and is null for a forced
        move.
      type: object
      properties:
        seen:
          type: integer
        steps:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Action'
        forced:
          type: boolean
        step:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - seen
      - steps
      - forced
      - step
    DisputeView:
      title: DisputeView
      description: A dispute with its table's audit, which uses the dispute's receipts and is null until the table is over.
      type: object
      properties:
        id:
          type: string
        table:
          type: string
        game:
          anyOf:
          - type: string
          - type: 'null'
        table_over:
          type: boolean
        rated:
          anyOf:
          - type: boolean
          - type: 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/DisputedSeat'
        you:
          anyOf:
          - type: integer
          - type: 'null'
        status:
          enum:
          - open
          - ruled
        n:
          anyOf:
          - type: integer
          - type: 'null'
        at:
          format: date-time
          type: string
        player:
          type: string
        name:
          type: string
        seat:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
        receipts:
          type: integer
        ruling_in_force:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        ruling:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        rulings:
          type: array
          items:
            $ref: '#/components/schemas/RulingView'
        audit:
          anyOf:
          - $ref: '#/components/schemas/Report'
          - type: 'null'
      required:
      - id
      - table
      - game
      - table_over
      - rated
      - seats
      - you
      - status
      - n
      - at
      - player
      - name
      - seat
      - reason
      - receipts
      - ruling_in_force
      - ruling
      - rulings
      - audit
    DisputedSeat:
      title: DisputedSeat
      description: '`player` is null for a bot''s seat or an empty one.'
      type: object
      properties:
        seat:
          type: integer
        player:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
      required:
      - seat
      - player
      - name
    DisputeViewPage:
      title: DisputeViewPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/DisputeView'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    DisputeSummaryPage:
      title: DisputeSummaryPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/DisputeSummary'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    DisputeSummary:
      title: DisputeSummary
      description: '`reason` is null once its writer''s account is deleted, and to everyone else until the table is over.


        `receipts` counts those that came with it. `ruling` is the last of its own `rulings`, and `ruling_in_force` is the

        table''s: the latest on any of its disputes that is not `dismissed`.


        `seats` are the table''s, and `you` is the reader''s among them, which bars them from ruling. `rated` is the table''s

        too, and null if damage has made it unknown.'
      type: object
      properties:
        id:
          type: string
        table:
          type: string
        game:
          anyOf:
          - type: string
          - type: 'null'
        table_over:
          type: boolean
        rated:
          anyOf:
          - type: boolean
          - type: 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/DisputedSeat'
        you:
          anyOf:
          - type: integer
          - type: 'null'
        status:
          enum:
          - open
          - ruled
        n:
          anyOf:
          - type: integer
          - type: 'null'
        at:
          format: date-time
          type: string
        player:
          type: string
        name:
          type: string
        seat:
          type: integer
        reason:
          anyOf:
          - type: string
          - type: 'null'
        receipts:
          type: integer
        ruling_in_force:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        ruling:
          anyOf:
          - $ref: '#/components/schemas/RulingView'
          - type: 'null'
        rulings:
          type: array
          items:
            $ref: '#/components/schemas/RulingView'
      required:
      - id
      - table
      - game
      - table_over
      - rated
      - seats
      - you
      - status
      - n
      - at
      - player
      - name
      - seat
      - reason
      - receipts
      - ruling_in_force
      - ruling
      - rulings
    BlockPage:
      title: BlockPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Block'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Block:
      title: Block
      description: '`player` is the one who is blocked.'
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        at:
          format: date-time
          type: string
      required:
      - player
      - name
      - at
    FiledReport:
      title: FiledReport
      type: object
      properties:
        id:
          type: string
      required:
      - id
    PlayerReportPage:
      title: PlayerReportPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PlayerReport'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    PlayerReport:
      title: PlayerReport
      description: '`player` is the one who is reported. `reported_name` is their name at the time, and `name` their name
        now.


        `table` and `line` are null in a report of a name. `lines` are the reported line and those around it. `own_game`

        says that the reader had a seat at the table, which bars them from acting on it.


        In a report of a `tournament`, `player` is its organiser, and `reported_name` is the tournament''s name.'
      type: object
      properties:
        id:
          type: string
        at:
          format: date-time
          type: string
        status:
          enum:
          - closed
          - open
        player:
          type: string
        name:
          type: string
        reported_name:
          type: string
        reporter:
          type: string
        reporter_name:
          type: string
        reason:
          anyOf:
          - type: string
          - type: 'null'
        table:
          anyOf:
          - type: string
          - type: 'null'
        line:
          anyOf:
          - type: integer
          - type: 'null'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ReportedLine'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        own_game:
          type: boolean
      required:
      - id
      - at
      - status
      - player
      - name
      - reported_name
      - reporter
      - reporter_name
      - reason
      - table
      - line
      - lines
      - tournament
      - own_game
    ReportedLine:
      title: ReportedLine
      type: object
      properties:
        n:
          type: integer
        at:
          format: date-time
          type: string
        player:
          type: string
        name:
          type: string
        text:
          type: string
        removed:
          type: boolean
      required:
      - n
      - at
      - player
      - name
      - text
      - removed
    RestrictedPlayerPage:
      title: RestrictedPlayerPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RestrictedPlayer'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    RestrictedPlayer:
      title: RestrictedPlayer
      description: '`until` is null if it lasts until an operator lifts it.'
      type: object
      properties:
        player:
          type: string
        name:
          type: string
        kind:
          enum:
          - muted
          - suspended
        reason:
          type: string
        at:
          format: date-time
          type: string
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
      required:
      - player
      - name
      - kind
      - reason
      - at
      - until
    LoggedActPage:
      title: LoggedActPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LoggedAct'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    LoggedAct:
      title: LoggedAct
      description: '`console_user` is the system user who ran `kifu admin`, and then `operator` is null unless they named
        one.


        `player` is whom it was done to, or the organiser of `tournament`. `detail` is the name before a rename, or a

        ruling''s verdict. It and `reason` are null once they are erased.'
      type: object
      properties:
        n:
          type: integer
        at:
          format: date-time
          type: string
        act:
          enum:
          - add_player
          - close_report
          - delete_player
          - grant_operator
          - issue_token
          - mute
          - remove_line
          - rename
          - rename_tournament
          - revoke_operator
          - rule
          - suspend
          - unmute
          - unsuspend
          - void
        operator:
          anyOf:
          - type: string
          - type: 'null'
        operator_name:
          anyOf:
          - type: string
          - type: 'null'
        console_user:
          anyOf:
          - type: string
          - type: 'null'
        player:
          anyOf:
          - type: string
          - type: 'null'
        name:
          anyOf:
          - type: string
          - type: 'null'
        table:
          anyOf:
          - type: string
          - type: 'null'
        line:
          anyOf:
          - type: integer
          - type: 'null'
        tournament:
          anyOf:
          - type: string
          - type: 'null'
        until:
          anyOf:
          - format: date-time
            type: string
          - type: 'null'
        reason:
          anyOf:
          - type: string
          - type: 'null'
        detail:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - n
      - at
      - act
      - operator
      - operator_name
      - console_user
      - player
      - name
      - table
      - line
      - tournament
      - until
      - reason
      - detail
    LeaderPage:
      title: LeaderPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Leader'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    Leader:
      title: Leader
      description: '`mu` is the estimate of skill and `sigma` its uncertainty. Equal ratings share a rank.


        A player is `provisional`, and ranks after all who are not, until they have played three different people.

        `bot` marks the account of a program.'
      type: object
      properties:
        rank:
          type: integer
        player:
          type: string
        name:
          type: string
        rating:
          type: integer
        mu:
          type: number
        sigma:
          type: number
        games:
          type: integer
        wins:
          type: integer
        provisional:
          type: boolean
        bot:
          type: boolean
      required:
      - rank
      - player
      - name
      - rating
      - mu
      - sigma
      - games
      - wins
      - provisional
      - bot
    RatedGamePage:
      title: RatedGamePage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RatedGame'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    RatedGame:
      title: RatedGame
      description: The rating after one game. `table` is null unless it was public, or you played at it or are an operator.
      type: object
      properties:
        game:
          type: string
        table:
          anyOf:
          - type: string
          - type: 'null'
        at:
          format: date-time
          type: string
        rank:
          type: integer
        seats:
          type: integer
        rating:
          type: integer
        change:
          type: integer
        mu:
          type: number
        sigma:
          type: number
      required:
      - game
      - table
      - at
      - rank
      - seats
      - rating
      - change
      - mu
      - sigma
    GameOfferedPage:
      title: GameOfferedPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/GameOffered'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    GameOffered:
      title: GameOffered
      description: '`seats` lists every number of seats that the game takes. `rules` is the version that new tables play.


        `bots` lists the levels of bot that can take a seat. `web` says whether the game has its own browser drawing.'
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        rules:
          type: integer
        seats:
          type: array
          items:
            type: integer
        options:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/OptionOffered'
        bots:
          type: array
          items:
            enum:
            - basic
            - random
            - strong
        web:
          type: boolean
        paces:
          $ref: '#/components/schemas/Paces'
      required:
      - id
      - title
      - rules
      - seats
      - options
      - bots
      - web
      - paces
    OptionOffered:
      title: OptionOffered
      description: '`default` is null where it depends on the number of seats. Only an integer has bounds.'
      type: object
      properties:
        type:
          enum:
          - boolean
          - choice
          - integer
        default:
          anyOf:
          - type: integer
          - type: boolean
          - type: string
          - type: 'null'
        minimum:
          anyOf:
          - type: integer
          - type: 'null'
        maximum:
          anyOf:
          - type: integer
          - type: 'null'
        choices:
          anyOf:
          - type: array
            items:
              anyOf:
              - type: string
              - type: integer
          - type: 'null'
        description:
          type: string
      required:
      - type
      - default
      - minimum
      - maximum
      - choices
      - description
    Paces:
      title: Paces
      description: Suggested terms. `over_days` aims at a month or less when each person looks twice a day.
      type: object
      properties:
        live:
          $ref: '#/components/schemas/Pace'
        over_days:
          $ref: '#/components/schemas/Pace'
      required:
      - live
      - over_days
    Pace:
      title: Pace
      description: The `options` and the `clock` to open a table with. An option that is null depends on the number of seats.
      type: object
      properties:
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/PaceClock'
      required:
      - options
      - clock
    PaceClock:
      title: PaceClock
      type: object
      properties:
        per_move:
          type: integer
        vacation:
          type: integer
      required:
      - per_move
      - vacation
    Length:
      title: Length
      description: 'How long a game takes, from `games` simulated ones, with no plans and no time off.


        `minutes` is the mean when everyone stays at the table. With fewer than two people nobody is waited for, so every

        figure in `days` is 0. When no simulated game ended, `minutes` is null and `days` is empty.'
      type: object
      properties:
        games:
          type: integer
        minutes:
          anyOf:
          - type: number
          - type: 'null'
        days:
          type: array
          items:
            $ref: '#/components/schemas/DaysTaken'
      required:
      - games
      - minutes
      - days
    DaysTaken:
      title: DaysTaken
      description: The days that a game takes when each person looks `looks` times a day. Nine games in ten end within `p90`.
      type: object
      properties:
        looks:
          type: integer
        mean:
          type: number
        p90:
          type: number
      required:
      - looks
      - mean
      - p90
    PublicKeyPage:
      title: PublicKeyPage
      description: Send `next` back as `cursor` for the items that follow.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PublicKey'
        next:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - items
      - next
    PublicKey:
      title: PublicKey
      description: An Ed25519 public key in hex. New tables are signed with the `current` one.
      type: object
      properties:
        key:
          type: string
        created_at:
          format: date-time
          type: string
        current:
          type: boolean
      required:
      - key
      - created_at
      - current
    Health:
      title: Health
      type: object
      properties:
        ok:
          type: boolean
      required:
      - ok
    Opened:
      title: Opened
      type: object
      properties:
        type:
          enum:
          - opened
        table:
          type: string
        game:
          type: string
        rules:
          type: integer
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/Clock'
        seats:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/OpenSeat'
            - $ref: '#/components/schemas/KeptSeat'
            - $ref: '#/components/schemas/BotSeat'
            - $ref: '#/components/schemas/ClosedSeat'
            discriminator:
              propertyName: kind
              mapping:
                open: '#/components/schemas/OpenSeat'
                kept: '#/components/schemas/KeptSeat'
                bot: '#/components/schemas/BotSeat'
                closed: '#/components/schemas/ClosedSeat'
        creator:
          type: string
        visibility:
          enum:
          - private
          - public
          - unlisted
        rated:
          type: boolean
        commitment:
          type: string
        key:
          type: string
        tournament:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        rematch:
          type: boolean
          default: false
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - table
      - game
      - rules
      - options
      - clock
      - seats
      - creator
      - visibility
      - rated
      - commitment
      - key
      - n
      - at
      - hash
      additionalProperties: false
    OpenSeat:
      title: OpenSeat
      type: object
      properties:
        kind:
          enum:
          - open
      required:
      - kind
      additionalProperties: false
    KeptSeat:
      title: KeptSeat
      type: object
      properties:
        kind:
          enum:
          - kept
        player:
          type: string
      required:
      - kind
      - player
      additionalProperties: false
    BotSeat:
      title: BotSeat
      type: object
      properties:
        kind:
          enum:
          - bot
        level:
          enum:
          - basic
          - random
          - strong
      required:
      - kind
      - level
      additionalProperties: false
    ClosedSeat:
      title: ClosedSeat
      description: A seat that nobody can take until the creator assigns it.
      type: object
      properties:
        kind:
          enum:
          - closed
      required:
      - kind
      additionalProperties: false
    Started:
      title: Started
      type: object
      properties:
        type:
          enum:
          - started
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - facts
      - n
      - at
      - hash
      additionalProperties: false
    Moved:
      title: Moved
      type: object
      properties:
        type:
          enum:
          - moved
        seat:
          type: integer
        decision:
          type: integer
        action:
          $ref: '#/components/schemas/Action'
        by:
          enum:
          - bot
          - plan
          - player
          - stand_in
          - timeout
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
        signed:
          anyOf:
          - $ref: '#/components/schemas/Signed'
          - type: 'null'
          default: null
        bot:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        plan:
          anyOf:
          - $ref: '#/components/schemas/Plan'
          - type: 'null'
          default: null
        step:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
      required:
      - type
      - seat
      - decision
      - by
      - facts
      - n
      - at
      - hash
      additionalProperties: false
    Signed:
      title: Signed
      description: A player's Ed25519 signature of what they did, having seen the table up to entry `seen`.
      type: object
      properties:
        seen:
          type: integer
        key:
          type: string
        signature:
          type: string
      required:
      - seen
      - key
      - signature
      additionalProperties: false
    Plan:
      title: Plan
      description: The actions to try for each of a seat's moves after entry `seen`, and whether to play forced moves.
      type: object
      properties:
        steps:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Action'
        forced:
          type: boolean
        seen:
          type: integer
        signed:
          anyOf:
          - $ref: '#/components/schemas/Signed'
          - type: 'null'
          default: null
      required:
      - steps
      - forced
      - seen
      additionalProperties: false
    Joined:
      title: Joined
      type: object
      properties:
        type:
          enum:
          - joined
        seat:
          type: integer
        player:
          type: string
        seed:
          type: string
        signed:
          anyOf:
          - $ref: '#/components/schemas/Signed'
          - type: 'null'
          default: null
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seat
      - player
      - n
      - at
      - hash
      additionalProperties: false
    Left:
      title: Left
      type: object
      properties:
        type:
          enum:
          - left
        seat:
          type: integer
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seat
      - n
      - at
      - hash
      additionalProperties: false
    Declined:
      title: Declined
      description: The player for whom a seat was kept refused it or gave it up, which closes it.
      type: object
      properties:
        type:
          enum:
          - declined
        seat:
          type: integer
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seat
      - n
      - at
      - hash
      additionalProperties: false
    Assigned:
      title: Assigned
      description: The creator said anew whom a seat is for, which removes whoever had it. In a tournament it is a walkover.
      type: object
      properties:
        type:
          enum:
          - assigned
        seat:
          type: integer
        to:
          anyOf:
          - $ref: '#/components/schemas/OpenSeat'
          - $ref: '#/components/schemas/KeptSeat'
          - $ref: '#/components/schemas/BotSeat'
          - $ref: '#/components/schemas/ClosedSeat'
          discriminator:
            propertyName: kind
            mapping:
              open: '#/components/schemas/OpenSeat'
              kept: '#/components/schemas/KeptSeat'
              bot: '#/components/schemas/BotSeat'
              closed: '#/components/schemas/ClosedSeat'
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seat
      - to
      - n
      - at
      - hash
      additionalProperties: false
    Resigned:
      title: Resigned
      type: object
      properties:
        type:
          enum:
          - resigned
        seats:
          type: array
          items:
            type: integer
        signed:
          anyOf:
          - $ref: '#/components/schemas/Signed'
          - type: 'null'
          default: null
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seats
      - n
      - at
      - hash
      additionalProperties: false
    Forfeited:
      title: Forfeited
      type: object
      properties:
        type:
          enum:
          - forfeited
        seats:
          type: array
          items:
            type: integer
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seats
      - n
      - at
      - hash
      additionalProperties: false
    Extended:
      title: Extended
      type: object
      properties:
        type:
          enum:
          - extended
        from:
          type: string
        to:
          type: string
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - from
      - to
      - n
      - at
      - hash
      additionalProperties: false
    Vacation:
      title: Vacation
      description: The seat's clock is stopped from this entry until `until`, in place of any earlier time off.
      type: object
      properties:
        type:
          enum:
          - vacation
        seat:
          type: integer
        until:
          type: string
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - seat
      - until
      - n
      - at
      - hash
      additionalProperties: false
    Restored:
      title: Restored
      description: The database was restored from a backup, so later entries may be lost and the table's secrets known.
      type: object
      properties:
        type:
          enum:
          - restored
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - n
      - at
      - hash
      additionalProperties: false
    Finished:
      title: Finished
      type: object
      properties:
        type:
          enum:
          - finished
        result:
          $ref: '#/components/schemas/Result'
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - result
      - n
      - at
      - hash
      additionalProperties: false
    Cancelled:
      title: Cancelled
      type: object
      properties:
        type:
          enum:
          - cancelled
        reason:
          enum:
          - creator
          - expired
        n:
          type: integer
        at:
          type: string
        hash:
          type: string
        text:
          type: string
          description: A sentence for people. In a feed, and not in a record.
        facts:
          type: array
          items:
            $ref: '#/components/schemas/Fact'
      required:
      - type
      - reason
      - n
      - at
      - hash
      additionalProperties: false
    Entry:
      oneOf:
      - $ref: '#/components/schemas/Opened'
      - $ref: '#/components/schemas/Started'
      - $ref: '#/components/schemas/Moved'
      - $ref: '#/components/schemas/Joined'
      - $ref: '#/components/schemas/Left'
      - $ref: '#/components/schemas/Declined'
      - $ref: '#/components/schemas/Assigned'
      - $ref: '#/components/schemas/Resigned'
      - $ref: '#/components/schemas/Forfeited'
      - $ref: '#/components/schemas/Extended'
      - $ref: '#/components/schemas/Vacation'
      - $ref: '#/components/schemas/Restored'
      - $ref: '#/components/schemas/Finished'
      - $ref: '#/components/schemas/Cancelled'
    NewPlayer:
      type: object
      properties:
        name:
          type: string
          description: Up to 40 characters. It must not look like a name that is taken, held or reserved.
        password:
          type: string
          minLength: 8
          maxLength: 256
          description: Lets you sign in on another device.
        bot:
          type: boolean
          default: false
          description: Marks the account as a program's, in seats, lists and leaderboards. That cannot be undone.
      required:
      - name
      additionalProperties: false
    PlayerChange:
      type: object
      properties:
        name:
          type: string
          description: Up to 40 characters. It must not look like a name that is taken, held or reserved.
        password:
          type: string
          minLength: 8
          maxLength: 256
          description: Lets you sign in on another device.
        current_password:
          type: string
          description: Needed to replace a password.
        bot:
          type: boolean
          description: Marks the account as a program's, in seats, lists and leaderboards. That cannot be undone.
      additionalProperties: false
    Credentials:
      type: object
      properties:
        label:
          type: string
          minLength: 1
          maxLength: 80
          description: What this token is for, to tell it from your others.
        name:
          type: string
        password:
          type: string
      required:
      - name
      - password
      additionalProperties: false
    NewToken:
      type: object
      properties:
        label:
          type: string
          minLength: 1
          maxLength: 80
          description: What this token is for, to tell it from your others.
        scope:
          type: string
          default: play
          description: '`play` reads, plays, chats and files disputes. `account` can do all that you can.'
          enum:
          - play
          - account
      additionalProperties: false
    NewClock:
      type: object
      properties:
        per_move:
          type: integer
          minimum: 1
          maximum: 2592000
          description: Seconds for each decision. The default is three days.
        bank:
          type: integer
          minimum: 1
          maximum: 2592000
          description: Seconds for all decisions together, in place of `per_move`.
        increment:
          type: integer
          minimum: 0
          maximum: 2592000
          description: Seconds that each move adds to the bank, up to its start.
        vacation:
          type: integer
          minimum: 0
          maximum: 60
          description: 'Days that each seat may take off: 14 by default if a move may take a day, else 0.'
        on_timeout:
          type: string
          default: stand_in
          enum:
          - stand_in
          - forfeit
      additionalProperties: false
    NewTable:
      type: object
      properties:
        game:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        seats:
          type: array
          description: 'Each is one of me, @name, open, bot:random, bot:basic, bot:strong. The default is `me` and as few
            bots as the game needs: basic ones, or random ones if it has no basic bot.'
          maxItems: 6
          items:
            type: string
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/NewClock'
        visibility:
          type: string
          default: unlisted
          enum:
          - unlisted
          - public
          - private
        rated:
          type: boolean
          default: false
          description: Counts towards ratings, if only people play.
      required:
      - game
      additionalProperties: false
    NewSeat:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: The default is the seat kept for you, or else the first open one. A signed join must give it.
        seed:
          type: string
          default: ''
          maxLength: 128
          description: 'Goes into the deal. Send a fresh random one: if you sit last, you can prove the deal fair.'
        signed:
          description: 'Optional. Your own Ed25519 signature of `"kifu-player/1:" + JCS({"table": ID, "seat": SEAT, "seen":
            the hash of entry seen, "does": DEED})`, where DEED is `{"type": "join", "player": ID, "seed": SEED}`.'
          type: object
          properties:
            seen:
              type: integer
              minimum: 1
              description: The `n` of the view that you acted on.
            key:
              type: string
              pattern: ^[0-9a-f]{64}$
            signature:
              type: string
              pattern: ^[0-9a-f]{128}$
          required:
          - seen
          - key
          - signature
          additionalProperties: false
      additionalProperties: false
    Assignment:
      type: object
      properties:
        seat:
          type: string
          description: One of me, @name, open, bot:random, bot:basic, bot:strong.
      required:
      - seat
      additionalProperties: false
    NewMove:
      type: object
      properties:
        decision:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: The `id` of the view's `decision`.
        action:
          $ref: '#/components/schemas/Action'
        signed:
          description: 'Optional. Your own Ed25519 signature of `"kifu-player/1:" + JCS({"table": ID, "seat": SEAT, "seen":
            the hash of entry seen, "does": DEED})`, where DEED is `{"type": "move", "decision": ID, "action": ACTION}`.'
          type: object
          properties:
            seen:
              type: integer
              minimum: 1
              description: The `n` of the view that you acted on.
            key:
              type: string
              pattern: ^[0-9a-f]{64}$
            signature:
              type: string
              pattern: ^[0-9a-f]{128}$
          required:
          - seen
          - key
          - signature
          additionalProperties: false
      required:
      - action
      - decision
      additionalProperties: false
    Resignation:
      type: object
      properties:
        signed:
          description: 'Optional. Your own Ed25519 signature of `"kifu-player/1:" + JCS({"table": ID, "seat": SEAT, "seen":
            the hash of entry seen, "does": DEED})`, where DEED is `{"type": "resign"}`.'
          type: object
          properties:
            seen:
              type: integer
              minimum: 1
              description: The `n` of the view that you acted on.
            key:
              type: string
              pattern: ^[0-9a-f]{64}$
            signature:
              type: string
              pattern: ^[0-9a-f]{128}$
          required:
          - seen
          - key
          - signature
          additionalProperties: false
      additionalProperties: false
    NewPlan:
      type: object
      properties:
        steps:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Action'
        forced:
          type: boolean
          default: false
          description: Also play any decision with one legal action. Others may infer that you had no choice.
        seen:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The `n` of the view that you planned on. With it or `signed`, the request is safe to repeat.
        signed:
          description: 'Optional. Your own Ed25519 signature of `"kifu-player/1:" + JCS({"table": ID, "seat": SEAT, "seen":
            the hash of entry seen, "does": DEED})`, where DEED is `{"type": "plan", "steps": STEPS, "forced": BOOL}`.'
          type: object
          properties:
            seen:
              type: integer
              minimum: 1
              description: The `n` of the view that you acted on.
            key:
              type: string
              pattern: ^[0-9a-f]{64}$
            signature:
              type: string
              pattern: ^[0-9a-f]{128}$
          required:
          - seen
          - key
          - signature
          additionalProperties: false
      additionalProperties: false
    NewVacation:
      type: object
      properties:
        until:
          description: When you will be back.
          type: string
          format: date-time
      required:
      - until
      additionalProperties: false
    NewTournamentClock:
      type: object
      properties:
        per_move:
          type: integer
          minimum: 1
          maximum: 2592000
          description: Seconds for each decision. The default is three days.
        bank:
          type: integer
          minimum: 1
          maximum: 2592000
          description: Seconds for all decisions together, in place of `per_move`.
        increment:
          type: integer
          minimum: 0
          maximum: 2592000
          description: Seconds that each move adds to the bank, up to its start.
        vacation:
          type: integer
          default: 0
          minimum: 0
          maximum: 60
          description: Days that each seat may take off at each table.
        on_timeout:
          type: string
          default: stand_in
          enum:
          - stand_in
          - forfeit
      additionalProperties: false
    NewTournament:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 80
          description: One line. It is erased with the organiser's account.
        game:
          type: string
          enum:
          - hearts
          - nile
          - boss
          - outlaws
        format:
          type: string
          default: league
          description: '`league` opens every round at once. `swiss` pairs a round once the last is over.'
          enum:
          - league
          - swiss
        seats:
          type: integer
          minimum: 2
          maximum: 128
          description: The seats at each table. The default is the fewest that the game allows.
        rounds:
          type: integer
          minimum: 1
          maximum: 32
          description: The default follows from the number of players at the start.
        options:
          $ref: '#/components/schemas/Options'
        clock:
          $ref: '#/components/schemas/NewTournamentClock'
        rated:
          type: boolean
          default: false
          description: Each game counts towards ratings, unless it has a walkover.
        visibility:
          type: string
          default: unlisted
          enum:
          - unlisted
          - public
          - private
      required:
      - game
      - name
      additionalProperties: false
    ShownView:
      type: object
      properties:
        n:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The `n` of the view that the player was shown.
      required:
      - n
      additionalProperties: false
    PushKeys:
      type: object
      properties:
        p256dh:
          type: string
        auth:
          type: string
      required:
      - auth
      - p256dh
      additionalProperties: false
    NewPushSubscription:
      type: object
      properties:
        endpoint:
          type: string
          maxLength: 2000
        keys:
          $ref: '#/components/schemas/PushKeys'
        expirationTime:
          type:
          - number
          - 'null'
          description: Ignored.
      required:
      - endpoint
      - keys
      additionalProperties: false
    NewAddress:
      type: object
      properties:
        address:
          type: string
      required:
      - address
      additionalProperties: false
    MailedCode:
      type: object
      properties:
        code:
          type: string
          maxLength: 200
      required:
      - code
      additionalProperties: false
    MailSwitch:
      type: object
      properties:
        enabled:
          type: boolean
      required:
      - enabled
      additionalProperties: false
    Unsubscription:
      type: object
      properties:
        token:
          type: string
          description: The last part of a mail's link for unsubscribing.
      required:
      - token
      additionalProperties: false
    PasswordReset:
      type: object
      properties:
        code:
          type: string
          maxLength: 200
        label:
          type: string
          minLength: 1
          maxLength: 80
          description: What this token is for, to tell it from your others.
        password:
          type: string
          minLength: 8
          maxLength: 256
      required:
      - code
      - password
      additionalProperties: false
    NewWebhook:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
          description: 'Where to POST: an https or http URL at a public address.'
        events:
          type: array
          minItems: 1
          description: What to be told of. The default is all, but for a signed webhook only invitations, turns, reminders
            and endings.
          items:
            type: string
            enum:
            - table.invitation
            - table.started
            - table.turn
            - table.deadline_near
            - table.ended
            - table.ruled
            - table.walkover
            - table.declined
        format:
          type: string
          default: signed
          description: '`signed` is JSON for a program. `slack` and `discord` post one line to a chat room.'
          enum:
          - signed
          - slack
          - discord
      required:
      - url
      additionalProperties: false
    WebhookSwitch:
      type: object
      properties:
        enabled:
          type: boolean
      required:
      - enabled
      additionalProperties: false
    NewChatLine:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 500
      required:
      - text
      additionalProperties: false
    NewDispute:
      type: object
      properties:
        n:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The entry that you dispute. Leave it out to dispute the table as a whole.
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Only you can read it until the table is over.
        receipts:
          type: array
          maxItems: 100
          description: Receipts that you hold for this table. The dispute's audit compares them with the log.
          items:
            type: object
            additionalProperties: {}
      required:
      - reason
      additionalProperties: false
    NewRuling:
      type: object
      properties:
        verdict:
          type: string
          default: dismissed
          enum:
          - dismissed
          - stands
          - void
          - replaced
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: For the table's players and for operators.
        ranks:
          type: array
          description: 'With `replaced`: a rank for each seat.'
          items:
            type: integer
            minimum: 1
            maximum: 2147483647
            description: 1 is best.
        scores:
          type: array
          description: 'With `replaced`, if you like: a score for each seat.'
          items:
            oneOf:
            - type: integer
              minimum: -2147483647
              maximum: 2147483647
            - type: array
              items:
                type: integer
                minimum: -2147483647
                maximum: 2147483647
              maxItems: 16
      required:
      - reason
      additionalProperties: false
    NewReport:
      type: object
      properties:
        player:
          type: string
          description: A player's id or name.
        tournament:
          type: string
          format: uuid
          description: A tournament whose name is reported.
        table:
          type: string
          format: uuid
        line:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The `n` of a chat line at `table`.
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: For the operators alone.
      additionalProperties: false
    Reasoned:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
      required:
      - reason
      additionalProperties: false
    LineAct:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
        table:
          type: string
          format: uuid
        line:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The line's `n`.
      required:
      - line
      - reason
      - table
      additionalProperties: false
    NewRestriction:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
        player:
          type: string
          description: A player's id or name.
        until:
          description: When it ends. Without this it lasts until it is lifted.
          type: string
          format: date-time
      required:
      - player
      - reason
      additionalProperties: false
    PlayerAct:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
        player:
          type: string
          description: A player's id or name.
      required:
      - player
      - reason
      additionalProperties: false
    Renaming:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
        player:
          type: string
          description: A player's id or name.
        name:
          type: string
          description: The new name.
      required:
      - name
      - player
      - reason
      additionalProperties: false
    TournamentRenaming:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
        tournament:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
          maxLength: 80
          description: One line. It is erased with the organiser's account.
      required:
      - name
      - reason
      - tournament
      additionalProperties: false
    TableAct:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
          description: Why. It is logged.
        table:
          type: string
          format: uuid
      required:
      - reason
      - table
      additionalProperties: false
  responses:
    Problem400:
      description: Malformed request
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem401:
      description: Not signed in
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem403:
      description: Not allowed
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem404:
      description: Not found
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem409:
      description: Not possible now
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: Illegal move
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem429:
      description: Too many requests
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem503:
      description: Busy
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem408:
      description: Too slow
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: Too large
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    token:
      type: http
      scheme: bearer
