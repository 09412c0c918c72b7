/* Follows a game with the trainer's rules, and prints the features of each action.
 *
 * It reads the seats, the first to move, the number of cards drawn, those cards in order, and then the actions.
 */

#include <stdio.h>
#include <stdlib.h>

#include "game.h"

#include "features.h"

static Card drawn[8 * MOST_CARDS], *next_card = drawn;

static int number(void) {
    int read;
    if (scanf("%d", &read) != 1) exit(1);
    return read;
}

static int as_drawn(const Game *game) {
    EACH(place, game->deck_size) if (game->deck[place] == *next_card) return next_card++, place;
    exit(1);
}

int main(void) {
    int seats = number(), first = number(), cards = number();
    EACH(card, cards) drawn[card] = number();
    next_place = as_drawn;
    Game game;
    start(&game, seats, seats);
    game.turn = first;
    while (game.deck_size) {
        Action action = {number()};
        EACH(i, 2) action.speculations[i] = number();
        EACH(crop, game.crops) {
            action.hand[crop] = number();
            action.stored[crop] = number();
        }
        Features seen;
        float features[CROP_FEATURES];
        observe(&game, &seen);
        EACH(i, TABLE_FEATURES) printf("%f ", seen.table[i]);
        EACH(crop, game.crops) {
            crop_features(&seen, crop, holding_after(&game, crop, &action), features);
            EACH(i, CROP_FEATURES) printf("%f ", features[i]);
        }
        act(&game, &action);
    }
}
