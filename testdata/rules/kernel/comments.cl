/* cllint:launch global(8) out[4] -DSTRIDE=1 */
#ifndef STRIDE
#define STRIDE 0
#endif
kernel void with_options(global int *out) {
    out[get_global_id(0) * STRIDE] = 0; // want kernel-bounds "work-item 4"
}

// Two launches, of which one is too large.
// cllint:launch global(0x10) out[16] offset=0
// cllint:launch global(16) offset(0) out[16] offset=1
__attribute__((reqd_work_group_size(8, 1, 1)))
kernel void twice(global int *out, int offset) {
    out[get_global_id(0) + offset] = 0; // want kernel-bounds "note 11: launched here with 16 work-items in groups of 8"
}

// cllint:launch global(8) result[4] // want gap "kernel 'wrong' has no parameter 'result'; it has (out, n, scale, picture)"
// cllint:launch global=8 // want gap "sizes are written global(8)"
// cllint:launch global(8 // want gap "'global(' lacks its ')'"
// cllint:launch global(0) // want gap "'0' for 'global' is not a whole number from 1"
// cllint:launch global(1, 2, 3, 4) // want gap "more than 3 sizes"
// cllint:launch global(8, 8) local(8) // want gap "the same number of sizes"
// cllint:launch global(8) global(8) // want gap "'global' is given twice"
// cllint:launch out[8] // want gap "it needs the global size"
// cllint:launch global(8) out(8) // want gap "is written out[LENGTH]"
// cllint:launch global(8) out=8 // want gap "'out' is memory, so it takes a length"
// cllint:launch global(8) out[8, 8] // want gap "takes one length"
// cllint:launch global(8) n[8] // want gap "'n' is a number"
// cllint:launch global(8) n=-1 // want gap "'-1' is not a value for the uint 'n'"
// cllint:launch global(8) scale=big // want gap "'big' is not a value for the float 'scale'"
// cllint:launch global(8) picture[8] // want gap "each of its 2 dimensions"
// cllint:launch global(8) n = 8 // want gap "'n' is none of"
// cllint:launch global(4294967296*4294967296) // want gap "is not a whole number"
kernel void wrong(global int *out, uint n, float scale, read_only image2d_t picture) {}

// cllint:launch global(8) // want gap "it must stand right above a kernel"
int helper(void) { return 1; }
