#include "../../embedded.h"
#include "clear_cl.h"
extern const char app_source_blur[];
static const char fill[] = ""
#include "fill.clstr"
;
static const char *prelude =
#include "prelude.cl.h"
;

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, fill, sizeof fill - 1, "fill");
    launch(context, queue, clear_cl, clear_cl_len, "clear");
    launch(context, queue, app_source_blur, 0, "blur");
    launch(context, queue, prelude, 0, "prelude");
}
