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
    bool operator!=(const Class &other) const { return object_ != other.object_; } \
    static Class setDefault(const Class &chosen) { return chosen; } \
    static Class getDefault(ERR) { \
        if (err) *err = ANY(cl_int); \
        return Class(ANY(Handle)); \
    }
// LIST is the body of a call that fills the vector *list with handles.
#define LIST(Handle, f, ...) { \
    cl_uint n; \
    OWN(f(__VA_ARGS__ 0, nullptr, &n)); \
    list->clear(); \
    return RESULT(f(__VA_ARGS__ n, (Handle *)list->grow_(n), nullptr)); }

struct Device {
    PLAIN(Device, cl_device_id)
    INFO(getInfo, clGetDeviceInfo)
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
    cl_int getDevices(cl_device_type type, std::vector<Device> *list) const LIST(cl_device_id, clGetDeviceIDs, object_, type,)
    static cl_int get(std::vector<Platform> *list) LIST(cl_platform_id, clGetPlatformIDs)
    static cl_int get(Platform *platform) { return RESULT(clGetPlatformIDs(1, &platform->object_, nullptr)); }
    static Platform get(cl_int *err) { return getDefault(err); }
    cl_int unloadCompiler() { return RESULT(clUnloadPlatformCompiler(object_)); }
};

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

    static Context &default_() {
        static Context context;
        return context;
    }
    static Context setDefault(const Context &context) { return default_() = context; }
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
