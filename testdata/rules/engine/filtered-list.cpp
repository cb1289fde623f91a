#include <CL/cl.h>
#include <vector>

bool wanted(int index);

void upload(cl_context context, int count) {
    std::vector<int> picked;
    for (int i = 0; i < count; i++)
        if (wanted(i))
            picked.push_back(i);
    if (!picked.empty())
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, picked.size() * sizeof(int), picked.data(), NULL);
}
