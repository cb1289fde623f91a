#include <CL/cl.h>

cl_event *timing_event;
void note_start(void);

void time_method(void (*method)(void)) {
    cl_event event = NULL;
    timing_event = &event;
    method();
    clWaitForEvents(1, &event);
}

void time_nothing(void) {
    cl_event event = NULL;
    timing_event = &event;
    clWaitForEvents(1, &event); // want uninit-handle
}
