/* The actions that the network compares, as in games/kifu_nile/bots/candidates.py. */

enum { MOST_CANDIDATES = 2048 };

static int list_endings(const Game *game, Action *into) {
    const Seat *seat = &game->seats[game->turn];
    Action one_each = {END_TURN}, everything = {END_TURN};
    int count = 0, additions = 0, singles[MOST_CROPS], single_count = 0;
    into[count++] = (Action){END_TURN};
    EACH(crop, game->crops) if (seat->hand[crop] && !(game->flood >> crop & 1)) {
        bool own = game->owner[crop] == game->turn;
        for (int cards = own ? 1 : MAX(2, game->field[crop] + 1); cards <= seat->hand[crop]; cards++) {
            into[count] = (Action){END_TURN};
            into[count++].hand[crop] = cards;
        }
        if (own || !game->field[crop]) singles[single_count++] = crop;
        if (own) {
            additions++;
            one_each.hand[crop] = 1;
            everything.hand[crop] = seat->hand[crop];
        }
    }
    EACH(i, single_count) EACH(j, i) {
        into[count] = (Action){END_TURN};
        into[count].hand[singles[i]] = into[count].hand[singles[j]] = 1;
        count++;
    }
    if (additions > 2) into[count++] = one_each;
    if (additions > 1) into[count++] = everything;
    EACH(i, seat->speculation_count) {
        into[count++] = (Action){END_TURN, .speculations = {seat->speculations[i]}};
        EACH(j, i) into[count++] = (Action){END_TURN, .speculations = {seat->speculations[i], seat->speculations[j]}};
    }
    return count;
}

/* Lists each payment once, as a market. None lowers the count of the seat's scarcest crop. */
static int list_payments(const Game *game, Action *into) {
    const Seat *seat = &game->seats[game->turn];
    int crops = game->crops, scarcest = least(seat->stored, crops), count = 0;
    int sources = 2 * crops + seat->speculation_count, available[2 * MOST_CROPS + MOST_SPECULATIONS];
    EACH(i, sources) available[i] = i < crops ? seat->hand[i] : i < 2 * crops ? seat->stored[i - crops] - scarcest : 1;
    EACH(i, sources) if (available[i]) EACH(j, i + 1) if (available[j] > (i == j)) {
        Action *trade = &into[count++];
        *trade = (Action){MARKET};
        EACH(card, 2) {
            int source = card ? j : i;
            if (source < crops) trade->hand[source]++;
            else if (source < 2 * crops) trade->stored[source - crops]++;
            else trade->speculations[card] = seat->speculations[source - 2 * crops];
        }
    }
    return count;
}
