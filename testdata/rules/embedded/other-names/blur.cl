kernel void blur(global int *out) { out[get_global_id(0)] = 1; }
