#include <CL/opencl.hpp>
#include <map>
#include <memory>

struct Buffer {
    cl_mem handle = nullptr;
    bool owned = true;
    ~Buffer() {
        if (handle && owned) clReleaseMemObject(handle);
    }
};

struct Runtime {
    cl::CommandQueue queue;
    static Runtime &instance() {
        static Runtime runtime; // want static-release "the destructor of 'runtime' releases a"
        return runtime;
    }
};

cl::Context context(CL_DEVICE_TYPE_DEFAULT);    // want static-release "note: the destructor of 'context' releases a context"
static Buffer scratch;                          // want static-release "it is released here"
static std::unique_ptr<Buffer> owned;           // want static-release
static std::map<int, cl::Buffer> cache;         // want static-release
static cl::Buffer emptied, unused;
static Buffer borrowed;
static Buffer *never_deleted;
static cl_mem plain;

static cl_mem make() { return clCreateBuffer(context(), 0, 64, nullptr, nullptr); }

int main() {
    Runtime::instance().queue = cl::CommandQueue(context);
    scratch.handle = make();
    owned.reset(new Buffer{make()});
    cache[1] = cl::Buffer(context, 0, 64);
    emptied = cl::Buffer(context, 0, 64);
    emptied = cl::Buffer();
    borrowed.handle = plain = make();
    borrowed.owned = false;
    never_deleted = new Buffer{make()};
}
