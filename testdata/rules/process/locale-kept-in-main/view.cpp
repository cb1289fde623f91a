#include <CL/opencl.hpp>

void on_gain_changed(cl::Program &program, float gain) {
    program.build(("-DGAIN=" + std::to_string(gain)).c_str());
}
