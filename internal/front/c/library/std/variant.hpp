// Values that may be absent, or of one of several types.

//: optional nullopt_t nullopt make_optional
struct nullopt_t {};
const nullopt_t nullopt = {};
template <class T> struct optional {
    vector<T> held_;

    optional() {}
    optional(nullopt_t) {}
    optional(T value) { held_.push_back(std::move(value)); }
    template <class... A> T &emplace(A &&...args) {
        reset();
        return held_.emplace_back(std::forward<A>(args)...);
    }
    void reset() { held_.clear(); }
    bool has_value() const { return held_.size_ != 0; }
    explicit operator bool() const { return held_.size_ != 0; }
    T &value() const { return held_[0]; }
    T &operator*() const { return held_[0]; }
    T *operator->() const { return held_.data_; }
    T value_or(T other) const { return has_value() ? held_[0] : other; }
    bool operator==(nullopt_t) const { return !has_value(); }
    bool operator!=(nullopt_t) const { return has_value(); }
};
template <class T> optional<T> make_optional(T value) { return std::move(value); }
template <class T, class... A> optional<T> make_optional(A &&...args) {
    optional<T> made;
    made.emplace(std::forward<A>(args)...);
    return made;
}

//: variant alternatives_ monostate holds_alternative get_if get visit
// Each alternative has room of its own. A value that needs a conversion makes the variant unknown.
struct monostate {};
template <class... T> struct alternatives_ {
    template <class U, class... A> size_t set_(A &&...args) {
        __cllint_escape(&args...);
        return ANY(size_t);
    }
    template <class U> U *find_(size_t index) const { return ANY(U *); }
    void clear_() {}
};
template <class T, class... Rest> struct alternatives_<T, Rest...> {
    optional<T> head_;
    alternatives_<Rest...> tail_;

    template <class U, class... A> size_t set_(A &&...args) {
        if constexpr (__is_same(T, U)) {
            head_.emplace(std::forward<A>(args)...);
            return 0;
        } else return 1 + tail_.template set_<U>(std::forward<A>(args)...);
    }
    template <class U> U *find_(size_t index) const {
        if constexpr (!__is_same(T, U)) return tail_.template find_<U>(index - 1);
        else if (!__cllint_is_constant(index)) return (U *)forget_();
        else return index == 0 ? head_.held_.data_ : nullptr;
    }
    template <size_t I> auto &at_(size_t index) const {
        if constexpr (I > 0) return tail_.template at_<I - 1>(index - 1);
        else return *(__cllint_holds(index == 0) ? head_.held_.data_ : (T *)forget_());
    }
    template <class F> auto visit_(F &visitor, size_t index) const {
        if constexpr (sizeof...(Rest) > 0) if (index > 0) return tail_.visit_(visitor, index - 1);
        return visitor(*head_);
    }
    void clear_() {
        head_.reset();
        tail_.clear_();
    }
    void *forget_() const {
        __cllint_escape(this);
        return ANY(void *);
    }
};
template <class T, class... Rest> struct variant {
    alternatives_<T, Rest...> all_;
    size_t index_ = 0;

    variant() { all_.head_.emplace(); }
    template <class U> variant(U value) : index_(all_.template set_<U>(std::move(value))) {}
    template <class U, class... A> U &emplace(A &&...args) {
        all_.clear_();
        index_ = all_.template set_<U>(std::forward<A>(args)...);
        return *all_.template find_<U>(index_);
    }
    size_t index() const { return index_; }
};
template <class U, class... T> U *get_if(const variant<T...> *v) { return v->all_.template find_<U>(v->index_); }
template <class U, class... T> bool holds_alternative(const variant<T...> &v) { return std::get_if<U>(&v) != nullptr; }
template <class U, class... T> U &get(const variant<T...> &v) {
    U *held = std::get_if<U>(&v);
    if (!held) abort(); // it throws
    return *held;
}
template <size_t I, class... T> auto &get(const variant<T...> &v) { return v.all_.template at_<I>(v.index_); }
// An alternative that is not known must not be tried as each, since most of those paths cannot happen.
template <class F, class... T> auto visit(F &&visitor, const variant<T...> &v) {
    typedef decltype(v.all_.visit_(visitor, 0)) Result;
    if (__cllint_is_constant(v.index_)) return v.all_.visit_(visitor, v.index_);
    __cllint_escape(&visitor, &v);
    if constexpr (!__is_same(Result, void)) return *ANY(Result *);
}
