/* The network of games/kifu_nile/bots/network.py, with its gradient. */

#include <math.h>

enum { FIRST = 48, SECOND = 32, MOST_HOLDINGS = 64, LANES = 4 };
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

typedef struct {
    float table_to_first[TABLE_FEATURES][FIRST], crop_to_first[CROP_FEATURES][FIRST];
    float table_to_second[TABLE_FEATURES][SECOND], first_to_second[FIRST][SECOND];
    /* A trade's row is added to that of END_TURN, so that a kind which is seldom played is still valued sensibly. */
    float second_to_value[KINDS][SECOND];
} Network;
enum { WEIGHTS = sizeof(Network) / sizeof(float) };

/* The part of the network that depends on one crop. */
typedef struct {
    Holding holding;
    float features[CROP_FEATURES], first[FIRST], second[SECOND];
} CropPass;

/* All that the gradient of one action's value needs. */
typedef struct {
    Kind kind;
    int crops;
    float table[TABLE_FEATURES], second[SECOND], value;
    CropPass passes[MOST_CROPS];
} Step;

/* Values the actions of one decision. Most leave most crops alone, so each crop's passes are cached. */
typedef struct {
    const Network *network;
    Features seen;
    float first[FIRST], second[SECOND];
    int cached[MOST_CROPS];
    CropPass cache[MOST_CROPS][MOST_HOLDINGS];
} Evaluator;

/* Adds the product of `inputs` and a matrix to `outputs`. */
__attribute__((always_inline))
static inline void multiply(const float *inputs, int rows, const float *matrix, int columns, float *outputs) {
    Lanes sums[FIRST / LANES];
    int used[FIRST + 1], count = 0;
    /* Over half of the inputs are 0. */
    EACH(row, rows) {
        used[count] = row;
        count += inputs[row] != 0;
    }
    EACH(lanes, columns / LANES) sums[lanes] = ((Lanes *)outputs)[lanes];
    EACH(i, count) EACH(lanes, columns / LANES)
        sums[lanes] += inputs[used[i]] * ((Lanes *)(matrix + used[i] * columns))[lanes];
    EACH(lanes, columns / LANES) ((Lanes *)outputs)[lanes] = sums[lanes];
}

static inline void add_outer(const float *inputs, int rows, const float *restrict errors, int columns,
                             float *restrict matrix) {
    EACH(row, rows) if (inputs[row]) EACH(column, columns)
        matrix[row * columns + column] += inputs[row] * errors[column];
}

static inline float sigmoid(float x) { return 1 / (1 + expf(-x)); }

static void prepare(Evaluator *evaluator, const Network *network, const Game *game) {
    evaluator->network = network;
    observe(game, &evaluator->seen);
    memset(evaluator->first, 0, sizeof evaluator->first);
    memset(evaluator->second, 0, sizeof evaluator->second);
    memset(evaluator->cached, 0, sizeof evaluator->cached);
    multiply(evaluator->seen.table, TABLE_FEATURES, *network->table_to_first, FIRST, evaluator->first);
    multiply(evaluator->seen.table, TABLE_FEATURES, *network->table_to_second, SECOND, evaluator->second);
}

static const CropPass *crop_pass(Evaluator *evaluator, int crop, const Action *action) {
    CropPass *cache = evaluator->cache[crop];
    Card shown = action->speculations[0] | action->speculations[1];
    bool changed = action->hand[crop] || action->stored[crop] || shown >> crop & 1;
    /* The first action to be valued is a pass. */
    if (!changed && evaluator->cached[crop]) return cache;
    Holding holding = holding_after(evaluator->seen.game, crop, action);
    EACH(i, evaluator->cached[crop]) if (!memcmp(&cache[i].holding, &holding, sizeof holding)) return &cache[i];
    CropPass *pass = &cache[evaluator->cached[crop]++];
    pass->holding = holding;
    crop_features(&evaluator->seen, crop, holding, pass->features);
    memcpy(pass->first, evaluator->first, sizeof pass->first);
    multiply(pass->features, CROP_FEATURES, *evaluator->network->crop_to_first, FIRST, pass->first);
    EACH(unit, FIRST) pass->first[unit] = MAX(0, pass->first[unit]);
    memset(pass->second, 0, sizeof pass->second);
    multiply(pass->first, FIRST, *evaluator->network->first_to_second, SECOND, pass->second);
    return pass;
}

static void second_layer(Evaluator *evaluator, const Action *action, float *restrict second) {
    memcpy(second, evaluator->second, sizeof evaluator->second);
    EACH(crop, evaluator->seen.game->crops) {
        const CropPass *pass = crop_pass(evaluator, crop, action);
        EACH(unit, SECOND) second[unit] += pass->second[unit];
    }
    EACH(unit, SECOND) second[unit] = MAX(0, second[unit]);
}

static inline float to_value(const Network *network, Kind kind, int unit) {
    return network->second_to_value[END_TURN][unit] + (kind != END_TURN) * network->second_to_value[kind][unit];
}

static float log_odds(const Network *network, const float *second, Kind kind) {
    float total = 0;
    EACH(unit, SECOND) total += second[unit] * to_value(network, kind, unit);
    return total;
}

static void record_step(Evaluator *evaluator, const Action *action, Step *step) {
    step->kind = action->kind;
    step->crops = evaluator->seen.game->crops;
    memcpy(step->table, evaluator->seen.table, sizeof step->table);
    second_layer(evaluator, action, step->second);
    EACH(crop, step->crops) step->passes[crop] = *crop_pass(evaluator, crop, action);
    step->value = sigmoid(log_odds(evaluator->network, step->second, action->kind));
}

/* Adds the gradient of the cross-entropy between the step's value and `target`. */
static void add_gradient(const Network *network, const Step *step, float target, Network *gradient) {
    float error = step->value - target;
    float at_second[SECOND], through[FIRST] = {0}, at_table[FIRST] = {0}, firsts[FIRST] = {0};
    EACH(unit, SECOND) {
        gradient->second_to_value[END_TURN][unit] += error * step->second[unit];
        if (step->kind != END_TURN) gradient->second_to_value[step->kind][unit] += error * step->second[unit];
        at_second[unit] = step->second[unit] > 0 ? error * to_value(network, step->kind, unit) : 0;
    }
    EACH(unit, FIRST) EACH(next, SECOND) through[unit] += network->first_to_second[unit][next] * at_second[next];
    EACH(crop, step->crops) {
        const CropPass *pass = &step->passes[crop];
        float at_first[FIRST];
        EACH(unit, FIRST) {
            at_table[unit] += at_first[unit] = pass->first[unit] > 0 ? through[unit] : 0;
            firsts[unit] += pass->first[unit];
        }
        add_outer(pass->features, CROP_FEATURES, at_first, FIRST, *gradient->crop_to_first);
    }
    add_outer(firsts, FIRST, at_second, SECOND, *gradient->first_to_second);
    add_outer(step->table, TABLE_FEATURES, at_second, SECOND, *gradient->table_to_second);
    add_outer(step->table, TABLE_FEATURES, at_table, FIRST, *gradient->table_to_first);
}
