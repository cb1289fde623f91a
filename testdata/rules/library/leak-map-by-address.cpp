#include <CL/cl.h>
#include <map>

// The keys cannot be told apart, so the map's size is not known.
void legal(cl_context context, void *a, void *b, void *c) {
    std::map<void *, cl_mem> copies;
    copies[a] = nullptr;
    copies[b] = nullptr;
    copies[c] = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    if (!copies.empty()) clReleaseMemObject(copies.at(c));
}
