// cllint:launch global(2048) local(512) out[2048] // want device-limit "error: the work-group has 512 work-items, but a device need allow only 1"
kernel void wide(global float *out) { out[get_global_id(0)] = 1; }

// cllint:launch global(2048) local(256) out[2048] // want device-limit "note: the work-group has 256"
kernel void usual(global float *out) { out[get_global_id(0)] = 1; }

kernel void hoard(global float *out) { // want device-limit "needs 65536 bytes of local memory, but a device need allow only 32768"
    local float tile[16384];
    tile[get_local_id(0)] = 1;
    out[get_global_id(0)] = tile[get_local_id(0)];
}

__attribute__((reqd_work_group_size(32, 32, 1)))
kernel void required(global float *out) { out[get_global_id(1) * 4096 + get_global_id(0)] = 1; } // want device-limit "1024 work-items"

kernel void precise(global double *out) { out[get_global_id(0)] = 1; } // want device-limit "a device may lack cl_khr_fp64"

#ifdef cl_khr_fp64
kernel void guarded(global double *out) { out[get_global_id(0)] = 1; }
#endif
