// Correct: pointers pushed into a vector by a file loader are uploaded one by one.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <fstream>
#include <vector>

#include <stdexcept>

static void load(std::vector<float *> &rows, std::vector<int *> &tags) {
    std::ifstream tag_file("tags.bin", std::ios::binary);
    if (tag_file.is_open()) {
        int total = 0;
        tag_file.read((char *)&total, sizeof total);
        for (int i = 0; i < total; ++i) tags.push_back(new int[1]{i});
    }
    std::ifstream row_file("rows.bin", std::ios::binary);
    if (row_file.is_open()) {
        int total = 0;
        row_file.read((char *)&total, sizeof total);
        int side = row_file.get();
        for (int i = 0; i < total; ++i) {
            float *row = new float[16]();
            for (int y = 0; y < side; ++y)
                for (int x = 0; x < side; ++x) row[(y * side + x) % 16] += row_file.get();
            rows.push_back(row);
        }
    }
}

static void send(std::vector<float *> &rows, std::vector<int *> &tags, cl::CommandQueue &queue, cl::Buffer &slot) {
    if (rows.size() != tags.size()) throw std::runtime_error("one tag a row");
    unsigned total = rows.size();
    for (unsigned i = 0; i != total; ++i) {
        float *row = rows[i];
        queue.enqueueWriteBuffer(slot, CL_TRUE, 0, 16 * sizeof(float), row);
    }
}

int main() {
    std::vector<float *> rows;
    std::vector<int *> tags;
    load(rows, tags);
    cl::Context context(CL_DEVICE_TYPE_ALL);
    cl::CommandQueue queue(context);
    cl::Buffer slot(context, CL_MEM_READ_ONLY, 16 * sizeof(float));
    for (int epoch = 0; epoch < 16; ++epoch) send(rows, tags, queue, slot);
    for (float *row : rows) delete[] row;
    for (int *tag : tags) delete[] tag;
    return 0;
}
