#include <CL/opencl.hpp>

struct Stage {
    virtual void close() = 0;
};

struct Blur : Stage {
    cl_mem scratch;
    void close() override;
};

void finish(Stage *stage);

void closed_through_its_base(cl_context context) {
    Blur blur;
    blur.scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    Stage &stage = blur;
    stage.close();
}

void handed_on_as_its_base(cl_context context) {
    Blur blur;
    blur.scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    Stage *stage = &blur;
    finish(stage);
}

void never_closed(cl_context context) {
    Blur blur;
    blur.scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr); // want leak
}

struct Job {
    cl::Buffer data;
};

void deleted(Job *job, const cl::Context &context) {
    job->data = cl::Buffer(context, CL_MEM_READ_WRITE, 64);
    delete job;
}
