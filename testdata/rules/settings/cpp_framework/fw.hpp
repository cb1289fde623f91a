#include <CL/opencl.hpp>
#include <string>
#include <vector>
namespace fw {
struct Buffer { size_t bytes; cl_mem memory; };
class Kernel {
    std::string name_;
    void *impl_;
public:
    explicit Kernel(const std::string &name);
    ~Kernel();
    template <class T> void arg(int index, const T &value);
    void run(size_t n);
    template <class... T> void operator()(size_t n, T... values);
};
struct Gpu {
    Kernel kernel(const std::string &name);
    virtual cl::Kernel find(const char *name);
    void enqueue(cl::Kernel &kernel, cl::NDRange global, cl::NDRange local = cl::NullRange);
};
}
