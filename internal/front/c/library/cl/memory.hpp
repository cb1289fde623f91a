// Buffers, images, pipes and samplers.

//: Memory
struct Memory : Wrapper_<cl_mem> {
    WRAPS(Memory, Wrapper_<cl_mem>, cl_mem)
    INFO(getInfo, clGetMemObjectInfo)
    cl_int setDestructorCallback(void (*notify)(cl_mem, void *), void *data = nullptr) {
        return RESULT(clSetMemObjectDestructorCallback(object_, notify, data));
    }
};

//: Buffer BufferGL BufferRenderGL
#define RANGE T *first, T *last, bool readOnly, bool useHostPtr = false, ERR
struct Buffer : Memory {
    WRAPS(Buffer, Memory, cl_mem)
    Buffer(const Context &context, cl_mem_flags flags, size_type size, void *host_ptr = nullptr, ERR)
        CREATE(object_, clCreateBuffer, context.object_, flags, size, host_ptr)
    Buffer(cl_mem_flags flags, size_type size, void *host_ptr = nullptr, ERR)
        : Buffer(Context::getDefault(), flags, size, host_ptr, err) {}
    template <class T> Buffer(const Context &context, RANGE) {
        cl_mem_flags flags = (readOnly ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE) | (useHostPtr ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR);
        CREATE(object_, clCreateBuffer, context.object_, flags, (last - first) * sizeof(T), (void *)first)
    }
    template <class T> Buffer(const CommandQueue &queue, RANGE) : Buffer(queue.context_(), first, last, readOnly, useHostPtr, err) {}
    template <class T> Buffer(RANGE) : Buffer(Context::getDefault(), first, last, readOnly, useHostPtr, err) {}
    Buffer createSubBuffer(cl_mem_flags flags, cl_buffer_create_type type, const void *info, ERR) {
        Buffer part;
        CREATE(part.object_, clCreateSubBuffer, object_, flags, type, info)
        return part;
    }
};
struct BufferGL : Buffer {
    WRAPS(BufferGL, Buffer, cl_mem)
    BufferGL(const Context &context, cl_mem_flags flags, cl_uint buffer, ERR)
        CREATE(object_, clCreateFromGLBuffer, context.object_, flags, buffer)
    cl_int getObjectInfo(cl_uint *type, cl_uint *name) { return RESULT(clGetGLObjectInfo(object_, type, name)); }
};
struct BufferRenderGL : Buffer {
    WRAPS(BufferRenderGL, Buffer, cl_mem)
    BufferRenderGL(const Context &context, cl_mem_flags flags, cl_uint buffer, ERR)
        CREATE(object_, clCreateFromGLRenderbuffer, context.object_, flags, buffer)
    cl_int getObjectInfo(cl_uint *type, cl_uint *name) { return RESULT(clGetGLObjectInfo(object_, type, name)); }
};

//: ImageFormat
struct ImageFormat : cl_image_format {
    ImageFormat() {}
    ImageFormat(cl_channel_order order, cl_channel_type type) {
        image_channel_order = order;
        image_channel_data_type = type;
    }
};

//: Image Image1D Image1DBuffer Image1DArray Image2D Image2DArray Image3D ImageGL Image2DGL Image3DGL
#define IMAGE const Context &context, cl_mem_flags flags, ImageFormat format
#define HOST void *host_ptr = nullptr, ERR
#define DESCRIBED(host_ptr, ...) { \
    cl_image_desc description = {__VA_ARGS__}; \
    CREATE(object_, clCreateImage, context.object_, flags, &format, &description, host_ptr) }
struct Image : Memory {
    WRAPS(Image, Memory, cl_mem)
    INFO(getImageInfo, clGetImageInfo)
};
struct Image1D : Image {
    WRAPS(Image1D, Image, cl_mem)
    Image1D(IMAGE, size_type width, HOST) DESCRIBED(host_ptr, CL_MEM_OBJECT_IMAGE1D, width)
};
struct Image1DBuffer : Image {
    WRAPS(Image1DBuffer, Image, cl_mem)
    Image1DBuffer(IMAGE, size_type width, const Buffer &buffer, ERR)
        DESCRIBED(nullptr, CL_MEM_OBJECT_IMAGE1D_BUFFER, width, 0, 0, 0, 0, 0, 0, 0, buffer.object_)
};
struct Image1DArray : Image {
    WRAPS(Image1DArray, Image, cl_mem)
    Image1DArray(IMAGE, size_type count, size_type width, size_type row_pitch, HOST)
        DESCRIBED(host_ptr, CL_MEM_OBJECT_IMAGE1D_ARRAY, width, 0, 0, count, row_pitch)
};
struct Image2D : Image {
    WRAPS(Image2D, Image, cl_mem)
    Image2D(IMAGE, size_type width, size_type height, size_type row_pitch = 0, HOST)
        DESCRIBED(host_ptr, CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, row_pitch)
    Image2D(const Context &context, ImageFormat format, const Buffer &buffer, size_type width, size_type height, size_type row_pitch = 0, ERR) {
        cl_mem_flags flags = 0;
        DESCRIBED(nullptr, CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, row_pitch, 0, 0, 0, buffer.object_)
    }
};
struct Image2DArray : Image {
    WRAPS(Image2DArray, Image, cl_mem)
    Image2DArray(IMAGE, size_type count, size_type width, size_type height, size_type row_pitch, size_type slice_pitch, HOST)
        DESCRIBED(host_ptr, CL_MEM_OBJECT_IMAGE2D_ARRAY, width, height, 0, count, row_pitch, slice_pitch)
};
struct Image3D : Image {
    WRAPS(Image3D, Image, cl_mem)
    Image3D(IMAGE, size_type width, size_type height, size_type depth, size_type row_pitch = 0, size_type slice_pitch = 0, HOST)
        DESCRIBED(host_ptr, CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch, slice_pitch)
};
struct ImageGL : Image {
    WRAPS(ImageGL, Image, cl_mem)
    ImageGL(const Context &context, cl_mem_flags flags, cl_uint target, cl_int level, cl_uint texture, ERR)
        CREATE(object_, clCreateFromGLTexture, context.object_, flags, target, level, texture)
};
typedef ImageGL Image2DGL, Image3DGL;

//: Pipe
struct Pipe : Memory {
    WRAPS(Pipe, Memory, cl_mem)
    Pipe(const Context &context, cl_uint packet_size, cl_uint max_packets, ERR)
        CREATE(object_, clCreatePipe, context.object_, CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, packet_size, max_packets, nullptr)
    Pipe(cl_uint packet_size, cl_uint max_packets, ERR) : Pipe(Context::getDefault(), packet_size, max_packets, err) {}
    INFO(getInfo, clGetPipeInfo)
};

//: Sampler
struct Sampler : Wrapper_<cl_sampler> {
    WRAPS(Sampler, Wrapper_<cl_sampler>, cl_sampler)
    Sampler(const Context &context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter, ERR)
        CREATE(object_, clCreateSampler, context.object_, normalized, addressing, filter)
    INFO(getInfo, clGetSamplerInfo)
};

//: coarse_svm_vector fine_svm_vector atomic_svm_vector holds_svm_ svm_of_
// Allocators are not modelled, so the shared virtual memory of a container is unknown.
template <class T> using coarse_svm_vector = std::vector<T>;
template <class T> using fine_svm_vector = std::vector<T>;
template <class T> using atomic_svm_vector = std::vector<T>;
template <class T> struct holds_svm_ : is_vector_<T> {};
template <class T, class D> struct holds_svm_<std::unique_ptr<T, D>> : std::true_type {};
template <class T> struct holds_svm_<std::shared_ptr<T>> : std::true_type {};
template <class T> void *svm_of_(const T &owner) {
    __cllint_escape(&owner);
    return ANY(void *);
}
