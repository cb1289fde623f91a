#include <map>
#include <string>
#include <vector>
#include "../host.h"

struct Buffer {
    cl_mem handle;
    explicit Buffer(cl_context context) : handle(BUFFER(context)) {}
    ~Buffer() { clReleaseMemObject(handle); }
};

void grown(cl_context context, cl_command_queue queue, const int *data) {
    std::vector<Buffer> buffers;
    buffers.emplace_back(context);
    buffers.emplace_back(context);
    WRITE(queue, buffers[0].handle, CL_TRUE, data); // want use-after-release
}

void reserved(cl_context context, cl_command_queue queue, const int *data) {
    std::vector<Buffer> buffers;
    buffers.reserve(2);
    buffers.emplace_back(context);
    buffers.emplace_back(context);
    WRITE(queue, buffers[0].handle, CL_TRUE, data);
}

void made_in_place(cl_context context, cl_command_queue queue, const int *data) {
    std::map<std::string, Buffer> buffers;
    buffers.try_emplace("in", context);
    buffers.emplace(std::piecewise_construct, std::forward_as_tuple("out"), std::forward_as_tuple(context));
    WRITE(queue, buffers.at("in").handle, CL_TRUE, data);
    WRITE(queue, buffers.at("out").handle, CL_TRUE, data);
}
