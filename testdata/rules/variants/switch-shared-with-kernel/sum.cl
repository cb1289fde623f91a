__kernel void sum(__global int *checksum) {
#ifdef CHECKSUM
    checksum[0] = 1;
#endif
}
