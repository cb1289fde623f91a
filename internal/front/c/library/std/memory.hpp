// Owners of heap objects.

//: default_delete
template <class T> struct default_delete {
    typedef T *pointer; // which a program's own specialisation may change
    void operator()(T *object) const { delete object; }
};
template <class T> struct default_delete<T[]> {
    typedef T *pointer;
    void operator()(T *objects) const { delete[] objects; }
};

//: unique_ptr pointer_of_
// pointer_of_ is the deleter's own pointer type, if it names one.
template <class T, class Deleter, class = void> struct pointer_of_ { typedef T *type; };
template <class T, class Deleter> struct pointer_of_<T, Deleter, void_t<typename Deleter::pointer>> { typedef typename Deleter::pointer type; };

template <class T, class Deleter = default_delete<T>> struct unique_ptr {
    typedef typename remove_extent<T>::type element_type;
    typedef typename pointer_of_<element_type, conditional_t<__is_class(Deleter), Deleter, default_delete<T>>>::type pointer;

    pointer object_ = nullptr;
    Deleter deleter_;

    unique_ptr() {}
    unique_ptr(pointer object) : object_(object) {}
    unique_ptr(pointer object, Deleter deleter) : object_(object), deleter_(deleter) {}
    unique_ptr(unique_ptr &&other) : object_(other.release()), deleter_(other.deleter_) {}
    template <class U> unique_ptr(unique_ptr<U> &&other) : object_(other.release()) {}
    ~unique_ptr() { reset(); }
    unique_ptr &operator=(unique_ptr &&other) {
        reset(other.release());
        deleter_ = other.deleter_;
        return *this;
    }
    void reset(pointer object = nullptr) {
        pointer old = object_;
        object_ = object;
        if (!__cllint_is_constant(old)) deleter_(old); // a plain test would count as a check of the handle
    }
    pointer release() {
        pointer object = object_;
        object_ = nullptr;
        return object;
    }
    void swap(unique_ptr &other) { std::swap(object_, other.object_); }
    pointer get() const { return object_; }
    pointer operator->() const { return object_; }
    auto &operator*() const { return *object_; }
    auto &operator[](size_t i) const { return object_[i]; }
    explicit operator bool() const { return object_ != nullptr; }
    bool operator==(const void *other) const { return object_ == other; }
    bool operator!=(const void *other) const { return object_ != other; }
};

//: make_unique make_unique_for_overwrite
template <class T, class... A> unique_ptr<T> make_unique(A &&...args) {
    typedef typename remove_extent<T>::type Element;
    if constexpr (__is_array(T)) return unique_ptr<T>(new Element[(args + ...)]());
    else return unique_ptr<T>(new T(std::forward<A>(args)...));
}
template <class T, class... A> unique_ptr<T> make_unique_for_overwrite(A... size) { return std::make_unique<T>(size...); }

//: owners_ owned_
struct owners_ {
    long count;
    bool watched; // by a weak_ptr, for which it must stay
    void (*dispose)(owners_ *);
};
template <class Pointer, class Deleter> struct owned_ : owners_ {
    Pointer object;
    Deleter deleter;
    owned_(Pointer owned, Deleter by) : object(owned), deleter(by) {
        this->count = 1;
        this->watched = false;
        this->dispose = &run;
    }
    static void run(owners_ *base) {
        owned_ *self = (owned_ *)base;
        self->deleter(self->object);
        if (!__cllint_holds(self->watched)) delete self;
    }
};

//: shared_ptr
template <class T> struct shared_ptr {
    typedef typename remove_extent<T>::type element_type;
    typedef element_type *pointer;

    pointer object_ = nullptr;
    owners_ *shared_ = nullptr;

    shared_ptr() {}
    shared_ptr(pointer object) : object_(object) {
        if (!__cllint_is_constant(object)) shared_ = new owned_<pointer, default_delete<T>>(object, default_delete<T>());
    }
    template <class Deleter> shared_ptr(pointer object, Deleter deleter)
        : object_(object), shared_(new owned_<pointer, Deleter>(object, deleter)) {}
    shared_ptr(const shared_ptr &other) : object_(other.object_), shared_(other.shared_) { share_(); }
    template <class U> shared_ptr(const shared_ptr<U> &other) : object_(other.object_), shared_(other.shared_) { share_(); }
    template <class U, class D> shared_ptr(unique_ptr<U, D> &&other) : shared_ptr(other.release(), other.deleter_) {}
    shared_ptr(shared_ptr &&other) { swap(other); }
    ~shared_ptr() {
        if (__cllint_is_constant(shared_)) return;
        if (!__cllint_is_constant(shared_->count)) __cllint_escape(shared_);
        else if (--shared_->count == 0) shared_->dispose(shared_);
    }
    shared_ptr &operator=(shared_ptr other) {
        swap(other);
        return *this;
    }
    template <class... A> void reset(A... args) {
        shared_ptr other(args...);
        swap(other);
    }
    void swap(shared_ptr &other) {
        std::swap(object_, other.object_);
        std::swap(shared_, other.shared_);
    }
    pointer get() const { return object_; }
    pointer operator->() const { return object_; }
    auto &operator*() const { return *object_; }
    auto &operator[](size_t i) const { return object_[i]; }
    long use_count() const { return shared_ ? shared_->count : 0; }
    explicit operator bool() const { return object_ != nullptr; }
    bool operator==(const void *other) const { return object_ == other; }
    bool operator!=(const void *other) const { return object_ != other; }
    void share_() {
        if (!__cllint_is_constant(shared_)) shared_->count++;
    }
};

//: weak_ptr
template <class T> struct weak_ptr {
    typename remove_extent<T>::type *object_ = nullptr;
    owners_ *shared_ = nullptr;

    weak_ptr() {}
    template <class U> weak_ptr(const shared_ptr<U> &owner) : object_(owner.object_), shared_(owner.shared_) {
        if (!__cllint_is_constant(shared_)) shared_->watched = true;
    }
    void reset() { *this = weak_ptr(); }
    long use_count() const { return __cllint_is_constant(shared_) ? 0 : shared_->count; }
    bool expired() const { return use_count() == 0; }
    shared_ptr<T> lock() const {
        shared_ptr<T> owner;
        if (expired()) return owner;
        owner.object_ = object_;
        owner.shared_ = shared_;
        owner.share_();
        return owner;
    }
};

//: make_shared
template <class T, class... A> shared_ptr<T> make_shared(A &&...args) {
    typedef typename remove_extent<T>::type Element;
    if constexpr (__is_array(T) && sizeof...(A) == 1) return shared_ptr<T>(new Element[(args + ...)]());
    else return shared_ptr<T>(new T(std::forward<A>(args)...));
}

//: addressof
template <class T> T *addressof(T &object) { return &object; }
