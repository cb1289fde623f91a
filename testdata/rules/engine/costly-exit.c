#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#define TEN(x) x x x x x x x x x x

static void say_goodbye(int code) {
    TEN(TEN(TEN(printf("%d", code + 1); printf("%d", code + 2); printf("%d", code + 3);)))
    exit(code);
}

static void clean_up(cl_mem buffer, int code) {
    clReleaseMemObject(buffer);
    say_goodbye(code);
}

void run(cl_context context, int first, int second) {
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    if (first)
        clean_up(buffer, 1);
    if (second)
        clean_up(buffer, 2);
    clean_up(buffer, 0);
}
