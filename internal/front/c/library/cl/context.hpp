// Platforms, devices and contexts. Root devices are not counted, so the first two are plain values.

//: Platform Device
#define PLAIN(Class, Handle) \
    typedef Handle cl_type; \
    Handle object_; \
    Class() : object_(nullptr) {} \
    Class(Handle handle, bool retainObject = false) : object_(handle) {} \
    Handle &operator()() const { return ((Class *)this)->object_; } \
    Handle get() const { return object_; } \
    bool operator==(const Class &other) const { return object_ == other.object_; } \
    bool operator!=(const Class &other) const { return object_ != other.object_; }
// LIST is the body of a call that fills the vector *list with handles.
#define LIST(Handle, f, ...) { \
    cl_uint n; \
    OWN(f(__VA_ARGS__ 0, nullptr, &n)); \
    list->clear(); \
    return RESULT(f(__VA_ARGS__ n, (Handle *)list->grow_(n), nullptr)); }

struct Device {
    PLAIN(Device, cl_device_id)
    INFO(getInfo, clGetDeviceInfo)
    DEFAULT(Device)
    static Device getDefault(ERR) {
        if (__cllint_is_constant(default_().object_)) {
            Context::getDefault(); // whose first device it is
            default_().object_ = ANY(cl_device_id);
        }
        if (err) *err = ANY(cl_int);
        return default_();
    }
    cl_ulong getHostTimer(ERR) {
        cl_ulong time;
        REPORT(RESULT(clGetHostTimer(object_, &time)))
        return time;
    }
    std::pair<cl_ulong, cl_ulong> getDeviceAndHostTimer(ERR) {
        std::pair<cl_ulong, cl_ulong> times;
        REPORT(RESULT(clGetDeviceAndHostTimer(object_, &times.first, &times.second)))
        return times;
    }
    cl_int createSubDevices(const cl_device_partition_property *properties, std::vector<Device> *list) {
        cl_uint n;
        cl_int status = clCreateSubDevices(object_, properties, 0, nullptr, &n);
        list->clear();
        __cllint_writes(list->grow_(n), n * sizeof(Device));
        return RESULT(status);
    }
};

struct Platform {
    PLAIN(Platform, cl_platform_id)
    INFO(getInfo, clGetPlatformInfo)
    DEFAULT(Platform)
    static Platform getDefault(ERR) {
        if (__cllint_is_constant(default_().object_)) default_().object_ = ANY(cl_platform_id);
        if (err) *err = ANY(cl_int);
        return default_();
    }
    cl_int getDevices(cl_device_type type, std::vector<Device> *list) const LIST(cl_device_id, clGetDeviceIDs, object_, type,)
    static cl_int get(std::vector<Platform> *list) LIST(cl_platform_id, clGetPlatformIDs)
    static cl_int get(Platform *platform) { return RESULT(clGetPlatformIDs(1, &platform->object_, nullptr)); }
    static Platform get(ERR) { return getDefault(err); }
    cl_int unloadCompiler() { return RESULT(clUnloadPlatformCompiler(object_)); }
};

//: UnloadCompiler
cl_int UnloadCompiler() { return clUnloadCompiler(); }

//: Context
#define OPTIONS const cl_context_properties *properties = nullptr, \
    void (*notify)(const char *, const void *, size_type, void *) = nullptr, void *data = nullptr, ERR
struct Context : Wrapper_<cl_context> {
    WRAPS(Context, Wrapper_<cl_context>, cl_context)
    Context(const std::vector<Device> &devices, OPTIONS)
        CREATE(object_, clCreateContext, properties, devices.size_, (const cl_device_id *)devices.data_, notify, data)
    Context(const Device &device, OPTIONS) CREATE(object_, clCreateContext, properties, 1, &device.object_, notify, data)
    Context(cl_device_type type, OPTIONS) {
        cl_context_properties picked[] = {CL_CONTEXT_PLATFORM, ANY(cl_context_properties), 0};
        CREATE(object_, clCreateContextFromType, properties ? properties : picked, type, notify, data)
    }
    INFO(getInfo, clGetContextInfo)
    cl_int getSupportedImageFormats(cl_mem_flags flags, cl_mem_object_type type, std::vector<ImageFormat> *list) const {
        cl_uint n;
        cl_int status = clGetSupportedImageFormats(object_, flags, type, 0, nullptr, &n);
        list->clear();
        __cllint_writes(list->grow_(n), n * sizeof(ImageFormat));
        return RESULT(status);
    }

    cl_int setDestructorCallback(void (*notify)(cl_context, void *), void *data = nullptr) {
        return RESULT(clSetContextDestructorCallback(object_, notify, data));
    }

    DEFAULT(Context)
    static Context getDefault(ERR) {
        if (__cllint_is_constant(default_().object_)) {
            cl_int status;
            default_() = Context((cl_device_type)CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr, &status);
            OWN(status);
        }
        if (err) *err = CL_SUCCESS;
        return default_();
    }
};
