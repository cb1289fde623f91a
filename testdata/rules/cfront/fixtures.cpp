// The body behind an unknown macro may be a method of a class that the macro names.
#include <CL/cl.h>
#include <gtest/gtest.h>

class Scratch : public testing::Test {
protected:
    void drop() { clReleaseMemObject(block); }

    cl_context context = NULL;
    cl_mem block = NULL;
};

TEST_F(Scratch, IsMadeAgain) {
    for (size_t bytes = 16; bytes <= 64; bytes *= 2) {
        block = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
        drop();
    }
}

BOOST_FIXTURE_TEST_CASE(IsDroppedTwice, Scratch) {
    block = clCreateBuffer(context, CL_MEM_READ_WRITE, 16, NULL, NULL);
    drop();
    clReleaseMemObject(block); // want use-after-release
}

TEST_F(Unseen, IsMadeAgain) {
    for (size_t bytes = 16; bytes <= 64; bytes *= 2) {
        spare = clCreateBuffer(shared, CL_MEM_READ_WRITE, bytes, NULL, NULL);
        dropSpare();
    }
}
