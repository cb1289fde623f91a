// A call whose failure must show in a later, checked call is a note.
#include "../host.h"

static void must(cl_int status) {
    if (status != CL_SUCCESS) exit(1);
}

void chain(cl_context c, cl_command_queue q, const char *text, cl_mem m) {
    cl_program p = clCreateProgramWithSource(c, 1, &text, NULL, NULL); // want unchecked-error "note: clCreateProgramWithSource"
    clBuildProgram(p, 0, NULL, NULL, NULL, NULL);                      // want unchecked-error "note: the status of clBuildProgram"
    cl_kernel k = clCreateKernel(p, "fill", NULL);                     // want unchecked-error "note: clCreateKernel"
    SET(k, 0, m); // want unchecked-error "note: the status of clSetKernelArg is never checked; note 13: a failure would show here, where clEnqueueNDRangeKernel is checked"
    must(LAUNCH(q, k));
}

void nothing_checked(cl_context c, cl_command_queue q, const char *text, cl_mem m) {
    cl_program p = clCreateProgramWithSource(c, 1, &text, NULL, NULL); // want unchecked-error "warning: "
    clBuildProgram(p, 0, NULL, NULL, NULL, NULL);                      // want unchecked-error "warning: "
    cl_kernel k = clCreateKernel(p, "fill", NULL);                     // want unchecked-error "warning: "
    SET(k, 0, m);                                                      // want unchecked-error "warning: "
    LAUNCH(q, k);                                                      // want unchecked-error "warning: "
    must(clFinish(q));
    must(clReleaseKernel(k));
}

void old_value_stays(cl_command_queue q, cl_kernel k, cl_mem a, cl_mem b) {
    SET(k, 0, a); // want unchecked-error "note: the status"
    must(LAUNCH(q, k));
    SET(k, 0, b); // want unchecked-error "warning: "
    must(LAUNCH(q, k));
}

void another_kernel(cl_command_queue q, cl_kernel k, cl_kernel other, cl_mem m) {
    SET(k, 0, m); // want unchecked-error "warning: "
    must(LAUNCH(q, other));
}

void one_side_only(cl_command_queue q, cl_kernel k, cl_mem m, int careful) {
    SET(k, 0, m); // want unchecked-error "warning: "
    if (careful) must(LAUNCH(q, k));
    else LAUNCH(q, k); // want unchecked-error "warning: "
}

void in_rounds(cl_command_queue q, cl_kernel k, cl_mem m, int rounds) {
    SET(k, 0, m); // want unchecked-error "note: the status"
    for (int i = 0; i < rounds; i++) must(LAUNCH(q, k));
}

void null_is_a_legal_argument(cl_context c, cl_command_queue q, cl_kernel k, int *out) {
    cl_mem bound = BUFFER(c); // want unchecked-error "warning: "
    cl_mem read = BUFFER(c);  // want unchecked-error "note: clCreateBuffer"
    must(SET(k, 0, bound));
    must(SET(k, 1, read));
    must(LAUNCH(q, k));
    must(READ(q, read, CL_TRUE, out));
}

void event_stays_unset(cl_command_queue q) {
    cl_event done;
    clEnqueueMarkerWithWaitList(q, 0, NULL, &done); // want unchecked-error "warning: "
    must(clWaitForEvents(1, &done));
}

void tested_only_for_clean_up(cl_command_queue q, cl_program p) {
    clBuildProgram(p, 0, NULL, NULL, NULL, NULL); // want unchecked-error "warning: "
    cl_kernel k = clCreateKernel(p, "fill", NULL);
    LAUNCH(q, k); // want unchecked-error "warning: " want arg-unset
    if (k) clReleaseKernel(k);
}
