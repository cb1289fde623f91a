#include "store.h"

template <class T> void Store<T>::make(cl_context context) {
    buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(T), NULL, NULL);
}

template <class T> void drop(cl_mem buffer, T) { clReleaseMemObject(buffer); }

template struct Store<float>;
template void drop<int>(cl_mem, int);
