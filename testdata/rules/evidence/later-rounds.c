#include "../host.h"

#define TEN(x) x x x x x x x x x x
static void flush_often(cl_command_queue q) { TEN(TEN(clFlush(q); clFlush(q); clFlush(q); clFlush(q);)) }
// One call of this costs so much that a loop around it is run only once.
static void work(cl_command_queue q) { TEN(flush_often(q); flush_often(q);) }

static size_t uploaded;
static void count_upload(size_t *total) { *total += 4, uploaded += 4; }

void assigned_later(cl_context c, cl_command_queue q) {
    size_t kept = 0, untouched = 0, total = 0;
    int *data;
    cl_mem m = BUFFER(c);
    uploaded = 0;
    for (int i = 0; i < 100; i++) {
        work(q);
        if (i > 2) {
            kept += 4 + untouched;
            data = malloc(BYTES);
            count_upload(&total);
        }
    }
    WRITE(q, m, CL_TRUE, data);
    clCreateBuffer(c, 0, kept, NULL, NULL);
    clCreateBuffer(c, 0, total, NULL, NULL);
    clCreateBuffer(c, 0, uploaded, NULL, NULL);
    clCreateBuffer(c, 0, untouched, NULL, NULL); // want buffer-range "error: "
}

typedef struct { size_t bytes; } Tally;
static void step(Tally *tally, int i) { if (i > 2) tally->bytes += 4; }
static void show(const Tally *tally) { printf("%zu\n", tally->bytes); }

void through_a_helper(cl_context c, cl_command_queue q) {
    Tally stepped, shown;
    stepped.bytes = shown.bytes = 0;
    for (int i = 0; i < 100; i++) {
        work(q);
        step(&stepped, i);
        show(&shown);
    }
    clCreateBuffer(c, 0, stepped.bytes, NULL, NULL); // want buffer-range "assumes later-rounds 38"
    clCreateBuffer(c, 0, shown.bytes, NULL, NULL); // want buffer-range "error: "
}
