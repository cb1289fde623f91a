#include <omp.h>
#include "../host.h"

#define RUN(kernel, data) SET(kernel, 0, data), LAUNCH(queue, kernel)

void loop(cl_command_queue queue, cl_kernel kernel, cl_mem *data, int n) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) RUN(kernel, data[i]); // want shared-kernel "warning: two threads"
}

void region(cl_command_queue queue, cl_kernel kernel, cl_mem *data) {
#ifdef _OPENMP
#pragma omp parallel firstprivate(kernel)
#endif
    {
        SET(kernel, 0, data[omp_get_thread_num()]); // want shared-kernel
        LAUNCH(queue, kernel);
    }
}

void sections(cl_command_queue queue, cl_kernel kernel, cl_mem a, cl_mem b) {
#pragma omp parallel sections
    {
#pragma omp section
        RUN(kernel, a);
#pragma omp section
        RUN(kernel, b); // want shared-kernel
    }
}

void launch_outside(cl_command_queue queue, cl_kernel kernel, cl_mem *data) {
#pragma omp parallel for
    for (int i = 0; i < 8; i++) {
#pragma omp critical
        SET(kernel, 0, data[i]);
        LAUNCH(queue, kernel); // want shared-kernel "this launch"
    }
}

void critical(cl_command_queue queue, cl_kernel kernel, cl_mem *data) {
#pragma omp parallel for
    for (int i = 0; i < 8; i++) {
#pragma omp critical(launch)
        {
            SET(kernel, 0, data[i]);
            LAUNCH(queue, kernel);
        }
    }
}

void by_thread(cl_command_queue queue, cl_kernel *kernels, cl_mem *data, int n) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) RUN(kernels[omp_get_thread_num()], data[i]);
}

void by_round(cl_command_queue queue, cl_kernel *kernels, cl_mem *data, int n) {
#pragma omp parallel
    {
#pragma omp for
        for (int i = 0; i < n; i++) RUN(kernels[i], data[i]);
    }
}

void section_each(cl_command_queue queue, cl_kernel first, cl_kernel second, cl_mem a) {
#pragma omp parallel sections
    {
#pragma omp section
        RUN(first, a);
#pragma omp section
        RUN(second, a);
    }
}

void made_when_needed(cl_context context, cl_command_queue queue, cl_mem *data, int n) {
    cl_kernel kernel = NULL;
#pragma omp parallel for firstprivate(kernel)
    for (int i = 0; i < n; i++) {
        if (!kernel) kernel = kernel_named(context, "fill");
        RUN(kernel, data[i]);
    }
}

static cl_kernel own;
#pragma omp threadprivate(own)
void thread_private(cl_context context, cl_command_queue queue, cl_mem data) {
#pragma omp parallel
    own = kernel_named(context, "fill");
#pragma omp parallel
    RUN(own, data);
}

void one_thread(cl_command_queue queue, cl_kernel kernel, cl_mem data) {
#pragma omp parallel
    {
        if (omp_get_thread_num() == 0) RUN(kernel, data);
    }
#pragma omp parallel
#pragma omp single
    RUN(kernel, data);
#if 0
#pragma omp parallel
#endif
    RUN(kernel, data);
}

void turns(cl_command_queue queue, cl_kernel kernel, cl_mem data) {
#pragma omp parallel num_threads(2)
    for (int turn = 0; turn < 2; turn++) {
        if (turn == omp_get_thread_num()) RUN(kernel, data);
#pragma omp barrier
    }
}
