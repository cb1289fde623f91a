// Package shaders holds only text.
package shaders

const Fill = `
__kernel void fill(__global float *v, float with) {
    v[get_global_id(0)] = with; // want kernel-bounds
}`
