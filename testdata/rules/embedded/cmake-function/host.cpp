#include "../../embedded.h"
#include <string>

void run(cl_context context, cl_command_queue queue) {
    const std::string fill {
#include "fill.inl"
    };
    std::string clear =
#include "clear.inl"
    ;
    launch(context, queue, fill.c_str(), fill.size(), "fill");
    launch(context, queue, clear.c_str(), clear.size(), "clear");
}
