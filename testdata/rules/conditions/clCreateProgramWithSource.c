#include "../conditions.h"

void legal(void) {
    SET_UP;
    const char *texts[] = {EMPTY, NULL};
    clCreateProgramWithSource(context, 1, texts, NULL, NULL);
}

// CL_INVALID_CONTEXT: a handle that is no context
void no_context(void) {
    SET_UP;
    clReleaseContext(context);
    const char *text = EMPTY;
    clCreateProgramWithSource(context, 1, &text, NULL, NULL); // want use-after-release
}

// CL_INVALID_VALUE: a count of 0
void no_count(void) {
    SET_UP;
    const char *text = EMPTY;
    clCreateProgramWithSource(context, 0, &text, NULL, NULL); // want list-count
}

// CL_INVALID_VALUE: NULL for the strings
void no_list(void) {
    SET_UP;
    clCreateProgramWithSource(context, 1, NULL, NULL, NULL); // want list-count
}

// CL_INVALID_VALUE: NULL among the strings
void null_entry(void) {
    SET_UP;
    const char *texts[] = {EMPTY, NULL};
    clCreateProgramWithSource(context, 2, texts, NULL, NULL); // want invalid-argument
}
