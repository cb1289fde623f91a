kernel void scale(global float *v, float by) { v[get_global_id(0)] *= by; }
