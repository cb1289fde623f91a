kernel void alone(global WIDE *out, WIDE value) { out[get_global_id(0)] = value; }
