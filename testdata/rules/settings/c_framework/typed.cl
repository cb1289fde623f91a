kernel void typed(global T *out, T value) { out[get_global_id(0)] = value; }
