// The vendor's header gives the flag its value, so switching the branch on must not guess one.
cl_mem make(cl_context context) {
#ifdef CL_MEM_BANK_ONE_VENDOR
    return clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_BANK_ONE_VENDOR, 64, NULL, NULL);
#else
    return clCreateBuffer(context, CL_MEM_READ_ONLY, 64, NULL, NULL);
#endif
}
