#include "../host.h"

extern const int EVERY;
const int EVERY = -1;

static void times(cl_event e, cl_ulong *out, int which) {
    int first = which, last = which;
    if (which == EVERY) first = 0, last = 2;
    for (int i = first; i <= last; i++) clGetEventProfilingInfo(e, CL_PROFILING_COMMAND_END, sizeof *out, &out[i], NULL);
}

void no_other_file_changes_a_constant(cl_event e) {
    cl_ulong ends[2];
    times(e, ends, 1);
}
