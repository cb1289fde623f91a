/* No line here
   needs its end: // # */
__kernel void one(__global int *out) {
    out[get_global_id(0)] = 1;
} // the end
