// Command queues, and the functions that use the default one.

//: QueueProperties operator|
enum class QueueProperties : cl_command_queue_properties {
    None = 0,
    Profiling = CL_QUEUE_PROFILING_ENABLE,
    OutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
};
QueueProperties operator|(QueueProperties a, QueueProperties b) {
    return static_cast<QueueProperties>((cl_command_queue_properties)a | (cl_command_queue_properties)b);
}

//: Triple_
// Triple_ takes the forms of an origin or a region. Pad is the third of a pair.
template <size_type Pad> struct Triple_ {
    size_type elements[3];
    Triple_(size_type x = 0, size_type y = 0, size_type z = 0) : elements{x, y, z} {}
    Triple_(const std::array<size_type, 3> &all) : elements{all[0], all[1], all[2]} {}
    Triple_(const std::array<size_type, 2> &two) : elements{two[0], two[1], Pad} {}
};

//: CommandQueue
#define WAITING event_count_(events), event_list_(events), event ? &made : nullptr
#define ENQUEUE(f, ...) const { \
    cl_event made; \
    cl_int status = f(object_, ##__VA_ARGS__, WAITING); \
    if (event) event->adopt_(made); \
    return RESULT(status); }
#define MAP(f, ...) const { \
    cl_event made; \
    void *region; \
    CREATE(region, f, object_, __VA_ARGS__, WAITING) \
    if (event) event->adopt_(made); \
    return region; }
#define PITCHES size_type row_pitch, size_type slice_pitch
#define RECT const Origin &origin, const Origin &other_origin, const Region &region, PITCHES, size_type other_row_pitch, size_type other_slice_pitch
#define RECT_ARGS origin.elements, other_origin.elements, region.elements, row_pitch, slice_pitch, other_row_pitch, other_slice_pitch
struct CommandQueue : Wrapper_<cl_command_queue> {
    typedef Triple_<0> Origin;
    typedef Triple_<1> Region;
    typedef cl_command_queue_properties Bits;

    WRAPS(CommandQueue, Wrapper_<cl_command_queue>, cl_command_queue)
    CommandQueue(const Context &context, const Device &device, Bits properties = 0, ERR)
        CREATE(object_, clCreateCommandQueue, context.object_, device.object_, properties)
    explicit CommandQueue(const Context &context, Bits properties = 0, ERR)
        CREATE(object_, clCreateCommandQueue, context.object_, ANY(cl_device_id), properties)
    CommandQueue(Bits properties, ERR) : CommandQueue(Context::getDefault(), properties, err) {}
    CommandQueue(const Context &context, const Device &device, QueueProperties properties, ERR) : CommandQueue(context, device, (Bits)properties, err) {}
    CommandQueue(const Context &context, QueueProperties properties, ERR) : CommandQueue(context, (Bits)properties, err) {}
    CommandQueue(QueueProperties properties, ERR) : CommandQueue((Bits)properties, err) {}
    INFO(getInfo, clGetCommandQueueInfo)
    cl_int flush() const { return RESULT(clFlush(object_)); }
    cl_int finish() const { return RESULT(clFinish(object_)); }

    cl_int enqueueNDRangeKernel(const Kernel &kernel, const NDRange &offset, const NDRange &global, const NDRange &local = NullRange, SYNC)
        ENQUEUE(clEnqueueNDRangeKernel, kernel.object_, global.dimensions_, offset.or_null_(), global.sizes_, local.or_null_())
    cl_int enqueueTask(const Kernel &kernel, SYNC) ENQUEUE(clEnqueueTask, kernel.object_)

    cl_int enqueueReadBuffer(const Buffer &buffer, cl_bool blocking, size_type offset, size_type size, void *ptr, SYNC)
        ENQUEUE(clEnqueueReadBuffer, buffer.object_, blocking, offset, size, ptr)
    cl_int enqueueWriteBuffer(const Buffer &buffer, cl_bool blocking, size_type offset, size_type size, const void *ptr, SYNC)
        ENQUEUE(clEnqueueWriteBuffer, buffer.object_, blocking, offset, size, ptr)
    cl_int enqueueCopyBuffer(const Buffer &from, const Buffer &to, size_type from_offset, size_type to_offset, size_type size, SYNC)
        ENQUEUE(clEnqueueCopyBuffer, from.object_, to.object_, from_offset, to_offset, size)
    template <class T> cl_int enqueueFillBuffer(const Buffer &buffer, T pattern, size_type offset, size_type size, SYNC)
        ENQUEUE(clEnqueueFillBuffer, buffer.object_, &pattern, sizeof(T), offset, size)
    cl_int enqueueReadBufferRect(const Buffer &buffer, cl_bool blocking, RECT, void *ptr, SYNC)
        ENQUEUE(clEnqueueReadBufferRect, buffer.object_, blocking, RECT_ARGS, ptr)
    cl_int enqueueWriteBufferRect(const Buffer &buffer, cl_bool blocking, RECT, const void *ptr, SYNC)
        ENQUEUE(clEnqueueWriteBufferRect, buffer.object_, blocking, RECT_ARGS, ptr)
    cl_int enqueueCopyBufferRect(const Buffer &from, const Buffer &to, RECT, SYNC)
        ENQUEUE(clEnqueueCopyBufferRect, from.object_, to.object_, RECT_ARGS)

    cl_int enqueueReadImage(const Image &image, cl_bool blocking, const Origin &origin, const Region &region, PITCHES, void *ptr, SYNC)
        ENQUEUE(clEnqueueReadImage, image.object_, blocking, origin.elements, region.elements, row_pitch, slice_pitch, ptr)
    cl_int enqueueWriteImage(const Image &image, cl_bool blocking, const Origin &origin, const Region &region, PITCHES, const void *ptr, SYNC)
        ENQUEUE(clEnqueueWriteImage, image.object_, blocking, origin.elements, region.elements, row_pitch, slice_pitch, ptr)
    cl_int enqueueCopyImage(const Image &from, const Image &to, const Origin &from_origin, const Origin &to_origin, const Region &region, SYNC)
        ENQUEUE(clEnqueueCopyImage, from.object_, to.object_, from_origin.elements, to_origin.elements, region.elements)
    template <class Colour> cl_int enqueueFillImage(const Image &image, Colour colour, const Origin &origin, const Region &region, SYNC)
        ENQUEUE(clEnqueueFillImage, image.object_, &colour, origin.elements, region.elements)
    cl_int enqueueCopyImageToBuffer(const Image &from, const Buffer &to, const Origin &origin, const Region &region, size_type offset, SYNC)
        ENQUEUE(clEnqueueCopyImageToBuffer, from.object_, to.object_, origin.elements, region.elements, offset)
    cl_int enqueueCopyBufferToImage(const Buffer &from, const Image &to, size_type offset, const Origin &origin, const Region &region, SYNC)
        ENQUEUE(clEnqueueCopyBufferToImage, from.object_, to.object_, offset, origin.elements, region.elements)

    void *enqueueMapBuffer(const Buffer &buffer, cl_bool blocking, cl_map_flags flags, size_type offset, size_type size, SYNC, ERR)
        MAP(clEnqueueMapBuffer, buffer.object_, blocking, flags, offset, size)
    void *enqueueMapImage(const Image &image, cl_bool blocking, cl_map_flags flags, const Origin &origin, const Region &region,
                          size_type *row_pitch, size_type *slice_pitch, SYNC, ERR)
        MAP(clEnqueueMapImage, image.object_, blocking, flags, origin.elements, region.elements, row_pitch, slice_pitch)
    cl_int enqueueUnmapMemObject(const Memory &memory, void *mapped, SYNC) ENQUEUE(clEnqueueUnmapMemObject, memory.object_, mapped)
    template <class T> cl_int enqueueMapSVM(T *ptr, cl_bool blocking, cl_map_flags flags, size_type size, SYNC)
        ENQUEUE(clEnqueueSVMMap, blocking, flags, ptr, size)
    template <class T> cl_int enqueueUnmapSVM(T *ptr, SYNC) ENQUEUE(clEnqueueSVMUnmap, ptr)
    template <class T, class A> cl_int enqueueMapSVM(std::vector<T, A> &owner, cl_bool blocking, cl_map_flags flags, SYNC)
        ENQUEUE(clEnqueueSVMMap, blocking, flags, svm_of_(owner), ANY(size_type))
    template <class T, class A> cl_int enqueueUnmapSVM(std::vector<T, A> &owner, SYNC) ENQUEUE(clEnqueueSVMUnmap, svm_of_(owner))
    template <class T, class D> cl_int enqueueMapSVM(std::unique_ptr<T, D> &owner, cl_bool blocking, cl_map_flags flags, size_type size, SYNC)
        ENQUEUE(clEnqueueSVMMap, blocking, flags, svm_of_(owner), size)
    template <class T, class D> cl_int enqueueUnmapSVM(std::unique_ptr<T, D> &owner, SYNC) ENQUEUE(clEnqueueSVMUnmap, svm_of_(owner))
    template <class T> cl_int enqueueMemcpySVM(T *to, const T *from, cl_bool blocking, size_type size, SYNC)
        ENQUEUE(clEnqueueSVMMemcpy, blocking, to, from, size)
    template <class T, class Pattern> cl_int enqueueMemFillSVM(T *ptr, Pattern pattern, size_type size, SYNC)
        ENQUEUE(clEnqueueSVMMemFill, ptr, &pattern, sizeof(Pattern), size)

    cl_int enqueueMigrateMemObjects(const std::vector<Memory> &objects, cl_mem_migration_flags flags, SYNC)
        ENQUEUE(clEnqueueMigrateMemObjects, objects.size_, (const cl_mem *)objects.data_, flags)
    cl_int enqueueAcquireGLObjects(const std::vector<Memory> *objects, SYNC)
        ENQUEUE(clEnqueueAcquireGLObjects, objects->size_, (const cl_mem *)objects->data_)
    cl_int enqueueReleaseGLObjects(const std::vector<Memory> *objects, SYNC)
        ENQUEUE(clEnqueueReleaseGLObjects, objects->size_, (const cl_mem *)objects->data_)
    cl_int enqueueMarkerWithWaitList(SYNC) ENQUEUE(clEnqueueMarkerWithWaitList)
    cl_int enqueueBarrierWithWaitList(SYNC) ENQUEUE(clEnqueueBarrierWithWaitList)
    cl_int enqueueMarker(Event *event = nullptr) const { return enqueueMarkerWithWaitList(nullptr, event); }
    cl_int enqueueBarrier() const { return enqueueBarrierWithWaitList(); }
    cl_int enqueueWaitForEvents(const std::vector<Event> &events) const { return enqueueBarrierWithWaitList(&events); }

    Context context_() const {
        Context context;
        OWN(getInfo(CL_QUEUE_CONTEXT, &context));
        return context;
    }
    DEFAULT(CommandQueue)
    static CommandQueue getDefault(ERR) {
        if (__cllint_is_constant(default_().object_)) {
            cl_int status;
            default_() = CommandQueue(Context::getDefault(), (Bits)0, &status);
            OWN(status);
        }
        if (err) *err = CL_SUCCESS;
        return default_();
    }
};

//: copy
// The binding maps, copies and unmaps, which comes to the same as a blocking transfer.
template <class T> cl_int copy(const CommandQueue &queue, T *first, T *last, const Buffer &to) {
    return queue.enqueueWriteBuffer(to, CL_TRUE, 0, (last - first) * sizeof(T), first);
}
template <class T> cl_int copy(const CommandQueue &queue, const Buffer &from, T *first, T *last) {
    return queue.enqueueReadBuffer(from, CL_TRUE, 0, (last - first) * sizeof(T), first);
}
template <class T> cl_int copy(T *first, T *last, const Buffer &to) { return cl::copy(CommandQueue::getDefault(), first, last, to); }
template <class T> cl_int copy(const Buffer &from, T *first, T *last) { return cl::copy(CommandQueue::getDefault(), from, first, last); }

//: enqueueReadBuffer enqueueWriteBuffer enqueueCopyBuffer enqueueMapBuffer enqueueUnmapMemObject enqueueReadImage enqueueWriteImage enqueueCopyImage enqueueReadBufferRect enqueueWriteBufferRect enqueueCopyBufferRect enqueueCopyImageToBuffer enqueueCopyBufferToImage enqueueMapSVM enqueueUnmapSVM mapSVM unmapSVM flush finish
#define ON_DEFAULT(name) template <class... A> auto name(A &&...args) { return CommandQueue::getDefault().name(args...); }
ON_DEFAULT(enqueueReadBuffer) ON_DEFAULT(enqueueWriteBuffer) ON_DEFAULT(enqueueCopyBuffer)
ON_DEFAULT(enqueueMapBuffer) ON_DEFAULT(enqueueUnmapMemObject)
ON_DEFAULT(enqueueReadImage) ON_DEFAULT(enqueueWriteImage) ON_DEFAULT(enqueueCopyImage)
ON_DEFAULT(enqueueReadBufferRect) ON_DEFAULT(enqueueWriteBufferRect) ON_DEFAULT(enqueueCopyBufferRect)
ON_DEFAULT(enqueueCopyImageToBuffer) ON_DEFAULT(enqueueCopyBufferToImage)
ON_DEFAULT(enqueueMapSVM) ON_DEFAULT(enqueueUnmapSVM) ON_DEFAULT(flush) ON_DEFAULT(finish)
template <class C> cl_int mapSVM(C &owner) { return cl::enqueueMapSVM(owner, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE); }
template <class C> cl_int unmapSVM(C &owner) { return cl::enqueueUnmapSVM(owner); }
