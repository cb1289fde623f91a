#include "../../embedded.h"
#include <string>
#include "texts.h"

void run(cl_context context, cl_command_queue queue) {
    launch(context, queue, first_source.c_str(), first_source.size(), "fill");
    launch(context, queue, second_source.c_str(), second_source.size(), "fill");
}
