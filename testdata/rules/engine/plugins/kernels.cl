kernel void scale(global float *v, float by) { v[get_global_id(0)] *= by; }
kernel void shift(global long *v, long by) { v[get_global_id(0)] += by; }
