kernel void scale(global float *v, REAL by) { v[get_global_id(0)] *= by; }
