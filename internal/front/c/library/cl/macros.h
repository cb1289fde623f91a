#define ANY(T) ((T)__cllint_unknown())
// OWN is a call that the binding makes for itself, and checks.
#define OWN(call) __cllint_handled(call)
#if EXCEPTIONS
#define RESULT(status) (__cllint_handled(status), CL_SUCCESS)
#define CREATE(into, f, ...) { cl_int status; into = f(__VA_ARGS__, &status); OWN(status); if (err) *err = CL_SUCCESS; }
#else
#define RESULT(status) (status)
#define CREATE(into, f, ...) { into = f(__VA_ARGS__, err); }
#endif
#define REPORT(status) { cl_int result = status; if (err) *err = result; }
#define ERR cl_int *err = nullptr
#define SYNC const std::vector<Event> *events = nullptr, Event *event = nullptr
#define WRAPS(Class, Base, Handle) \
    Class() {} \
    explicit Class(Handle handle, bool retainObject = false) : Base(handle, retainObject) {} \
    Class &operator=(Handle handle) { this->adopt_(handle); return *this; }
// ASK is the body of a query whose answer goes to T *param.
#define ASK(f, ...) { \
    if constexpr (__is_base_of(std::string, T) || is_vector_<T>::value) { \
        size_type bytes; \
        OWN(f(__VA_ARGS__, 0, nullptr, &bytes)); \
        return RESULT(f(__VA_ARGS__, bytes, room_(param, bytes), nullptr)); \
    } else { \
        if constexpr (__is_base_of(counted_, T)) param->adopt_(nullptr); \
        cl_int status = f(__VA_ARGS__, sizeof(T), param, nullptr); \
        if constexpr (__is_base_of(counted_, T)) param->retain_(); \
        return RESULT(status); \
    } }
#define ANSWER(call) { auto answer = answer_<Name>(); REPORT(call) return answer; }
#define INFO(method, f) \
    template <class T> cl_int method(cl_uint name, T *param) const ASK(f, this->object_, name) \
    template <cl_uint Name> auto method(ERR) const ANSWER(method(Name, &answer))
#define INFO_OF(method, f, Subject, subject) \
    template <class T> cl_int method(Subject of, cl_uint name, T *param) const ASK(f, this->object_, subject, name) \
    template <cl_uint Name> auto method(Subject of, ERR) const ANSWER(method(of, Name, &answer))
// DEFAULT gives a class its default object. That is set once, by the first call of setDefault or getDefault.
#define DEFAULT(Class) \
    static Class &default_() { \
        static Class object; \
        return object; \
    } \
    static Class setDefault(const Class &chosen) { \
        if (__cllint_is_constant(default_().object_)) default_() = chosen; \
        return default_(); \
    }
