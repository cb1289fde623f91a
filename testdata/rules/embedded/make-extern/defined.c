const char *cl_source_other = "kernel void other(global int *out) { out[0] = 1; }";
