kernel void scale(global float *values, float factor) { values[get_local_id(1)] *= factor; }
