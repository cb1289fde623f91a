#include "../../embedded.h"
#include "text.h"

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, fill_ocl, 0, "fill");
}
