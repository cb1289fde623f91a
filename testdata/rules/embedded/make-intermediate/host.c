#include "../../embedded.h"
static const unsigned char text[] = {
#include "joined.bytes"
, 0x00 };

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, (const char *)text, sizeof text - 1, "fill");
}
