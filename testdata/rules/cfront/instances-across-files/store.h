#include <CL/cl.h>

template <class T> struct Store {
    cl_mem buffer;
    void make(cl_context context);
};

template <class T> void drop(cl_mem buffer, T reason);
