#include <CL/cl.h>
#include <vector>

bool suits(cl_device_id device);

cl_context chosen_devices(const std::vector<cl_device_id> &all) {
    std::vector<cl_device_id> chosen;
    for (size_t i = 0; i < all.size(); i++) {
        if (!suits(all[i])) continue;
        chosen.push_back(all[i]);
    }
    if (chosen.empty()) return nullptr;
    return clCreateContext(nullptr, chosen.size(), chosen.data(), nullptr, nullptr, nullptr);
}
