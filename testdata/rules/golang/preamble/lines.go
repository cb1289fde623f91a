package app

// #include <CL/cl.h>
//
// // Another preamble has a function of this name.
// static cl_int overrun(cl_context c) {
//   cl_int status;
//   clCreateBuffer(c, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, NULL, &status); // want mem-flags
//   return status;
// }
import "C"
