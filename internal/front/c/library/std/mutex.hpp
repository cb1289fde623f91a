// Locks. They only count in the run that follows threads.

//: mutex recursive_mutex shared_mutex
struct mutex {
    long state_[5];
    void lock() { __cllint_lock(this); }
    void unlock() { __cllint_unlock(this); }
    bool try_lock() { lock(); return ANY(bool); }
    void lock_shared() { __cllint_lock_shared(this); }
    void unlock_shared() { unlock(); }
    bool try_lock_shared() { lock_shared(); return ANY(bool); }
};
typedef mutex recursive_mutex, shared_mutex;

//: lock_guard unique_lock scoped_lock
// One class stands for all guards. It takes its mutexes at once, even if it is told to wait.
template <class... Mutex> struct lock_guard {
    // Null in other runs, so that code which is not seen gets no way from a guard to the object around its mutex.
    void *first_ = nullptr, *second_ = nullptr;

    lock_guard() {}
    template <class A> lock_guard(A &first) : first_(__cllint_lock(&first)) {}
    template <class A, class B, class... Others> lock_guard(A &first, const B &second, Others &...others) : lock_guard(first) {
        if constexpr (!__is_opaque(B) || __is_same(A, B)) second_ = __cllint_lock(&second);
        (__cllint_lock(&others), ...);
    }
    lock_guard(lock_guard &&other) : first_(other.first_) { other.first_ = nullptr; }
    ~lock_guard() { unlock(); }
    lock_guard &operator=(lock_guard &&other) {
        unlock();
        first_ = other.first_;
        other.first_ = nullptr;
        return *this;
    }
    void lock() {
        if (__cllint_holds(first_ != nullptr)) __cllint_lock(first_);
    }
    void unlock() {
        if (__cllint_holds(first_ != nullptr)) __cllint_unlock(first_);
        if (__cllint_holds(second_ != nullptr)) __cllint_unlock(second_);
    }
};
template <class... Mutex> using unique_lock = lock_guard<Mutex...>;
template <class... Mutex> using scoped_lock = lock_guard<Mutex...>;

//: shared_lock
template <class Mutex> struct shared_lock {
    void *mutex_ = nullptr;

    shared_lock() {}
    template <class... Options> shared_lock(Mutex &mutex, const Options &...options) : mutex_(__cllint_lock_shared(&mutex)) {}
    shared_lock(shared_lock &&other) : mutex_(other.mutex_) { other.mutex_ = nullptr; }
    ~shared_lock() { unlock(); }
    void unlock() {
        if (__cllint_holds(mutex_ != nullptr)) __cllint_unlock(mutex_);
    }
};
