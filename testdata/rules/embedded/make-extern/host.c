#include "../../embedded.h"
extern const char *cl_source_fill, *cl_source_typo, *cl_source_other;

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, cl_source_fill, 0, "fill");
    launch(context, queue, cl_source_typo, 0, "typo");
    launch(context, queue, cl_source_other, 0, "other");
}
