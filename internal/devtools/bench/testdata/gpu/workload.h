/* What the OpenCL program and its CUDA twin share: the arguments, the inputs, the timed loop and the check of the result.
   Both take: triad|product|tiled SIZE WARM-UPS LAUNCHES. SIZE is a count of floats for triad, and else a matrix's side. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TILE 16
#define TRIAD_GROUP 256

enum kind { TRIAD, PRODUCT, TILED, KINDS };
static const char *const kind_names[KINDS] = {"triad", "product", "tiled"};

static struct {
    int kind, n, warm_ups, launches;
    size_t count, bytes;
    float *a, *b, *c;
} work;

static void launch(void);
static void finish(void);

/* The inputs are small integers with short periods, so every result is exact and cheap to predict. */
static void prepare(int argc, char **argv) {
    while (argc == 5 && work.kind < KINDS && strcmp(argv[1], kind_names[work.kind]) != 0) work.kind++;
    if (argc != 5 || work.kind == KINDS) {
        fprintf(stderr, "usage: %s triad|product|tiled SIZE WARM-UPS LAUNCHES\n", argv[0]);
        exit(2);
    }
    work.n = atoi(argv[2]);
    work.warm_ups = atoi(argv[3]);
    work.launches = atoi(argv[4]);
    work.count = work.kind == TRIAD ? (size_t)work.n : (size_t)work.n * work.n;
    work.bytes = work.count * sizeof(float);
    work.a = (float *)malloc(work.bytes);
    work.b = (float *)malloc(work.bytes);
    work.c = (float *)calloc(work.count, sizeof(float));
    for (size_t i = 0; i < work.count; i++) {
        size_t diagonal = i / work.n + i % work.n;
        work.a[i] = diagonal % 3;
        work.b[i] = diagonal % 5;
    }
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* One loop makes both kinds of launch, since cllint looks for races in the first launch from each line. */
static double ms_a_launch(void) {
    double start = 0;
    for (volatile int i = 0; i < work.warm_ups + work.launches; i++) {
        if (i == work.warm_ups) {
            finish();
            start = now_ms();
        }
        launch();
    }
    finish();
    return (now_ms() - start) / work.launches;
}

/* Prints the time only if the result is right, and returns the exit status. */
static int report(double ms) {
    float products[3][5] = {{0}};
    for (int row = 0; row < 3 && work.kind != TRIAD; row++)
        for (int column = 0; column < 5; column++)
            for (int k = 0; k < work.n; k++) products[row][column] += (row + k) % 3 * ((k + column) % 5);
    for (size_t i = 0; i < work.count; i++) {
        float want = work.kind == TRIAD ? work.a[i] + 3 * work.b[i] : products[i / work.n % 3][i % work.n % 5];
        if (work.c[i] != want) {
            fprintf(stderr, "element %zu is %g, not %g\n", i, work.c[i], want);
            return 1;
        }
    }
    printf("ms a launch: %.5f\n", ms);
    return 0;
}
