#include <CL/cl.h>

static cl_kernel make(cl_context context, const char *text, const char *options, cl_mem buffer) {
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    cl_kernel k = clCreateKernel(program, "k", NULL);
    clSetKernelArg(k, 0, sizeof buffer, &buffer);
    return k;
}

#define RUN(text, options, global) \
    clEnqueueNDRangeKernel(queue, make(context, text, options, buffer), 1, NULL, (size_t[]){global}, (size_t[]){16}, 0, NULL, NULL)
#define BODY(text) "kernel void k(global int *p) { size_t i = get_global_id(0); " text " }"
#define V3 "-cl-std=CL3.0"

void kernels(cl_context context, cl_command_queue queue, cl_mem buffer) {
    RUN(BODY("p[i] = 1;"), V3, 256);
    RUN(BODY("p[i] = 1;"), V3, 250); // want device-limit "lacks non-uniform work-groups"
    RUN(BODY("p[i] = 1;"), "", 250); // want work-size
    RUN(BODY("p[i] = work_group_reduce_add(1);"), V3, 16);              // want device-limit "error: kernel 'k' uses work_group_reduce_add"
    RUN(BODY("p[i] = work_group_reduce_add(1);"), "-cl-std=CL2.0", 16); // want device-limit "warning: "
    RUN(BODY("p[i] = get_sub_group_id();"), V3, 16);                    // want device-limit "__opencl_c_subgroups"
    RUN(BODY("int x = 1, *q = &x; p[i] = *q;"), V3, 16);
    RUN(BODY("int *q = p; q[i] = 1;"), V3, 16);               // want device-limit "generic_address_space"
    RUN("global int total;" BODY("p[i] = total;"), V3, 16);   // want device-limit "program_scope_global_variables"
    RUN("constant int total = 1;" BODY("p[i] = total;"), V3, 16);
    RUN(BODY("atomic_fetch_add((global atomic_int *)p, 1);"), V3, 16); // want device-limit "order_seq_cst"
    RUN(BODY("atomic_fetch_add_explicit((global atomic_int *)p, 1, memory_order_acq_rel);"), V3, 16); // want device-limit "scope_device"
    RUN(BODY("atomic_fetch_add_explicit((global atomic_int *)p, 1, memory_order_acq_rel, memory_scope_work_group);"), V3, 16);
    RUN(BODY("atomic_add(p, 1);"), V3, 16);
    RUN(BODY("\n#ifdef __opencl_c_subgroups\n p[i] = get_sub_group_id();\n#endif\n"), V3, 16);
}

void objects(cl_context context, cl_device_id device) {
    cl_image_format format = {CL_R, CL_FLOAT};
    cl_image_desc deep = {CL_MEM_OBJECT_IMAGE3D, 4, 4, 4096}, levels = {CL_MEM_OBJECT_IMAGE2D, 4, 4, .num_mip_levels = 2};
    clCreateImage(context, 0, &format, &deep, NULL, NULL);   // want device-limit "4096 pixels deep"
    clCreateImage(context, 0, &format, &levels, NULL, NULL); // want device-limit "cl_khr_mipmap_image"
    clCreatePipe(context, 0, 4, 16, NULL, NULL);             // want device-limit "needs pipes"
    clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
    clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0);                          // want device-limit "fine-grained"
    clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL); // want device-limit "warning: the queue needs out-of-order"
}
