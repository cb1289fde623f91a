// Threads. One runs to its end where it is started, which is a legal order unless threads
// wait for each other. If they may, the callable goes to code that is not seen.

//: start_
template <class F, class... A> auto start_(F call, A... args) {
    if constexpr (__cllint_threads_cooperate) return unseen_thread_(&call, &args...);
    else return std::invoke(call, std::move(args)...);
}

//: spawn_ run_
// spawn_ returns the id of the new thread in the run that follows threads. In any other it does nothing, and returns 0.
template <class Body> void run_(Body *body) { (*body)(); }
template <class F, class... A> long spawn_(F &call, A &...args) {
    auto body = [&] { std::invoke(call, std::move(args)...); };
    return __cllint_spawn(&run_<decltype(body)>, &body);
}

//: thread jthread
struct thread {
    typedef long id;

    bool joinable_ = false;
    long id_ = 0;

    thread() {}
    template <class F, class... A> explicit thread(F call, A... args) : joinable_(true), id_(std::spawn_(call, args...)) {
        if (!id_) std::start_(std::move(call), std::move(args)...);
    }
    bool joinable() const { return joinable_; }
    void join() {
        __cllint_join(id_);
        detach();
    }
    void detach() {
        joinable_ = false;
        id_ = 0;
    }
    id get_id() const { return ANY(id); }
    static unsigned hardware_concurrency() { return (unsigned)__cllint_input(); }
};
struct jthread : thread {
    jthread() {}
    template <class F, class... A> explicit jthread(F call, A... args) : thread(std::move(call), std::move(args)...) {}
    jthread(jthread &&other) { *this = std::move(other); }
    ~jthread() { __cllint_join(id_); }
    jthread &operator=(jthread &&other) {
        join();
        joinable_ = other.joinable_;
        id_ = other.id_;
        other.detach();
        return *this;
    }
};

//: future finished_ promise launch async async_
enum class launch { async = 1, deferred = 2 };
struct finished_ {
    long id_ = 0;
    bool async_ = false;
    const void *promise_ = nullptr;

    finished_() {}
    finished_(const finished_ &other) { *this = other; }
    ~finished_() { __cllint_join(id_); }
    // Futures are only ever moved.
    finished_ &operator=(const finished_ &other) {
        __cllint_join(id_);
        id_ = other.id_;
        async_ = other.async_;
        promise_ = other.promise_;
        ((finished_ &)other).id_ = 0;
        return *this;
    }
    void wait() const {
        __cllint_join(id_);
        if (!__cllint_holds(async_)) {
            __cllint_event("block", promise_);
            __cllint_lock(nullptr); // whichever thread keeps the promise comes first
        }
        if constexpr (__cllint_threads_cooperate) unseen_thread_();
    }
    bool valid() const { return ANY(bool); }
    template <class T> auto wait_for(const T &time) const {
        __cllint_join(id_);
        return __cllint_unknown();
    }
};
template <class T> struct future : finished_ {
    optional<T> result_;

    T get() {
        wait();
        return std::move(*result_);
    }
};
template <> struct future<void> : finished_ {
    void get() const { wait(); }
};
template <class T> struct promise {
    long state_;

    future<T> get_future() {
        future<T> later;
        later.promise_ = this;
        if constexpr (!__is_same(T, void)) __cllint_writes(&later.result_, sizeof later.result_);
        return later;
    }
};
template <class F, class... A> auto async_(bool concurrent, F call, A... args) {
    typedef decltype(std::invoke(call, std::move(args)...)) Result;
    future<Result> done;
    done.async_ = true;
    if (concurrent) done.id_ = std::spawn_(call, args...);
    if constexpr (__is_same(Result, void)) {
        if (!done.id_) std::start_(std::move(call), std::move(args)...);
    } else if (done.id_) __cllint_writes(&done.result_, sizeof done.result_);
    else done.result_.emplace(std::start_(std::move(call), std::move(args)...));
    return done;
}
template <class F, class... A> auto async(F call, A... args) {
    if constexpr (__is_enum(F) || __is_integral(F)) return std::async_(__cllint_holds((int)call & 1), std::move(args)...);
    else return std::async_(true, std::move(call), std::move(args)...);
}
