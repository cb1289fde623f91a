#define ID get_global_id(0)

// cllint:launch global(64) bytes[512] out[64]
kernel void odd_offset(global const uchar *bytes, global uint *out) {
    out[ID] = *(global const uint *)(bytes + 4 * ID + 1); // want misaligned-access "error: work-item 0 reads at byte 1 of 'bytes', but its type uint must lie at a multiple of 4"
}

// cllint:launch global(64) in[512] out[64]
kernel void sliding_window(global const float *in, global float4 *out) {
    global const float4 *window = (global const float4 *)&in[ID];
    out[ID] = window[1]; // want misaligned-access "error: work-item 1 reads at byte 20"
}

// cllint:launch global(64) in[512] out[64]
kernel void aligned_windows(global const float *in, global float4 *out) {
    out[ID] = *(global const float4 *)(in + 4 * ID) + vload4(0, in + ID) + vload3(ID, in).xyzz;
}

// cllint:launch global(64) bytes[512] out[64]
kernel void vector_load_of_cast_elements(global const uchar *bytes, global uint2 *out) {
    out[ID] = vload2(0, (global const uint *)(bytes + ID)); // want misaligned-access "the address for 'vload2' must lie at a multiple of 4"
}

// cllint:launch global(64) in[512] other[512] out[64]
kernel void halves(global const half *in, global const half *other, global float4 *out) {
    out[ID] = vload_half4(0, in + ID) + vloada_half4(ID, in);
    out[ID] += vloada_half4(0, other + ID); // want misaligned-access "multiple of 8"
}

// cllint:launch global(64) bytes[512]
kernel void atomic_on_bytes(global uchar *bytes) {
    atomic_inc((global int *)(bytes + 2 * ID)); // want misaligned-access "work-item 1 atomically updates at byte 2"
}

typedef struct __attribute__((packed)) { uchar tag; uint value; uint more[2]; } Packed;
typedef struct { uchar tag; uint value; } Plain;
typedef struct __attribute__((packed, aligned(4))) { uchar tag; uint value; } Both;

// cllint:launch global(64) bytes[2048] records[64] both[64] out[64]
kernel void packed_members(global const uchar *bytes, global const Packed *records, global const Both *both, global uint *out) {
    out[ID] = ((global const Packed *)(bytes + ID))->value + records[ID].value + records[ID].more[1] + both[ID].value;
    out[ID] += ((global const Plain *)(bytes + ID))->tag;
}

// cllint:launch global(64) bytes[2048] records[64] out[64]
kernel void unpacked_members(global const uchar *bytes, global const Packed *records, global uint *out) {
    out[ID] = ((global const Plain *)(bytes + 5 * ID))->value; // want misaligned-access "work-item 1"
    global const uint *member = &records[ID].value;
    out[ID] += *member; // want misaligned-access "byte 1 of 'records'"
}

// cllint:launch global(64) local(64) out[64]
kernel void own_arrays(global uint *out) {
    uchar block[16] = {0};
    local float tile[260];
    ((uint *)block)[ID % 4] = 1;
    *(local float4 *)(tile + 4 * ID) = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = *(uint *)(block + 1); // want misaligned-access "warning: "
    out[ID] += (*(local float2 *)(tile + ID)).y; // want misaligned-access "error: work-item 1 reads at byte 4 of 'tile', but its type float2"
}

// cllint:launch global(64) bytes[512] starts[64] out[64]
kernel void tested_or_from_data(global const uchar *bytes, global const int *starts, global uint *out) {
    global const uchar *p = bytes + ID;
    if (((size_t)p & 3) == 0) out[ID] = *(global const uint *)p;
    if (ID % 4 == 0) out[ID] = *(global const uint *)p;
    out[ID] += *(global const uint *)(bytes + starts[ID]);
}

// cllint:launch global(8, 8) image[1024] out[64] pitch=34
kernel void known_pitch(global const uchar *image, global uint *out, int pitch) {
    out[get_global_id(1) * 8 + ID] = *(global const uint *)(image + get_global_id(1) * pitch + 4 * ID); // want misaligned-access "error: work-item (0, 1)"
}

kernel void unknown_pitch_and_offset(global const uchar *image, global uint *out, int pitch, int offset, int size) {
    uint sum = *(global const uint *)(image + get_global_id(1) * pitch + offset + 4 * ID);
    sum += *(global const uint *)(image + offset + 1) + *(global const uint *)(image + ID * size) + *(global const uint *)(image + ID * (size + 1));
    out[get_global_id(1) * get_global_size(0) + ID] = sum;
}

kernel void no_offset_suits_all(global const uchar *image, global uint *out, int offset, int n) {
    if (ID < n) out[ID] = *(global const uint *)(image + offset + ID); // want misaligned-access "warning: "
}
