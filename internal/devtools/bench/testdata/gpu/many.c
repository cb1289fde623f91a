/* Many small launches. It takes: plain|event|finish|overrun LAUNCHES. With overrun, the last one writes an element too far. */
#include "host.h"
#include <string.h>

#define ITEMS 64

static const char *text =
    "kernel void count(global int *totals, int step, int last) {\n"
    "    totals[get_global_id(0) + (step == last)] += step & 1;\n"
    "}\n";

/* Only the process itself can tell its own peak from cllint's. */
static void print_peak_memory(void) {
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, "VmHWM:", 6) == 0) fputs(line, stdout);
    fclose(status);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int with_event = strcmp(argv[1], "event") == 0, with_finish = strcmp(argv[1], "finish") == 0;
    cl_int launches = atoi(argv[2]), last = strcmp(argv[1], "overrun") == 0 ? launches - 1 : -1;
    cl_int totals[ITEMS] = {0};
    size_t items = ITEMS;
    start();
    cl_kernel kernel = build(text, NULL, "count");
    cl_mem memory = buffer(CL_MEM_READ_WRITE, sizeof totals, totals);
    need(clSetKernelArg(kernel, 0, sizeof memory, &memory));
    need(clSetKernelArg(kernel, 2, sizeof last, &last));
    for (cl_int step = 0; step < launches; step++) {
        cl_event event;
        need(clSetKernelArg(kernel, 1, sizeof step, &step));
        need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, with_event ? &event : NULL));
        if (with_event) need(clReleaseEvent(event));
        if (with_finish) need(clFinish(queue));
    }
    need(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof totals, totals, 0, NULL, NULL));
    need(clReleaseMemObject(memory));
    need(clReleaseKernel(kernel));
    stop();
    print_peak_memory();
    if (totals[ITEMS - 1] != launches / 2) {
        fprintf(stderr, "the total is %d, not %d\n", totals[ITEMS - 1], launches / 2);
        return 1;
    }
    return 0;
}
