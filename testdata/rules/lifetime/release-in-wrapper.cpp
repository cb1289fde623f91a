#include <CL/cl.h>

class Held {
    cl_mem mem;
    void drop() { if (mem) clReleaseMemObject(mem); }

public:
    explicit Held(cl_mem m) : mem(m) {}
    ~Held() { drop(); }
    void clear() {
        drop();
        mem = nullptr;
    }
    cl_mem get() const { return mem; }
};

// Two faults that meet on one line of the wrapper are two findings.
void first(cl_context context) {
    Held input(clCreateBuffer(context, CL_MEM_READ_ONLY, 64, nullptr, nullptr));
    clReleaseMemObject(input.get());
    input.clear(); // want use-after-release "note 5: 'Held::drop' makes the call here"
}

void second(cl_context context) {
    Held output(clCreateBuffer(context, CL_MEM_WRITE_ONLY, 64, nullptr, nullptr));
    clReleaseMemObject(output.get());
    output.clear(); // want use-after-release "released again"
}

void legal(cl_context context) {
    Held both(clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, nullptr));
    clRetainMemObject(both.get());
    clReleaseMemObject(both.get());
    both.clear();
}

// A helper that makes both releases is at fault itself, whoever calls it.
static void dispose(cl_mem mem) {
    Held held(mem);
    clReleaseMemObject(mem);
    held.clear(); // want use-after-release "released again"
}

void small(cl_context context) { dispose(clCreateBuffer(context, CL_MEM_READ_WRITE, 16, nullptr, nullptr)); }
void large(cl_context context) { dispose(clCreateBuffer(context, CL_MEM_READ_WRITE, 4096, nullptr, nullptr)); }

// Code that serves one object is no wrapper.
static cl_mem table;
static void finish() { clReleaseMemObject(table); } // want use-after-release "released again"

void once(cl_context context) {
    table = clCreateBuffer(context, CL_MEM_READ_ONLY, 64, nullptr, nullptr);
    clReleaseMemObject(table);
    finish();
}
