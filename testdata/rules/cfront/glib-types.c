// GLib's numbers have their sizes without its header.
#include "../host.h"
#include <glib.h>

void sizes(cl_context context, cl_command_queue queue, cl_mem mem) {
    gfloat *few = g_new(gfloat, 3);
    guint32 *enough = g_new(guint32, 4);
    clEnqueueReadBuffer(queue, mem, CL_TRUE, 0, 16, few, NO_EVENTS); // want host-size "12"
    clEnqueueReadBuffer(queue, mem, CL_TRUE, 0, 16, enough, NO_EVENTS);
}
