package hostkernel

const createScale = `clCreateKernel(program, "scale", NULL)`

// example returns a host program for a rule's documentation: it builds the kernel
// "scale", creates a kernel as given, and goes on with the rest.
func example(create, rest string) string {
	return `static const char *source =
    "__kernel void scale(__global float *data, float factor) {\n"
    "    data[get_global_id(0)] *= factor;\n"
    "}\n";

void run(cl_context context, cl_command_queue queue, cl_mem data, size_t n) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = ` + create + `;
` + rest + `}`
}

// The statements that the examples share.
const (
	setData     = "    clSetKernelArg(kernel, 0, sizeof data, &data);\n"
	setFactor   = "    float factor = 2;\n    clSetKernelArg(kernel, 1, sizeof factor, &factor);\n"
	upload      = "    clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);\n"
	launchScale = "    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);\n"
)

func createData(flag string) string {
	return "    float values[64] = {1};\n" +
		"    cl_mem copy = clCreateBuffer(context, " + flag + " | CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);\n" +
		"    clSetKernelArg(kernel, 0, sizeof copy, &copy);\n    n = 64;\n"
}

func groupExample(size string) string {
	return `void run(cl_command_queue queue, cl_kernel kernel) {
    size_t global = 1024 * 1024, local = ` + size + `;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
}`
}
