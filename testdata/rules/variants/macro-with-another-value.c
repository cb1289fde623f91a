#ifndef BANKS
#define BANKS 2
#endif

void bind(cl_context context, cl_kernel kernel) {
    cl_mem *banks[4];
    for (int i = 0; i < BANKS; i++) {
        banks[i] = malloc(sizeof(cl_mem));
        *banks[i] = clCreateBuffer(context, 0, 64, NULL, NULL);
    }
    clSetKernelArg(kernel, 0, sizeof(cl_mem), banks[0]);
#if BANKS == 3
    clSetKernelArg(kernel, 2, sizeof(cl_mem), banks[2]); // want invalid-argument "assumes macro-value"
#endif
}
