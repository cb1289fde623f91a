kernel void always(global float *o) {
    float z[4] = {0};
#ifdef TRACE
    z[4] = 1; // want kernel-bounds "assumes kernel-branch 3"
#endif
    o[get_global_id(0)] = z[0];
}

#ifdef WITH_EXTRA
kernel void extra(global float *o) {
    float z[4];
    z[7] = 1;                                               // want kernel-bounds "warning: "
    if (get_local_id(0) == 0) barrier(CLK_LOCAL_MEM_FENCE); // want barrier-divergence "assumes kernel-branch 9"
}
#if defined(NESTED) && DEPTH > 2
kernel void nested(void) { int z[2]; z[2] = 0; } // want kernel-bounds
#endif
#endif

#define KERNEL __kernel
#if MODE == 1
KERNEL void mode(void) { int z[MODE]; z[0] = 0; }
#elif MODE == 2
KERNEL void mode(void) { int z[MODE]; z[2] = 0; } // want kernel-bounds "warning: work-item 0 writes 'z[2]', but 'z' holds 2"
#endif

// The value of a switch is not made up.
#ifdef TILE
kernel void tiled(void) { int z[TILE]; z[5] = 0; } // want gap "the value of 'TILE'"
#endif

#ifndef STEP
#define STEP 0
#endif
#ifdef DESCRIBED
// cllint:launch global(64) o[32] -DSTEP=1
kernel void described(global int *o) { o[get_global_id(0) * STEP] = 0; } // want kernel-bounds "holds 32"
#endif

#ifdef cl_khr_fp64
kernel void doubles(global double *o) {}
#else
kernel void floats(void) { float z[2]; z[2] = 0; } // want kernel-bounds "warning: "
#endif

#define USE_OLD 0
#if USE_OLD
kernel void old(void) { float z[2]; z[2] = 0; } // want kernel-bounds "warning: "
#endif

#define WIDTH 4
#if WIDTH > 8 // want gap "written for another value of 'WIDTH'"
#define WIDE
kernel void wide(void) { float z[WIDTH]; z[8] = 0; }
#endif
#ifdef WIDE // want gap "written for another value of 'WIDTH'"
kernel void also_wide(void) { float z[WIDTH]; z[8] = 0; }
#endif

#if 0
kernel void commented(void) { float z[2]; z[2] = 0; }
#endif
#ifndef __OPENCL_VERSION__
struct host { int bits : 1; cl_kernel kernel; };
#endif
#ifdef USE_CUDA
__global__ void cuda(float *o) { static int n; o[threadIdx.x] = n; }
#endif
#if defined(DRAFT) && 0
kernel void draft(void) { float z[2]; z[2] = 0; }
#endif

#ifdef FOR_EACH_TYPE
#define MAKE(T) kernel void make_##T(void) { T z[2]; z[2] = 0; }
MAKE(int) // want kernel-bounds
#endif
