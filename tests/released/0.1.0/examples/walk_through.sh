KIFU=${KIFU:-http://127.0.0.1:8000}
pick() { python3 -c "import json, sys; it = json.load(sys.stdin); print($1)"; }

# Sign up, and open a table of Hearts against three bots.
NAME=ann-$RANDOM
AUTH="Authorization: Bearer $(curl -s $KIFU/v1/players -d '{"name": "'$NAME'"}' | pick 'it["token"]')"
TERMS='{"game": "hearts", "seats": ["@'$NAME'", "bot:basic", "bot:basic", "bot:basic"]}'
TABLE=$KIFU/v1/tables/$(curl -s $KIFU/v1/tables -H "$AUTH" -d "$TERMS" | pick 'it["id"]')

# Sit down with a random seed, so that the server cannot choose the deal, and look at your hand.
curl -s $TABLE/seats -H "$AUTH" -d '{"seed": "'$RANDOM$RANDOM$RANDOM$RANDOM'"}' | pick 'it["state"]["hand"]'

# Post the first of your legal actions. The answer holds a signed receipt.
MOVE=$(curl -s $TABLE -H "$AUTH" | pick 'json.dumps({"decision": it["decision"]["id"], "action": it["decision"]["legal"][0]})')
curl -s $TABLE/moves -H "$AUTH" -d "$MOVE" > move.json

# Read what happened, resign, and see what seat 1 was dealt.
curl -s $TABLE/entries -H "$AUTH" | pick '"\n".join(fact["text"] for entry in it["items"] for fact in entry["facts"])'
curl -s -X POST $TABLE/resign -H "$AUTH" | pick 'it["result"]'
curl -s "$TABLE?at=3&seat=1" | pick 'it["state"]["hand"]'

# Check the whole game without trusting the server.
curl -s $TABLE/record > game.json
.venv/bin/kifu verify game.json --receipt move.json
