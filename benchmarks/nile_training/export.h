/* Prints a network as the JSON that the bot reads. */

#include <stdio.h>

static void print_matrix(const char *name, const float *weights, int outputs, int inputs,
                         int output_step, int input_step) {
    printf("\"%s\": [\n", name);
    EACH(output, outputs) {
        EACH(input, inputs)
            printf("%s%ld", input ? "," : "[", lroundf(1000 * weights[output * output_step + input * input_step]));
        printf(output + 1 < outputs ? "],\n" : "]\n]");
    }
}

static void print_network(const Network *network) {
    float to_values[KINDS][SECOND];
    EACH(kind, KINDS) EACH(unit, SECOND) to_values[kind][unit] = to_value(network, kind, unit);
    printf("{\n");
    print_matrix("table_to_first", *network->table_to_first, FIRST, TABLE_FEATURES, 1, FIRST);
    printf(",\n");
    print_matrix("crop_to_first", *network->crop_to_first, FIRST, CROP_FEATURES, 1, FIRST);
    printf(",\n");
    print_matrix("table_to_second", *network->table_to_second, SECOND, TABLE_FEATURES, 1, SECOND);
    printf(",\n");
    print_matrix("first_to_second", *network->first_to_second, SECOND, FIRST, 1, SECOND);
    printf(",\n");
    print_matrix("second_to_value", *to_values, KINDS, SECOND, SECOND, 1);
    printf("\n}\n");
}
