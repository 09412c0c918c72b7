/* Learns the weights of Nile's value network by self-play, and prints them. docs/bots.md has the command.
 *
 * It is in C because it plays over half a million games. Its floats depend on the compiler and the processor, so
 * another machine learns other weights, of about the same strength.
 */

#include <stdlib.h>

#include "game.h"

#include "candidates.h"
#include "features.h"
#include "network.h"

#include "export.h"
#include "learning.h"

int main(int count, char **arguments) {
    static Network network;
    int games = count == 2 ? atoi(arguments[1]) : 0;
    if (games < GAMES_A_BATCH) {
        fprintf(stderr, "Usage: %s GAMES > network.json, with at least %d games.\n", arguments[0], GAMES_A_BATCH);
        return 2;
    }
    rng_state = 1;
    randomise(&network);
    train(&network, games);
    print_network(&network);
}
