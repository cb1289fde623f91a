typedef struct { int key; float value; } entry;
__constant int primes[3] = {2, 3, 5, 7}; // want kernel-compile "warning: int [3] has no room for the initialisers from '7' on"
__constant int grid[2][2] = {1, 2, 3, 4};
__constant int sized[] = {1, 2, 3, 4};
__constant int chosen[2] = {
#ifndef SHORT_TABLE
    0,
#endif
    1, 2};

__kernel void roots(__global float2 *out) {
    float2 lanes[2] = {1, 0, 0, 1}; // want kernel-compile "each scalar fills a whole float2"
    float2 whole[2] = {(float2)(1, 0), {0, 1}};
    entry one = {1, 2.0f, 3}; // want kernel-compile "entry has no room"
    entry two[2] = {1, 2.0f, 3};
    float4 few = {1.0f}; // want vector-literal "warning: the braces give a float4 1 component, but it needs 4"
    out[get_global_id(0)] = lanes[0] + whole[1];
}
