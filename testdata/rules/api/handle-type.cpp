#include <CL/cl.h>
#include <string>

cl_program load(cl_context ctx, std::string source) {
    return clCreateProgramWithSource(ctx, 1, (const char **)&source, nullptr, nullptr); // want handle-type "points to std::string"
}
