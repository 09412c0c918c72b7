/* What the network is told. games/kifu_nile/bots/features.py gives the same numbers, and says what each is. */

enum { TABLE_FEATURES = 22, CROP_FEATURES = 33 };

/* What the seat in turn has of one crop once it has acted. */
typedef struct {
    int stored, hand, field, rival_field, speculations, laid;
} Holding;

/* The features that no action changes, and the counts from which the others are made. */
typedef struct {
    const Game *game;
    int unseen[MOST_CROPS], shuffled_in[MOST_CROPS], in_rival_storage[MOST_CROPS], all_unseen, all_shuffled_in;
    int scarcest, rival_least[MOST_SEATS];
    float lead[MOST_SEATS], table[TABLE_FEATURES];
} Features;

static float level(const int *stored, int crops) {
    int sorted[MOST_CROPS];
    sort_counts(stored, crops, sorted);
    return 0.55f * sorted[0] + 0.25f * sorted[1] + 0.12f * sorted[2] + 0.08f * sorted[3];
}

static void observe(const Game *game, Features *seen) {
    const Seat *own = &game->seats[game->turn];
    int seats = game->seat_count, deck = game->deck_size, highest_least = 0, hands = 0, largest_hand = 0;
    float first = -99, second = -99, last = 99;
    *seen = (Features){.game = game, .scarcest = least(own->stored, game->crops)};
    EACH(number, seats) if (number != game->turn) {
        const Seat *rival = &game->seats[number];
        float lead = seen->lead[number] = (level(rival->guessed, game->crops) - seen->scarcest) / 2;
        second = MAX(second, MIN(first, lead));
        first = MAX(first, lead);
        last = MIN(last, lead);
        seen->rival_least[number] = least(rival->guessed, game->crops);
        highest_least = MAX(highest_least, seen->rival_least[number]);
        hands += rival->hand_size;
        largest_hand = MAX(largest_hand, rival->hand_size);
        EACH(crop, game->crops) seen->in_rival_storage[crop] += rival->guessed[crop];
    }
    EACH(crop, game->crops) {
        int placed = own->hand[crop] + own->stored[crop] + own->discarded[crop] + game->field[crop];
        seen->all_unseen += seen->unseen[crop] = MAX(0, CARDS_OF_A_CROP - placed - seen->in_rival_storage[crop]);
        seen->all_shuffled_in += seen->shuffled_in[crop] = MAX(0, own->shuffled_in[crop]);
    }
    float to_draw = deck + 0.85f * game->reshuffles_left * (deck + game->discard_size);
    float rounds = to_draw / (3.3f * seats);
    bool last_deck = !game->reshuffles_left;
    float table[TABLE_FEATURES] = {
        1, MIN(2, to_draw / 100),
        MAX(0, 1 - rounds * 2), MAX(0, 1 - rounds), MAX(0, 1 - rounds / 2),
        MAX(0, 1 - rounds / 4), MAX(0, 1 - rounds / 8),
        deck / 40.0f, last_deck, last_deck && deck <= 2, last_deck && deck <= 3 * seats,
        game->locust_in_deck * MIN(1, 3.0f * seats / deck),
        seen->scarcest / 3.0f, first, MAX(second, last), last, (highest_least - seen->scarcest) / 2.0f,
        hands / 6.0f / (seats - 1), game->seats[(game->turn + 1) % seats].hand_size / 6.0f, largest_hand / 8.0f,
        2.0f / seats, (game->crops - 5) / 2.0f,
    };
    memcpy(seen->table, table, sizeof table);
}

static Holding holding_after(const Game *game, int crop, const Action *action) {
    const Seat *seat = &game->seats[game->turn];
    bool own = game->owner[crop] == game->turn, ending = action->kind == END_TURN;
    int planted = ending * action->hand[crop], shown = 0;
    int used = (action->speculations[0] >> crop & 1) + (action->speculations[1] >> crop & 1);
    EACH(place, seat->speculation_count) shown += seat->speculations[place] >> crop & 1;
    return (Holding){
        .stored = seat->stored[crop] - action->stored[crop],
        .hand = seat->hand[crop] - action->hand[crop],
        .field = own * game->field[crop] + planted,
        .rival_field = own || planted ? 0 : game->field[crop],
        .speculations = shown - used,
        .laid = ending * used,
    };
}

static void crop_features(const Features *seen, int crop, Holding has, float *into) {
    const Game *game = seen->game;
    int seats = game->seat_count, surplus = has.stored - seen->scarcest, size = has.field + has.rival_field;
    int owner = game->owner[crop], other_fields = 0, lacking = 0;
    bool rival = has.rival_field;
    int owners_surplus = rival ? game->seats[owner].guessed[crop] - seen->rival_least[owner] : -1;
    EACH(other, game->crops) if (other != crop) other_fields = MAX(other_fields, game->field[other]);
    EACH(seat, seats) lacking += seat != game->turn && game->seats[seat].guessed[crop] == seen->rival_least[seat];
    float features[CROP_FEATURES] = {
        surplus >= 1, surplus >= 2, surplus >= 3, surplus / 4.0f,
        has.hand >= 1, has.hand >= 2, has.hand >= 3, has.hand >= 4, has.hand / 4.0f,
        has.field >= 1, has.field >= 2, has.field >= 3, has.field >= 4, has.field / 4.0f,
        has.rival_field >= 1, has.rival_field >= 2, has.rival_field >= 3, has.rival_field / 4.0f,
        rival && has.hand > has.rival_field, owners_surplus == 0, owners_surplus == 1,
        rival ? seen->lead[owner] : 0, rival ? (owner - game->turn + seats) % seats / (seats - 1.0f) : 0,
        game->flood >> crop & 1, has.speculations, has.laid, game->locust_in_deck && size && size >= other_fields,
        seen->unseen[crop] / 6.0f,
        seen->unseen[crop] * game->crops / 2.0f / MAX(1, seen->all_unseen),
        seen->shuffled_in[crop] * game->crops / 2.0f / MAX(1, seen->all_shuffled_in),
        MAX(0, seen->unseen[crop] - seen->shuffled_in[crop]) / 2.0f / (seats - 1),
        (CARDS_OF_A_CROP - seen->in_rival_storage[crop] - has.stored - has.hand - size) / 8.0f,
        lacking / (seats - 1.0f),
    };
    memcpy(into, features, sizeof features);
}
