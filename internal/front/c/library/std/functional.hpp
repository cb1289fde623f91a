// Callables, and the ways to call them.

//: function
template <class Signature> struct function;
template <class R, class... A> struct function<R(A...)> {
    void *callable_ = nullptr;
    R (*call_)(void *, A...) = nullptr;
    void *(*copy_)(void *) = nullptr;
    void (*destroy_)(void *) = nullptr;

    function() {}
    template <class F> function(F callable) {
        if constexpr (!__is_same(F, decltype(nullptr))) {
            callable_ = new F(std::move(callable));
            call_ = &call_as_<F>;
            copy_ = &copy_as_<F>;
            destroy_ = &destroy_as_<F>;
        }
    }
    function(const function &other) : call_(other.call_), copy_(other.copy_), destroy_(other.destroy_) {
        if (!__cllint_is_constant(other.callable_)) callable_ = copy_(other.callable_);
    }
    function(function &&other) { swap(other); }
    ~function() {
        if (!__cllint_is_constant(callable_)) destroy_(callable_);
    }
    function &operator=(function other) {
        swap(other);
        return *this;
    }
    void swap(function &other) {
        char held[sizeof(function)];
        memcpy(held, this, sizeof held);
        memcpy(this, &other, sizeof held);
        memcpy(&other, held, sizeof held);
    }
    R operator()(A... args) const { return call_(callable_, std::forward<A>(args)...); }
    explicit operator bool() const { return callable_ != nullptr; }

    template <class F> static R call_as_(void *callable, A... args) { return std::invoke(*(F *)callable, std::forward<A>(args)...); }
    template <class F> static void *copy_as_(void *callable) { return new F(*(const F *)callable); }
    template <class F> static void destroy_as_(void *callable) { delete (F *)callable; }
};

//: reference_wrapper ref cref
template <class T> struct reference_wrapper {
    T *object_;

    reference_wrapper(T &object) : object_(&object) {}
    operator T &() const { return *object_; }
    T &get() const { return *object_; }
    template <class... A> auto operator()(A &&...args) const { return (*object_)(std::forward<A>(args)...); }
};
template <class T> reference_wrapper<T> ref(T &object) { return object; }
template <class T> reference_wrapper<const T> cref(const T &object) { return object; }

//: invoke arity_ object_of_
// A pointer to a method has the type of a pointer to a function, and is told by the argument that is left over.
template <class F> struct arity_ { static constexpr long value = -1; };
template <class R, class... P> struct arity_<R (*)(P...)> { static constexpr long value = sizeof...(P); };
template <class T> auto &object_of_(T &object) {
    if constexpr (__is_pointer(T)) return *object;
    else return object;
}
template <class T> T &object_of_(reference_wrapper<T> &object) { return object.get(); }
template <class T> T &object_of_(shared_ptr<T> &object) { return *object; }
template <class T, class D> T &object_of_(unique_ptr<T, D> &object) { return *object; }
template <class F> decltype(auto) invoke(F &&call) { return call(); }
template <class F, class First, class... A> decltype(auto) invoke(F &&call, First &&first, A &&...args) {
    if constexpr (arity_<decay_t<F>>::value == sizeof...(A)) return (std::object_of_(first).*call)(std::forward<A>(args)...);
    else return call(std::forward<First>(first), std::forward<A>(args)...);
}

//: bind placeholders placeholder_ pick_
template <size_t I> struct placeholder_ {};
namespace placeholders {
const placeholder_<0> _1 = {};
const placeholder_<1> _2 = {};
const placeholder_<2> _3 = {};
const placeholder_<3> _4 = {};
const placeholder_<4> _5 = {};
const placeholder_<5> _6 = {};
}
template <class T, class Given> T &pick_(T &bound, Given &given) { return bound; }
template <class T, class Given> T &pick_(reference_wrapper<T> &bound, Given &given) { return bound.get(); }
template <size_t I, class Given> auto &pick_(placeholder_<I> &bound, Given &given) { return std::get<I>(given); }
template <class F, class... A> auto bind(F call, A... bound) {
    if constexpr (__is_integral(F)) return ::bind(call, bound...); // of a socket
    else return [call, bound...](auto &&...args) mutable {
        auto given = std::tie(args...);
        return std::invoke(call, std::pick_(bound, given)...);
    };
}

//: mem_fn
template <class F> auto mem_fn(F method) {
    return [method](auto &&...args) { return std::invoke(method, args...); };
}

//: apply
template <class F, class... T, class... Taken> auto apply(F &&call, const tuple<T...> &values, Taken &...taken) {
    if constexpr (sizeof...(T) == 0) return call(taken...);
    else return std::apply(call, values.tail_, taken..., values.head_);
}

//: once_flag call_once
struct once_flag { bool done_ = false; };
template <class F, class... A> void call_once(once_flag &flag, F &&call, A &&...args) {
    if (std::exchange(flag.done_, true)) return;
    __cllint_lock(nullptr); // the others wait until it is done
    std::invoke(call, std::forward<A>(args)...);
    __cllint_unlock(nullptr);
}
