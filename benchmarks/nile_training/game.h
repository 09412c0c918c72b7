/* The rules of Nile, with what each seat has counted of the cards. They follow docs/rules/nile.md. */

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_SEATS = 6, MOST_CROPS = 7, CARDS_OF_A_CROP = 14, MOST_CARDS = 120, MOST_SPECULATIONS = 21, NOBODY = -1 };

/* A card is the set of the crops that it shows, as bits. */
typedef uint8_t Card;
enum { LOCUST = 0 };
static inline bool is_crop(Card card) { return __builtin_popcount(card) == 1; }
static inline int crop_of(Card card) { return __builtin_ctz(card); }

typedef struct {
    int hand[MOST_CROPS], stored[MOST_CROPS], hand_size, speculation_count;
    Card speculations[MOST_SPECULATIONS];
    /* The others' guess at `stored`: its harvests, less payments from whatever it had most of. */
    int guessed[MOST_CROPS];
    /* The cards that this seat saw discarded since the last reshuffle, and saw go into the deck and not come out. */
    int discarded[MOST_CROPS], shuffled_in[MOST_CROPS];
} Seat;

/* It is over once the deck is empty. */
typedef struct {
    int seat_count, crops, turn, reshuffles_left, deck_size, discard_size;
    int owner[MOST_CROPS], field[MOST_CROPS];
    bool locust_in_deck;
    Card flood, deck[MOST_CARDS], discards[MOST_CARDS];
    Seat seats[MOST_SEATS];
} Game;

typedef enum { END_TURN, MARKET, OFFERING, KINDS } Kind;

/* To end a turn, the cards from the hand are planted or laid. In a trade they are paid. */
typedef struct {
    Kind kind;
    int8_t hand[MOST_CROPS], stored[MOST_CROPS];
    Card speculations[2];
} Action;

static uint64_t rng_state;

/* SplitMix64. */
static inline uint64_t random_bits(void) {
    uint64_t z = rng_state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}
static inline int below(int limit) { return (random_bits() >> 32) * limit >> 32; }
static inline float uniform(void) { return (random_bits() >> 40) / 16777216.0f; }

#define EACH(index, count) for (int index = 0; index < (count); index++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int least(const int *counts, int crops) {
    int found = counts[0];
    EACH(crop, crops) found = MIN(found, counts[crop]);
    return found;
}

/* `witness` is the only seat that sees the card, or NOBODY if all do. */
static void discard(Game *game, Card card, int witness) {
    game->discards[game->discard_size++] = card;
    if (is_crop(card))
        EACH(seat, game->seat_count) game->seats[seat].discarded[crop_of(card)] += witness == NOBODY || witness == seat;
}

static void clear_field(Game *game, int crop) {
    EACH(card, game->field[crop]) discard(game, 1 << crop, NOBODY);
    game->field[crop] = 0;
    game->owner[crop] = NOBODY;
}

static void renew_deck(Game *game) {
    if (game->deck_size || !game->reshuffles_left || !game->discard_size) return;
    memcpy(game->deck, game->discards, game->deck_size = game->discard_size);
    game->discard_size = 0;
    game->reshuffles_left--;
    game->locust_in_deck = true;
    EACH(number, game->seat_count) {
        Seat *seat = &game->seats[number];
        memcpy(seat->shuffled_in, seat->discarded, sizeof seat->discarded);
        memset(seat->discarded, 0, sizeof seat->discarded);
    }
}

static int at_random(const Game *game) { return below(game->deck_size); }

/* Gives the place in the deck of the next card. A test replaces it, to follow a real game. */
static int (*next_place)(const Game *) = at_random;

/* Takes the next card, after dealing with the locust if that comes first. Gives LOCUST if the deck is spent. */
static Card take(Game *game) {
    while (game->deck_size) {
        int place = next_place(game), largest = 0;
        Card card = game->deck[place];
        game->deck[place] = game->deck[--game->deck_size];
        if (card != LOCUST) return card;
        EACH(crop, game->crops) largest = MAX(largest, game->field[crop]);
        EACH(crop, game->crops) if (game->field[crop] == largest) clear_field(game, crop);
        discard(game, LOCUST, NOBODY);
        game->locust_in_deck = false;
        renew_deck(game);
    }
    return LOCUST;
}

static void draw(Game *game, Seat *seat, int count) {
    for (Card card; count-- && (card = take(game)); renew_deck(game)) {
        seat->hand_size++;
        if (is_crop(card)) {
            seat->hand[crop_of(card)]++;
            seat->shuffled_in[crop_of(card)]--;
        } else {
            seat->speculations[seat->speculation_count++] = card;
        }
    }
}

/* Turns a flood, settles the two cards `laid` by `speculator`, of which either may be 0, and harvests. */
static void flood(Game *game, Seat *speculator, const Card *laid) {
    Card card = take(game);
    if (!card) return;
    discard(game, game->flood = card, NOBODY);
    if (is_crop(card)) EACH(seat, game->seat_count) game->seats[seat].shuffled_in[crop_of(card)]--;
    renew_deck(game);
    if (speculator) {
        EACH(i, 2) if (laid[i]) discard(game, laid[i], NOBODY);
        draw(game, speculator, 3 * (!!(laid[0] & card) + !!(laid[1] & card)));
    }
    EACH(crop, game->crops) if (card >> crop & 1 && game->field[crop]) {
        Seat *owner = &game->seats[game->owner[crop]];
        owner->stored[crop]++;
        owner->guessed[crop]++;
        if (!--game->field[crop]) game->owner[crop] = NOBODY;
    }
}

static void start(Game *game, int seats, int reshuffles) {
    *game = (Game){.seat_count = seats, .crops = MAX(5, seats + 1), .reshuffles_left = reshuffles};
    EACH(crop, game->crops) {
        game->owner[crop] = NOBODY;
        EACH(card, CARDS_OF_A_CROP) game->deck[game->deck_size++] = 1 << crop;
        EACH(other, crop) game->deck[game->deck_size++] = 1 << crop | 1 << other;
    }
    EACH(seat, seats) draw(game, &game->seats[seat], 5);
    EACH(seat, seats) memset(game->seats[seat].shuffled_in, 0, sizeof game->seats[seat].shuffled_in);
    game->deck[game->deck_size++] = LOCUST;
    game->locust_in_deck = true;
    game->turn = below(seats);
    flood(game, NULL, NULL);
}

static void plant(Game *game, const Action *action) {
    EACH(crop, game->crops) if (action->hand[crop]) {
        if (game->owner[crop] != game->turn) clear_field(game, crop);
        game->owner[crop] = game->turn;
        game->field[crop] += action->hand[crop];
        EACH(seat, game->seat_count) if (seat != game->turn) game->seats[seat].shuffled_in[crop] -= action->hand[crop];
    }
}

static void pay(Game *game, Seat *seat, const Action *action) {
    EACH(i, 2) if (action->speculations[i]) discard(game, action->speculations[i], game->turn);
    EACH(crop, game->crops) {
        EACH(card, action->hand[crop] + action->stored[crop]) discard(game, 1 << crop, game->turn);
        EACH(card, action->stored[crop]) {
            int most = 0;
            EACH(other, game->crops) if (seat->guessed[other] > seat->guessed[most]) most = other;
            seat->guessed[most]--;
            seat->stored[crop]--;
        }
    }
}

static void act(Game *game, const Action *action) {
    Seat *seat = &game->seats[game->turn];
    EACH(crop, game->crops) {
        seat->hand[crop] -= action->hand[crop];
        seat->hand_size -= action->hand[crop];
    }
    EACH(i, 2) EACH(place, seat->speculation_count) if (seat->speculations[place] == action->speculations[i]) {
        seat->speculations[place] = seat->speculations[--seat->speculation_count];
        seat->hand_size--;
    }
    if (action->kind == END_TURN) {
        plant(game, action);
        draw(game, seat, 2);
        game->turn = (game->turn + 1) % game->seat_count;
        flood(game, seat, action->speculations);
    } else {
        pay(game, seat, action);
        if (action->kind == MARKET) draw(game, seat, 1);
        else flood(game, NULL, NULL);
    }
}

static void sort_counts(const int *counts, int crops, int *sorted) {
    EACH(crop, crops) {
        int place = crop;
        for (; place && sorted[place - 1] > counts[crop]; place--) sorted[place] = sorted[place - 1];
        sorted[place] = counts[crop];
    }
}

/* A number that orders the seats as the final ranking does. */
static int64_t score(const Game *game, int seat) {
    int sorted[MOST_CROPS];
    int64_t digits = 0;
    sort_counts(game->seats[seat].stored, game->crops, sorted);
    EACH(place, game->crops) digits = digits * (CARDS_OF_A_CROP + 1) + sorted[place];
    return digits;
}
