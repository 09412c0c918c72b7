/* Temporal-difference learning by self-play: Q(lambda), with Adam. */

enum { GAMES_A_BATCH = 4, MOST_STEPS = 1024 };
static const float LAMBDA = 0.1f, FIRST_RATE = 0.0015f, LAST_RATE = 0.00003f;

static Evaluator evaluator;

/* Gives the action of highest value, after noise of up to `noise` in the log-odds. `best` is the highest without it. */
static Action choose(const Network *network, const Game *game, float noise, float *best) {
    static Action actions[MOST_CANDIDATES];
    int count = list_endings(game, actions);
    count += list_payments(game, actions + count);
    prepare(&evaluator, network, game);
    Action chosen = actions[0];
    float highest = -1e9f, highest_with_noise = -1e9f, second[SECOND];
    EACH(i, count) {
        second_layer(&evaluator, &actions[i], second);
        for (Kind kind = actions[i].kind; kind <= (actions[i].kind == END_TURN ? END_TURN : OFFERING); kind++) {
            float value = log_odds(network, second, kind), noisy = value + noise * uniform();
            highest = MAX(highest, value);
            if (noisy > highest_with_noise) {
                highest_with_noise = noisy;
                chosen = actions[i];
                chosen.kind = kind;
            }
        }
    }
    *best = sigmoid(highest);
    return chosen;
}

static float share_of_win(const Game *game, int seat) {
    int equal = 0;
    EACH(other, game->seat_count) {
        if (score(game, other) > score(game, seat)) return 0;
        equal += score(game, other) == score(game, seat);
    }
    return 1.0f / equal;
}

/* Half for winning, and half for the share of rivals beaten, which is what ratings count. */
static float reward(const Game *game, int seat) {
    float beaten = -0.5f;
    EACH(other, game->seat_count)
        beaten += (score(game, seat) > score(game, other)) + 0.5f * (score(game, seat) == score(game, other));
    return (share_of_win(game, seat) + beaten / (game->seat_count - 1)) / 2;
}

static void play_and_add_gradient(const Network *network, Network *gradient) {
    static const int SEAT_COUNTS[] = {2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 6};
    static Step steps[MOST_STEPS];
    int seats = SEAT_COUNTS[below(sizeof SEAT_COUNTS / sizeof(int))], movers[MOST_STEPS], count = 0;
    float bests[MOST_STEPS], targets[MOST_SEATS], noise[MOST_SEATS];
    Game game;
    start(&game, seats, below(5) ? seats : below(7));
    /* Some seats play carelessly, so that the network also learns what follows from play unlike its own. */
    EACH(seat, seats) noise[seat] = below(4) ? 0.03f : 0.3f * uniform();
    for (; game.deck_size; count++) {
        Action action = choose(network, &game, below(40) ? noise[game.turn] : 0.6f, &bests[count]);
        if (action.kind != END_TURN && !below(12)) action.kind = MARKET + OFFERING - action.kind;
        movers[count] = game.turn;
        record_step(&evaluator, &action, &steps[count]);
        act(&game, &action);
    }
    EACH(seat, seats) targets[seat] = reward(&game, seat);
    while (count--) {
        float *target = &targets[movers[count]];
        add_gradient(network, &steps[count], *target, gradient);
        /* What an exploring move gave up is added back, so that values are those of the best play. */
        *target = bests[count] + LAMBDA * (*target - steps[count].value);
    }
}

static void randomise(Network *network) {
    EACH(i, WEIGHTS) ((float *)network)[i] = 0.3f * (uniform() - 0.5f);
    EACH(unit, SECOND) network->second_to_value[MARKET][unit] = network->second_to_value[OFFERING][unit] = 0;
}

static void train(Network *network, int games) {
    static float mean[WEIGHTS], square[WEIGHTS];
    int batches = games / GAMES_A_BATCH;
    EACH(batch, batches) {
        Network gradient = {0};
        EACH(game, GAMES_A_BATCH) play_and_add_gradient(network, &gradient);
        float left = 1 - (float)batch / batches, rate = (LAST_RATE + FIRST_RATE * left * left) * MIN(1, batch / 200.0f);
        EACH(i, WEIGHTS) {
            float slope = ((float *)&gradient)[i];
            mean[i] += 0.1f * (slope - mean[i]);
            square[i] += 0.005f * (slope * slope - square[i]);
            ((float *)network)[i] -= rate * mean[i] / (sqrtf(square[i]) + 1e-4f);
        }
    }
}
