// Whoever defines CHECKSUM does so for both sides, and then the kernel writes the buffer.
void run(cl_context context, cl_command_queue queue, int *out) {
    char *text = calloc(4096, 1);
    fread(text, 1, 4095, fopen("sum.cl", "r"));
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&text, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "sum", NULL);
    cl_mem checksum = clCreateBuffer(context, 0, sizeof(int), NULL, NULL);
    size_t one = 1;
    clSetKernelArg(kernel, 0, sizeof checksum, &checksum);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL);
#ifdef CHECKSUM
    clEnqueueReadBuffer(queue, checksum, CL_TRUE, 0, sizeof(int), out, 0, NULL, NULL);
#endif
}
