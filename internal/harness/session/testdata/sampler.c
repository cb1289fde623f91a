// Reads an image through a linear sampler. The argument tells the kernel whether to use floats as coordinates.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>

static const char *text =
    "kernel void fetch(read_only image2d_t in, sampler_t s, global float4 *out, int smooth) {\n"
    "    int2 at = (int2)(get_global_id(0), 0);\n"
    "    out[at.x] = smooth ? read_imagef(in, s, convert_float2(at)) : read_imagef(in, s, at);\n"
    "}\n";

int main(int argc, char **argv) {
    static cl_float4 pixels[4 * 4];
    int smooth = atoi(argv[1]);
    size_t width = 4;
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "fetch", NULL);

    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, width};
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, width * sizeof(cl_float4), NULL, NULL);
    cl_sampler linear = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR, NULL);
    clSetKernelArg(kernel, 0, sizeof image, &image);
    clSetKernelArg(kernel, 1, sizeof linear, &linear);
    clSetKernelArg(kernel, 2, sizeof out, &out);
    clSetKernelArg(kernel, 3, sizeof smooth, &smooth);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &width, NULL, 0, NULL, NULL);
    cl_int status = clFinish(queue);

    clReleaseSampler(linear);
    clReleaseMemObject(out);
    clReleaseMemObject(image);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return status;
}
