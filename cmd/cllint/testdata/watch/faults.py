"""Faults of a PyOpenCL program. It takes the name of a case; watch.h explains the comments."""

import sys

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void scale(global const float *in, global float *out, float factor) {
    out[get_global_id(0)] = factor * in[0];  // want bounds kernel-bounds in scale
}
kernel void total(global const float *in, global float *out, local float *sums) {
    int l = get_local_id(0);
    sums[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = get_local_size(0) / 2; s > 0; s /= 2)
        if (l < s) sums[l] += sums[l + s];  // want race data-race in total
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0) out[get_group_id(0)] = sums[0];
}
kernel void fill(global float *out) {
    out[get_global_id(0)] = 1;  // want third_launch kernel-bounds in fill, want two_kernels kernel-bounds in fill
}
kernel void other(global float *out) {
    out[get_global_id(0)] = 2;  // want two_kernels kernel-bounds in other
}
"""

context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
# With a cache of its own, a test does not depend on those before it.
program = cl.Program(context, SOURCE).build(cache_dir="binaries")


def floats(count):
    return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.ones(count, np.float32))


big, result, small = floats(1024), floats(1024), floats(1000)


def only_build():
    pass


def bounds():
    program.scale(queue, (1024,), (64,), big, small, np.float32(2))  # launched bounds


def race():
    program.total(queue, (1024,), (64,), big, result, cl.LocalMemory(256))  # launched race


def size():
    program.scale(queue, (1024,), (64,), big, result, np.float64(2))  # want size arg-size


def no_wait():
    values = np.zeros(1024, np.float32)
    copy = cl.enqueue_copy(queue, values, result, is_blocking=False)
    print(values[0])  # want no_wait pending-transfer
    copy.wait()


def third_launch():
    fill = program.fill
    for _ in range(2):
        fill(queue, (1024,), (64,), big)
    fill(queue, (1024,), (64,), small)  # launched third_launch


def two_kernels():
    program.fill(queue, (1024,), (64,), small)  # launched two_kernels
    program.other(queue, (1024,), (64,), small)  # launched two_kernels


globals()[sys.argv[1]]()
queue.finish()
