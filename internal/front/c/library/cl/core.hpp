// What all classes of the bindings share.

//: size_type vector array string STRING_CLASS size_t
typedef ::size_t size_type;
template <class T, class Allocator = std::allocator<T>> using vector = std::vector<T, Allocator>;
template <class T, size_type N> using array = std::array<T, N>;
typedef std::string string, STRING_CLASS;
#if SIZE_T
template <int N> struct size_t : std::array<size_type, N> {
    size_t() { memset(this, 0, N * sizeof(size_type)); }
    size_t(const std::array<size_type, N> &sizes) { memcpy(this, &sizes, N * sizeof(size_type)); }
    operator size_type *() const { return this->data(); }
};
#endif

//: Error BuildError
struct Error : std::exception {
    cl_int status_;
    Error(cl_int status, const char *what = nullptr) : status_(status) {}
    cl_int err() const { return status_; }
};
struct BuildError : Error {
    template <class Log> BuildError(cl_int status, const char *what, const Log &log) : Error(status) {}
    auto getBuildLog() const { return __cllint_unknown(); }
};

//: counted_ Wrapper_ retain_handle_ release_handle_
#define COUNTED(Handle, Name) \
    void retain_handle_(Handle handle) { OWN(clRetain##Name(handle)); } \
    void release_handle_(Handle handle) { OWN(clRelease##Name(handle)); }
COUNTED(cl_context, Context)
COUNTED(cl_command_queue, CommandQueue)
COUNTED(cl_mem, MemObject)
COUNTED(cl_sampler, Sampler)
COUNTED(cl_program, Program)
COUNTED(cl_kernel, Kernel)
COUNTED(cl_event, Event)

struct counted_ {};

// A handle that is a constant is NULL. A plain test would count as the user's check of it.
template <class Handle> struct Wrapper_ : counted_ {
    typedef Handle cl_type;

    Handle object_;

    Wrapper_() : object_(nullptr) {}
    Wrapper_(Handle handle, bool retainObject) : object_(handle) {
        if (retainObject) retain_();
    }
    Wrapper_(const Wrapper_ &other) : object_(other.object_) { retain_(); }
    Wrapper_(Wrapper_ &&other) : object_(other.object_) { other.object_ = nullptr; }
    ~Wrapper_() {
        if (!__cllint_is_constant(object_)) release_handle_(object_);
    }
    Wrapper_ &operator=(const Wrapper_ &other) {
        other.retain_();
        adopt_(other.object_);
        return *this;
    }
    Wrapper_ &operator=(Wrapper_ &&other) {
        Handle handle = other.object_;
        other.object_ = nullptr;
        adopt_(handle);
        return *this;
    }
    Handle &operator()() const { return ((Wrapper_ *)this)->object_; }
    Handle get() const { return object_; }
    bool operator==(const Wrapper_ &other) const { return object_ == other.object_; }
    bool operator!=(const Wrapper_ &other) const { return object_ != other.object_; }

    void retain_() const {
        if (!__cllint_is_constant(object_)) retain_handle_(object_);
    }
    void adopt_(Handle handle) {
        if (!__cllint_is_constant(object_)) release_handle_(object_);
        object_ = handle;
    }
};

//: is_vector_ room_
template <class T> struct is_vector_ { static constexpr bool value = false; };
template <class T, class A> struct is_vector_<std::vector<T, A>> { static constexpr bool value = true; };

// room_ makes a container as large as an answer, and returns where that goes.
void *room_(std::string *text, size_type bytes) {
    text->take_((char *)malloc(bytes), bytes - 1);
    return text->data_;
}
template <class T> void *room_(std::vector<T> *list, size_type bytes) {
    list->clear();
    list->size_ = bytes / sizeof(T);
    list->data_ = (T *)__cllint_resize(list->data_, bytes);
    return __is_trivially_copyable(T) ? (void *)list->data_ : ANY(void *);
}

//: answer_
template <cl_uint Name> auto answer_() {
    typedef void *address;
    RETURN_ANSWER_OF_NAME
    return __cllint_unknown();
}

//: NDRange NullRange LocalSpaceArg Local __local
struct NDRange {
    size_type sizes_[3];
    cl_uint dimensions_;

    NDRange() : sizes_{0, 0, 0}, dimensions_(0) {}
    NDRange(size_type x) : sizes_{x, 1, 1}, dimensions_(1) {}
    NDRange(size_type x, size_type y) : sizes_{x, y, 1}, dimensions_(2) {}
    NDRange(size_type x, size_type y, size_type z) : sizes_{x, y, z}, dimensions_(3) {}
    template <size_type N> NDRange(const std::array<size_type, N> &sizes) : sizes_{1, 1, 1}, dimensions_(N) {
        memcpy(sizes_, sizes.elements, sizeof sizes);
    }
    operator const size_type *() const { return sizes_; }
    size_type operator[](size_type i) const { return sizes_[i]; }
    size_type *get() const { return (size_type *)sizes_; }
    size_type dimensions() const { return dimensions_; }
    size_type size() const { return dimensions_ * sizeof(size_type); }
    const size_type *or_null_() const { return dimensions_ ? sizes_ : nullptr; }
};
const NDRange NullRange;

struct LocalSpaceArg {
    size_type size_;
};
LocalSpaceArg Local(size_type size) { return LocalSpaceArg{size}; }
LocalSpaceArg __local(size_type size) { return LocalSpaceArg{size}; }

//: Event UserEvent WaitForEvents event_count_ event_list_
struct Event : Wrapper_<cl_event> {
    WRAPS(Event, Wrapper_<cl_event>, cl_event)
    INFO(getInfo, clGetEventInfo)
    INFO(getProfilingInfo, clGetEventProfilingInfo)
    cl_int wait() const { return RESULT(clWaitForEvents(1, &object_)); }
    cl_int setCallback(cl_int type, void (*notify)(cl_event, cl_int, void *), void *data = nullptr) {
        return RESULT(clSetEventCallback(object_, type, notify, data));
    }
    static cl_int waitForEvents(const std::vector<Event> &events) { return WaitForEvents(events); }
};
struct UserEvent : Event {
    UserEvent() {}
    UserEvent(const Context &context, ERR) CREATE(object_, clCreateUserEvent, context.object_)
    cl_int setStatus(cl_int status) { return RESULT(clSetUserEventStatus(object_, status)); }
};
cl_int WaitForEvents(const std::vector<Event> &events) {
    // A list that a loop fills is empty on the path with no round, which is no finding.
    if (__cllint_holds(events.size_ == 0)) return ANY(cl_int);
    return RESULT(clWaitForEvents(events.size_, event_list_(&events)));
}
cl_uint event_count_(const std::vector<Event> *events) { return events ? events->size_ : 0; }
const cl_event *event_list_(const std::vector<Event> *events) {
    return events && !__cllint_holds(events->size_ == 0) ? (const cl_event *)events->data_ : nullptr;
}
