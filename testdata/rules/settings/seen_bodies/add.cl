kernel void add(global int *data, int by) { data[get_global_id(0)] += by; }
