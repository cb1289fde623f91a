// An argument of unknown type does not pick whichever overload comes first.
#include <CL/cl.h>

struct Row {
    cl_mem *cells = nullptr;
    void size(cl_mem *adopted) { cells = adopted; }
    void size(size_t n) { cells = new cl_mem[n]; }
};

static void fill(cl_context context, Row &a, Row &b) {
    a.cells[0] = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    b.cells[0] = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    clReleaseMemObject(a.cells[0]);
    clReleaseMemObject(b.cells[0]);
}

void product(cl_context context, unsigned units) {
    Row a, b;
    auto n = units * STAGES + 1;
    a.size(n);
    b.size(n);
    fill(context, a, b);
}

void bare(cl_context context) {
    Row a, b;
    a.size(STAGES);
    b.size(STAGES);
    fill(context, a, b);
}

// A product is no pointer, so the overload is known.
static void drop(cl_mem, const char *) {}
static void drop(cl_mem buffer, size_t) { clReleaseMemObject(buffer); }

void dropTwice(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    drop(buffer, 2 * STAGES);
    clReleaseMemObject(buffer); // want use-after-release "error: "
}
