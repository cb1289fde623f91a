// What an inline definition holds exists once in a program. What a static one holds exists in each file.
#include "runtime.hpp"

int main(int argc, char **) {
    int x = 0;
    cl::CommandQueue(Runtime::get().context).enqueueWriteBuffer(make(0), CL_TRUE, 0, 4, &x);
    cl::CommandQueue(Runtime::member).enqueueWriteBuffer(make(1), CL_TRUE, 0, 4, &x);
    cl::CommandQueue(variable).enqueueWriteBuffer(make(2), CL_TRUE, 0, 4, &x);
    cl::CommandQueue(first(CL_DEVICE_TYPE_GPU)).enqueueWriteBuffer(make(3), CL_TRUE, 0, 4, &x);
    cl::CommandQueue(numbered<1>()).enqueueWriteBuffer(make(4), CL_TRUE, 0, 4, &x);
    cl::CommandQueue::getDefault().enqueueWriteBuffer(make(5), CL_TRUE, 0, 4, &x);
    if (argc > 1)
        cl::CommandQueue(numbered<2>()).enqueueWriteBuffer(make(4), CL_TRUE, 0, 4, &x); // want context-mismatch
    else
        cl::CommandQueue(own()).enqueueWriteBuffer(make(6), CL_TRUE, 0, 4, &x); // want context-mismatch
}
