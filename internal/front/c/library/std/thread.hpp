// Threads. One runs to its end where it is started, which is a legal order unless threads
// wait for each other. If they may, the callable goes to code that is not seen.

//: start_
template <class F, class... A> auto start_(F call, A... args) {
    if constexpr (__cllint_threads_cooperate) return unseen_thread_(&call, &args...);
    else return std::invoke(call, std::move(args)...);
}

//: thread jthread
struct thread {
    typedef long id;

    bool joinable_ = false;

    thread() {}
    template <class F, class... A> explicit thread(F call, A... args) : joinable_(true) {
        std::start_(std::move(call), std::move(args)...);
    }
    bool joinable() const { return joinable_; }
    void join() { joinable_ = false; }
    void detach() { joinable_ = false; }
    id get_id() const { return ANY(id); }
    static unsigned hardware_concurrency() { return (unsigned)__cllint_input(); }
};
typedef thread jthread;

//: future finished_ launch async
enum class launch { async = 1, deferred = 2 };
struct finished_ {
    void wait() const {}
    bool valid() const { return ANY(bool); }
    template <class T> auto wait_for(const T &time) const { return __cllint_unknown(); }
};
template <class T> struct future : finished_ {
    optional<T> result_;

    T get() { return std::move(*result_); }
};
template <> struct future<void> : finished_ {
    void get() const {}
};
template <class F, class... A> auto async(F call, A... args) {
    if constexpr (__is_enum(F) || __is_integral(F)) return std::async(std::move(args)...);
    else if constexpr (__cllint_threads_cooperate) return std::start_(std::move(call), std::move(args)...);
    else {
        typedef decltype(std::start_(std::move(call), std::move(args)...)) Result;
        future<Result> done;
        if constexpr (__is_same(Result, void)) std::start_(std::move(call), std::move(args)...);
        else done.result_.emplace(std::start_(std::move(call), std::move(args)...));
        return done;
    }
}
