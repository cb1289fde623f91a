#include "model.h"
Model::Model(cl_device_id d) { context = clCreateContext(0, 1, &d, 0, 0, 0); queue = clCreateCommandQueue(context, d, 0, 0); }
