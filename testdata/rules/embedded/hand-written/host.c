#include "../../embedded.h"
#include "fill.h"
#include "clear_cl.h"

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, fill_source, 0, "fill");
    launch(context, queue, clear_cl, 0, "clear");
}
