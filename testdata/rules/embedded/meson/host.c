#include "../../embedded.h"
#include "box.cl.h"

void run(cl_context context, cl_command_queue queue) {
#include "box-fill.cl.h"
    launch(context, queue, box_fill_cl_source, 0, "fill");
}

void build(cl_context context) {
    clBuildProgram(clCreateProgramWithSource(context, 1, &box_cl_source, NULL, NULL), 0, NULL, "", NULL, NULL);
}
