kernel void scale(global float *v
#if SCRATCH
                  , local float *scratch
#endif
) { v[get_global_id(0)] *= 2; }
