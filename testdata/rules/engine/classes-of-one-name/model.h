#include <CL/cl.h>
struct Model { cl_command_queue queue; cl_context context; Model(cl_device_id d); };
