KIFU=${KIFU:-http://127.0.0.1:8000}
pick() { python3 -c "import json, sys; it = json.load(sys.stdin); print($1)"; }

# Note the server's key. Sign up, and open a table of Hearts against three bots.
KEY=$(curl -s $KIFU/v1/keys | pick 'it["items"][-1]["key"]')
NAME=ann-$RANDOM
AUTH="Authorization: Bearer $(curl -s $KIFU/v1/players -d '{"name": "'$NAME'"}' | pick 'it["token"]')"
TERMS='{"game": "hearts", "seats": ["@'$NAME'", "bot:basic", "bot:basic", "bot:basic"]}'
TABLE=$KIFU/v1/tables/$(curl -s $KIFU/v1/tables -H "$AUTH" -d "$TERMS" | pick 'it["id"]')

# Keep the table's view, then sit down with a random seed. The two answers prove that nobody chose your hand.
curl -s $TABLE -H "$AUTH" > before.json
SEED=$(python3 -c "import secrets; print(secrets.token_hex(16))")
curl -s $TABLE/seats -H "$AUTH" -d '{"seed": "'$SEED'"}' > joined.json
pick 'it["state"]["hand"]' < joined.json

# Post the first of your legal actions. The answer holds a signed receipt.
MOVE=$(curl -s $TABLE -H "$AUTH" | pick 'json.dumps({"decision": it["decision"]["id"], "action": it["decision"]["legal"][0]})')
curl -s $TABLE/moves -H "$AUTH" -d "$MOVE" > move.json

# Read what happened, resign, and see what seat 1 was dealt.
curl -s $TABLE/entries -H "$AUTH" | pick '"\n".join(fact["text"] for entry in it["items"] for fact in entry["facts"])'
curl -s -X POST $TABLE/resign -H "$AUTH" | pick 'it["result"]'
curl -s "$TABLE?at=3&seat=1" | pick 'it["state"]["hand"]'

# Check the whole game, the deal and the bots included, without trusting the server.
curl -s $TABLE/record > game.json
.venv/bin/kifu verify game.json --key $KEY --seed $SEED --receipt before.json --receipt joined.json --receipt move.json
