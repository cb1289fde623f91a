#include "../../embedded.h"
#include "fill_cl.h"
extern const char *clear_source;

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, fill_cl, fill_cl_len, "fill");
    launch(context, queue, clear_source, 0, "clear");
}
