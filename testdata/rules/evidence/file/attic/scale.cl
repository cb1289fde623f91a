kernel void k(global float *o) { o[get_global_id(0)] = 1; }
