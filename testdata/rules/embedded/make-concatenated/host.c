#include "../../embedded.h"
#include "all.h"

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, app_opencl_source, sizeof app_opencl_source, "fill");
}
