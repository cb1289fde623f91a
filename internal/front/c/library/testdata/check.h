// CHECK gives a mem-flags finding where its condition is certain, and a buffer-range one where it is not.
#include <CL/cl.h>
#define CHECK(...) do { \
    bool certain = __cllint_holds(__VA_ARGS__); \
    __cllint_escape(clCreateBuffer(context, certain * (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY), certain, NULL, NULL)); \
} while (0)
#define TEXT_IS(text, want) (strcmp(text, want) == 0)
#define TEST(name) void name(cl_context context, size_t n)

// Counted keeps count of its living copies.
struct Counted {
    int *living;
    explicit Counted(int *count) : living(count) { ++*living; }
    Counted(const Counted &other) : living(other.living) { ++*living; }
    ~Counted() { --*living; }
};
