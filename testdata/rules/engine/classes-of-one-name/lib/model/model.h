#include <CL/cl.h>
struct Model { cl_context context; cl_command_queue queue; Model(cl_device_id d); void wait(); };
