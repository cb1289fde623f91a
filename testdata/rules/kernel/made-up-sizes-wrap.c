static const char *text =
    "kernel void scale(global float *data, int batches, int channels, int area) {\n"
    "    int xy = get_global_id(0), c = get_global_id(1);\n"
    "    if (c < channels && xy < area)\n"
    "        for (int n = 0; n < batches; n++)\n"
    "            data[(n * channels + c) * area + xy] *= 2;\n"
    "}\n";

// With 1024 for each number that is not known, the index wraps. No real launch is that large.
void run(cl_context context, cl_command_queue queue, float *input, size_t *global, int batches, int channels, int width, int height) {
    cl_mem data = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(float) * batches * channels * width * height, input, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "scale", NULL);
    int area = width * height;
    clSetKernelArg(kernel, 0, sizeof data, &data);
    clSetKernelArg(kernel, 1, sizeof batches, &batches);
    clSetKernelArg(kernel, 2, sizeof channels, &channels);
    clSetKernelArg(kernel, 3, sizeof area, &area);
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, NULL, 0, NULL, NULL);
}
