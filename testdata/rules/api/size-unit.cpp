#include <CL/opencl.hpp>
#include <vector>

void upload(cl::Context context, cl::CommandQueue queue, cl::Buffer data, size_t n) {
    std::vector<float> values(n);
    std::vector<unsigned char> bytes(n);
    queue.enqueueWriteBuffer(data, CL_TRUE, 0, values.size() * sizeof(float), values.data());
    queue.enqueueWriteBuffer(data, CL_TRUE, 0, bytes.size(), bytes.data());
    cl::Buffer mask(context, CL_MEM_READ_WRITE, values.size());
    queue.enqueueWriteBuffer(data, CL_TRUE, 0, values.size(), values.data()); // want size-unit "'values.size()' is a number of elements"
    queue.enqueueWriteBuffer(data, CL_TRUE, 0, sizeof(values), values.data()); // want size-unit "not the size of its data"
    queue.enqueueWriteBuffer(data, CL_TRUE, 0, n * sizeof(float), &values); // want size-unit "not of its elements"
}
