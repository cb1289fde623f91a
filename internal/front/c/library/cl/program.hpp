// Programs, kernels and kernel functors.

//: Program linkProgram
#define BUILD_OPTIONS const char *options = nullptr, void (*notify)(cl_program, void *) = nullptr, void *data = nullptr
#if OLD_BUILD
#define DEFAULT_OPTIONS ""
#else
#define DEFAULT_OPTIONS "-cl-std=CL2.0"
#endif
struct Program : Wrapper_<cl_program> {
#if SOURCE_PAIRS
    typedef std::vector<std::pair<const char *, size_type>> Sources;
    typedef std::vector<std::pair<const void *, size_type>> Binaries;
#define START first
#define LENGTH second
#else
    typedef std::vector<std::string> Sources;
    typedef std::vector<std::vector<unsigned char>> Binaries;
#define START data_
#define LENGTH size_
#endif

    WRAPS(Program, Wrapper_<cl_program>, cl_program)
    Program(const Context &context, const std::string &source, bool build = false, ERR) {
        const char *text = source.data_;
        size_type length = source.size_;
        cl_int status;
        object_ = clCreateProgramWithSource(context.object_, 1, &text, &length, &status);
        if (build) {
            OWN(status);
            status = clBuildProgram(object_, 0, nullptr, DEFAULT_OPTIONS, nullptr, nullptr);
        }
        REPORT(RESULT(status))
    }
    Program(const Context &context, const Sources &sources, ERR) {
        const size_type n = sources.size_;
        const char *texts[16];
        size_type lengths[16];
        if (__cllint_is_constant(n) && n <= 16) {
            for (size_type i = 0; i < n; i++) {
                texts[i] = sources[i].START;
                lengths[i] = sources[i].LENGTH;
            }
            CREATE(object_, clCreateProgramWithSource, context.object_, n, texts, lengths)
        } else CREATE(object_, clCreateProgramWithSource, context.object_, n, ANY(const char **), ANY(size_type *))
    }
    Program(const std::string &source, bool build = false, ERR) : Program(Context::getDefault(), source, build, err) {}
    Program(const Sources &sources, ERR) : Program(Context::getDefault(), sources, err) {}
    Program(const Context &context, const std::vector<char> &il, bool build = false, ERR) {
        CREATE(object_, clCreateProgramWithIL, context.object_, il.data_, il.size_)
        if (build) OWN(clBuildProgram(object_, 0, nullptr, DEFAULT_OPTIONS, nullptr, nullptr));
    }
    Program(const std::vector<char> &il, bool build = false, ERR) : Program(Context::getDefault(), il, build, err) {}
    Program(const Context &context, const std::vector<Device> &devices, const Binaries &binaries, std::vector<cl_int> *statuses = nullptr, ERR) {
        __cllint_escape(statuses);
        CREATE(object_, clCreateProgramWithBinary, context.object_, devices.size_, (const cl_device_id *)devices.data_,
               ANY(size_type *), ANY(const unsigned char **), nullptr)
    }
    Program(const Context &context, const std::vector<Device> &devices, const std::string &names, ERR)
        CREATE(object_, clCreateProgramWithBuiltInKernels, context.object_, devices.size_, (const cl_device_id *)devices.data_, names.data_)

    cl_int build(const std::vector<Device> &devices, BUILD_OPTIONS) const {
        return RESULT(clBuildProgram(object_, devices.size_, __cllint_holds(devices.size_ == 0) ? nullptr : (const cl_device_id *)devices.data_, options, notify, data));
    }
    cl_int build(const Device &device, BUILD_OPTIONS) const { return RESULT(clBuildProgram(object_, 1, &device.object_, options, notify, data)); }
    cl_int build(BUILD_OPTIONS) const { return RESULT(clBuildProgram(object_, 0, nullptr, options, notify, data)); }
    cl_int build(const std::vector<Device> &devices, const std::string &options) const { return build(devices, options.c_str()); }
    cl_int build(const Device &device, const std::string &options) const { return build(device, options.c_str()); }
    cl_int build(const std::string &options) const { return build(options.c_str()); }
    cl_int compile(BUILD_OPTIONS) const { return RESULT(clCompileProgram(object_, 0, nullptr, options, 0, nullptr, nullptr, notify, data)); }
    cl_int compile(const std::string &options) const { return compile(options.c_str()); }
    cl_int createKernels(std::vector<Kernel> *kernels) {
        cl_uint n;
        OWN(clCreateKernelsInProgram(object_, 0, nullptr, &n));
        kernels->clear();
        return RESULT(clCreateKernelsInProgram(object_, n, (cl_kernel *)kernels->grow_(n), nullptr));
    }
    template <class T> cl_int setSpecializationConstant(cl_uint id, const T &value) { return setSpecializationConstant(id, sizeof value, &value); }
    cl_int setSpecializationConstant(cl_uint id, size_type size, const void *value) {
        return RESULT(clSetProgramSpecializationConstant(object_, id, size, value));
    }
    INFO(getInfo, clGetProgramInfo)
    INFO_OF(getBuildInfo, clGetProgramBuildInfo, const Device &, of.object_)
    template <cl_uint Name> auto getBuildInfo(ERR) const {
        OWN(clGetProgramBuildInfo(object_, ANY(cl_device_id), Name, 0, nullptr, ANY(size_type *)));
        if (err) *err = ANY(cl_int);
        return __cllint_unknown();
    }
};

Program linkProgram(const std::vector<Program> &inputs, BUILD_OPTIONS, ERR) {
    Program linked;
    CREATE(linked.object_, clLinkProgram, ANY(cl_context), 0, nullptr, options, inputs.size_, (const cl_program *)inputs.data_, notify, data)
    return linked;
}
Program linkProgram(const Program &first, const Program &second, BUILD_OPTIONS, ERR) {
    return linkProgram(std::vector<Program>{first, second}, options, notify, data, err);
}
Program linkProgram(const std::vector<Program> &inputs, const std::string &options) { return linkProgram(inputs, options.c_str()); }
Program linkProgram(const Program &first, const Program &second, const std::string &options) { return linkProgram(first, second, options.c_str()); }

//: Kernel
struct Kernel : Wrapper_<cl_kernel> {
    WRAPS(Kernel, Wrapper_<cl_kernel>, cl_kernel)
    Kernel(const Program &program, const char *name, ERR) CREATE(object_, clCreateKernel, program.object_, name)
    Kernel(const Program &program, const std::string &name, ERR) : Kernel(program, name.c_str(), err) {}
    INFO(getInfo, clGetKernelInfo)
    INFO_OF(getArgInfo, clGetKernelArgInfo, cl_uint, of)
    INFO_OF(getWorkGroupInfo, clGetKernelWorkGroupInfo, const Device &, of.object_)

    template <class T> cl_int setArg(cl_uint index, const T &value) {
        if constexpr (__is_base_of(counted_, T)) return RESULT(clSetKernelArg(object_, index, sizeof(value.object_), &value.object_));
        else if constexpr (__is_same(T, LocalSpaceArg)) return RESULT(clSetKernelArg(object_, index, value.size_, nullptr));
#if !LEGACY && (VERSION == 0 || VERSION >= 200)
        else if constexpr (holds_svm_<T>::value) return RESULT(clSetKernelArgSVMPointer(object_, index, svm_of_(value)));
        // Where no header is seen it may be cl.hpp, to which a raw handle is an ordinary argument.
        else if constexpr (__is_same(T, cl_mem) ? VERSION != 0 : __is_pointer(T)) return RESULT(clSetKernelArgSVMPointer(object_, index, value));
#endif
        else return RESULT(clSetKernelArg(object_, index, sizeof(T), &value));
    }
    cl_int setArg(cl_uint index, size_type size, const void *value) { return RESULT(clSetKernelArg(object_, index, size, value)); }
    template <class... Pointers> cl_int setSVMPointers(const Pointers &...pointers) {
        (__cllint_escape(&pointers), ...);
        return ANY(cl_int);
    }
    template <class T> cl_int setExecInfo(cl_uint name, const T &value) { return RESULT(clSetKernelExecInfo(object_, name, sizeof value, &value)); }
    cl_int enableFineGrainedSystemSVM(bool on) { return setExecInfo(CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, (cl_bool)on); }
    cl_int getSubGroupInfo(const Device &device, cl_uint name, const NDRange &range, size_type *answer) const {
        return RESULT(clGetKernelSubGroupInfo(object_, device.object_, name, range.size(), range.get(), sizeof *answer, answer, nullptr));
    }
    template <cl_uint Name> size_type getSubGroupInfo(const Device &device, const NDRange &range, ERR) const {
        size_type answer;
        REPORT(getSubGroupInfo(device, Name, range, &answer))
        return answer;
    }
    Kernel clone() {
        Kernel copy;
        cl_int *err = nullptr;
        CREATE(copy.object_, clCloneKernel, object_)
        return copy;
    }
#if LEGACY
    KernelFunctor bind(const CommandQueue &queue, const NDRange &global, const NDRange &local) { return bind(queue, NullRange, global, local); }
    KernelFunctor bind(const CommandQueue &queue, const NDRange &offset, const NDRange &global, const NDRange &local) {
        return KernelFunctor(*this, queue, offset, global, local);
    }
#endif

    void set_from_(cl_uint index) {}
    template <class T, class... Rest> void set_from_(cl_uint index, const T &value, const Rest &...rest) {
        OWN(setArg(index, value));
        set_from_(index + 1, rest...);
    }
};

//: EnqueueArgs
struct EnqueueArgs {
    typedef std::vector<Event> Events;

    CommandQueue queue_;
    Events events_;
    NDRange offset_, global_, local_;

    EnqueueArgs(const CommandQueue &queue, const NDRange &global, const NDRange &local = NullRange)
        : queue_(queue), global_(global), local_(local) {}
    EnqueueArgs(const CommandQueue &queue, const NDRange &offset, const NDRange &global, const NDRange &local)
        : queue_(queue), offset_(offset), global_(global), local_(local) {}
    template <class... R> EnqueueArgs(const CommandQueue &queue, const Events &events, const R &...ranges) : EnqueueArgs(queue, ranges...) {
        events_ = events;
    }
    template <class... R> EnqueueArgs(const CommandQueue &queue, const Event &event, const R &...ranges) : EnqueueArgs(queue, ranges...) {
        events_.push_back(event);
    }
    template <class... R> EnqueueArgs(const NDRange &first, const R &...rest) : EnqueueArgs(CommandQueue::getDefault(), first, rest...) {}
    template <class... R> EnqueueArgs(const Event &first, const R &...rest) : EnqueueArgs(CommandQueue::getDefault(), first, rest...) {}
    template <class... R> EnqueueArgs(const Events &first, const R &...rest) : EnqueueArgs(CommandQueue::getDefault(), first, rest...) {}
};

//: make_kernel KernelFunctor compatibility
template <class... T> struct make_kernel {
    typedef Event result_type;

    Kernel kernel_;

    make_kernel(const Kernel &kernel) : kernel_(kernel) {}
    make_kernel(const Program &program, const std::string &name, ERR) : kernel_(program, name.c_str(), err) {}
    Kernel getKernel() const { return kernel_; }
    template <class... Pointers> cl_int setSVMPointers(const Pointers &...pointers) { return kernel_.setSVMPointers(pointers...); }
    Event operator()(const EnqueueArgs &at, T... args) {
        cl_int status;
        return (*this)(at, args..., status);
    }
    Event operator()(const EnqueueArgs &at, T... args, cl_int &status) {
        Event event;
        kernel_.set_from_(0, args...);
        status = at.queue_.enqueueNDRangeKernel(kernel_, at.offset_, at.global_, at.local_, &at.events_, &event);
        return event;
    }
};
namespace compatibility {
template <class... T> using make_kernel = cl::make_kernel<T...>;
}
#if LEGACY
struct KernelFunctor {
    Kernel kernel_;
    CommandQueue queue_;
    NDRange offset_, global_, local_;
    cl_int status_;

    KernelFunctor() {}
    KernelFunctor(const Kernel &kernel, const CommandQueue &queue, const NDRange &offset, const NDRange &global, const NDRange &local)
        : kernel_(kernel), queue_(queue), offset_(offset), global_(global), local_(local) {}
    cl_int getError() const { return status_; }
    template <class... T> Event operator()(const T &...args) {
        Event event;
        kernel_.set_from_(0, args...);
        status_ = queue_.enqueueNDRangeKernel(kernel_, offset_, global_, local_, nullptr, &event);
        return event;
    }
};
#else
template <class... T> using KernelFunctor = make_kernel<T...>;
#endif
