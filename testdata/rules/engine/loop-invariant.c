// What a loop leaves behind must allow for every round, not only for those that are run one by one.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

#define LAUNCH(size) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size), NULL, 0, NULL, NULL)

static size_t mix(size_t seed) {
    for (int i = 0; i < 30; i++)
        seed = (seed * 7 + i) % 5;
    return seed + 1;
}

struct card { int rank; size_t items; };

void costly_rounds_fill_structs(cl_command_queue queue, cl_kernel kernel) {
    struct card *cards = calloc(4, sizeof *cards);
    for (int i = 0; i < 4; i++)
        cards[i].items = mix(i);
    LAUNCH(cards[3].items);
    free(cards);
}

void costly_late_round_sets_a_size(cl_command_queue queue, cl_kernel kernel) {
    size_t size = 0, untouched = 0, sum = 0;
    for (int i = 0; i < 8; i++) {
        sum += mix(i);
        if (i == 5)
            size = 64;
    }
    LAUNCH(size);
    LAUNCH(untouched); // want work-size "error: the global size is 0"
}

void later_round_uses_what_a_late_one_set(cl_command_queue queue, cl_kernel kernel) {
    size_t size = 0, forgotten = 0;
    for (int i = 0; i < 100; i++) {
        if (i > 20) {
            LAUNCH(size);
            LAUNCH(forgotten); // want work-size "error: the global size is 0"
        }
        if (i == 10)
            size = 64;
    }
}

void value_passed_down_a_chain(cl_command_queue queue, cl_kernel kernel) {
    size_t first = 0, second = 0, third = 0;
    for (int i = 0; i < 100; i++) {
        third = second;
        second = first;
        if (i == 50)
            first = 64;
    }
    LAUNCH(third);
}

void value_shifted_through_an_array(cl_command_queue queue, cl_kernel kernel) {
    size_t history[100] = {64};
    for (int i = 0; i < 100; i++)
        memmove(history + 1, history, 99 * sizeof *history);
    LAUNCH(history[70]);
}

void counter_stays_exact(cl_command_queue queue, cl_kernel kernel) {
    size_t spent = 100;
    for (int i = 0; i < 100; i++)
        spent--;
    LAUNCH(spent); // want work-size "error: the global size is 0"
}

void break_keeps_what_was_filled(cl_command_queue queue, cl_kernel kernel) {
    size_t sizes[100] = {0};
    for (int i = 0; i < 100; i++) {
        if (i == 60)
            goto filled;
        sizes[i] = 64;
    }
    return;
filled:
    LAUNCH(sizes[30]);
}

void loop_that_may_not_run(cl_command_queue queue, cl_kernel kernel, int depth) {
    size_t size = 64;
    for (int level = 8; level < depth; level++)
        size = 0;
    LAUNCH(size);
}

void pointers_take_turns(cl_command_queue queue, cl_kernel kernel) {
    size_t none = 0, some = 64, *front = &none, *back = &some;
    for (int i = 0; i < 101; i++) {
        size_t *spare = front;
        front = back;
        back = spare;
    }
    LAUNCH(*front);
}

void store_through_a_table_of_pointers(cl_command_queue queue, cl_kernel kernel, int which) {
    size_t sizes[6] = {1, 1, 1, 1, 1, 1}, group = 48;
    size_t *table[6] = {sizes, sizes + 1, sizes + 2, sizes + 3, sizes + 4, sizes + 5};
    *table[which] = 96;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, sizes, &group, 0, NULL, NULL);
}

void goes_on_while_equal(cl_command_queue queue, cl_kernel kernel, char **argv) {
    size_t step = strtoul(argv[1], NULL, 10), moved = 0, size = 2;
    while (moved == 0) {
        moved += step;
        size--;
    }
    if (step == 64)
        LAUNCH(size);
}

void allocated_by_a_loop_that_may_not_run(cl_command_queue queue, cl_mem buffer, int depth) {
    char *small = NULL, large[64];
    for (int level = 8; level < depth; level++)
        small = realloc(small, 16);
    if (depth <= 8)
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64, small ? small : large, 0, NULL, NULL);
    free(small);
}
