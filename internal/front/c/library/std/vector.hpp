// Sequences. Iterators are pointers.

//: allocator
template <class T> struct allocator {
    typedef T value_type;
};

//: initializer_list
template <class T> struct initializer_list {
    const T *first;
    size_t count;
    const T *begin() const { return first; }
    const T *end() const { return first + count; }
    size_t size() const { return count; }
};

//: vector
// The heap block is exactly as large as the elements: reserved room may not be used.
template <class T, class Allocator = allocator<T>> struct [[cllint::container]] vector {
    typedef T value_type;
    typedef T *iterator;
    typedef const T *const_iterator;
    typedef T *pointer;
    typedef T &reference;
    typedef const T &const_reference;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;

    static constexpr bool is_list_ = __is_same(Allocator, nodes_);

    T *data_ = nullptr;
    size_t size_ = 0;
    // For a list, how many elements pop_front has left at the start of the block.
    // For shallow elements, 1 once the block may have room at its end.
    size_t spare_ = 0;

    vector() {}
    explicit vector(size_t n) { resize(n); }
    vector(size_t n, const T &value) { resize(n, value); }
    vector(initializer_list<T> values) { append_(values.first, values.count); }
    template <class U> vector(const U *first, const U *last) { append_(first, last - first); }
    vector(istreambuf_iterator<char> first, istreambuf_iterator<char> last) { assign(first, last); }
    vector(const vector &other) { append_(other.data_, other.size_); }
    vector(vector &&other) { swap(other); }
    ~vector() {
        if constexpr (!__is_trivially_copyable(T)) destroy_(0);
        if constexpr (is_list_) free(data_ - spare_);
        else free(data_);
    }
    vector &operator=(const vector &other) {
        if (!__cllint_holds(this == &other)) assign(other.begin(), other.end()); // the elements stay where they are
        return *this;
    }
    vector &operator=(vector &&other) {
        vector taken(std::move(other));
        swap(taken);
        return *this;
    }
    void swap(vector &other) {
        T *data = data_;
        size_t size = size_;
        data_ = other.data_;
        size_ = other.size_;
        other.data_ = data;
        other.size_ = size;
        if constexpr (is_list_ || __is_shallow(T)) std::swap(spare_, other.spare_);
    }

    size_t size() const { return __cllint_elements(size_, data_); }
    size_t capacity() const { return ANY(size_t); }
    size_t max_size() const { return ANY(size_t); }
    bool empty() const { return size_ == 0; }
    T *data() const { return data_; }
    T *begin() const { return data_; }
    T *end() const { return data_ + size_; }
    const T *cbegin() const { return data_; }
    const T *cend() const { return data_ + size_; }
    auto rbegin() const { __cllint_escape(data_); return __cllint_unknown(); }
    auto rend() const { return __cllint_unknown(); }
    T &operator[](size_t i) const { return data_[i]; }
    T &at(size_t i) const {
        if (!__cllint_holds(i >= size_)) __cllint_assume(i < size_);
        return data_[i];
    }
    T &front() const { return data_[0]; }
    T &back() const { return data_[size_ - 1]; }
    bool operator==(const vector &other) const { return compare_(other); }
    bool operator!=(const vector &other) const { return compare_(other); }

    void reserve(size_t n) {
        if constexpr (__is_shallow(T) && !is_list_) spare_ = 1;
        grow_(0);
        __cllint_event("reserve", data_);
    }
    void shrink_to_fit() {}
    void clear() { shrink_(0); }
    void pop_back() { shrink_(size_ - 1); }
    void resize(size_t n) {
        size_t old = size_;
        if (!resize_(n)) return;
        if constexpr (__is_trivially_copyable(T) && !__is_class(T)) memset(data_ + old, 0, (n - old) * sizeof(T));
        else if (FEW(n - old)) for (size_t i = old; i < n; i++) new (data_ + i) T();
        else __cllint_writes(data_ + old, (n - old) * sizeof(T));
    }
    void resize(size_t n, const T &value) {
        size_t old = size_;
        if (resize_(n)) std::construct_n_(data_ + old, n - old, value);
    }
    void assign(size_t n, const T &value) { clear(); resize(n, value); }
    void assign(initializer_list<T> values) { clear(); append_(values.first, values.count); }
    template <class U> void assign(const U *first, const U *last) { clear(); append_(first, last - first); }
    void assign(istreambuf_iterator<char> first, istreambuf_iterator<char> last) {
        const char *text = first.stream_->rest_();
        clear();
        append_((const T *)text, strlen(text));
    }
    void push_back(const T &value) { new (push_()) T(value); }
    void push_back(T &&value) { new (push_()) T(std::move(value)); }
    template <class... A> T &emplace_back(A &&...args) { return *new (push_()) T(std::forward<A>(args)...); }
    void push_front(const T &value) { insert(data_, value); }
    void pop_front() {
        if constexpr (!__is_trivially_copyable(T)) data_->~T();
        data_++;
        spare_++;
        size_--;
    }
    T *insert(const T *at, const T &value) {
        push_back(value);
        return moved_(at, 1);
    }
    T *insert(const T *at, size_t n, const T &value) {
        std::construct_n_(grow_(n), n, value);
        return moved_(at, n);
    }
    T *insert(const T *at, initializer_list<T> values) { return insert(at, values.begin(), values.end()); }
    template <class U> T *insert(const T *at, const U *first, const U *last) {
        append_(first, last - first);
        return moved_(at, last - first);
    }
    T *erase(const T *at) { return erase(at, at + 1); }
    T *erase(const T *first, const T *last) {
        size_t from = first - data_, n = last - first;
        if (FEW(size_) && FEW(from) && FEW(n)) {
            for (size_t i = from; i + n < size_; i++) data_[i] = std::move(data_[i + n]);
            shrink_(size_ - n);
        } else {
            scramble_();
            size_ = size_ - n;
            grow_(0);
        }
        return (T *)first;
    }

    // grow_ adds raw room for n elements, and returns it.
    T *grow_(size_t n) {
        size_ = size_ + n;
        if constexpr (is_list_) {
            T *block = (T *)__cllint_resize(data_ - spare_, (spare_ + size_) * sizeof(T));
            __cllint_event("reserve", block);
            data_ = block + spare_;
        } else data_ = (T *)__cllint_resize(data_, size_ * sizeof(T));
        return data_ + (size_ - n);
    }
    // push_ adds raw room for one element. The second makes every library copy the first and destroy the original.
    T *push_() {
        if constexpr (__is_shallow(T) && !is_list_) {
            if (__cllint_holds(size_ == 1) && __cllint_holds(spare_ == 0)) { T copy(*data_); }
        }
        return grow_(1);
    }
    void shrink_(size_t n) {
        if constexpr (__is_shallow(T) && !is_list_) spare_ = 1;
        if constexpr (!__is_trivially_copyable(T)) destroy_(n);
        // A loop over a size that is not known must not find the handles that were dropped.
        else if constexpr (__is_pointer(T)) __cllint_writes(data_ + n, (size_ - n) * sizeof(T));
        size_ = n;
        grow_(0);
    }
    // resize_ returns whether new elements are left to construct.
    bool resize_(size_t n) {
        bool grows = __cllint_holds(size_ == 0 || n >= size_);
        if (!grows && __cllint_holds(n <= size_)) {
            shrink_(n);
            return false;
        }
        size_ = n;
        grow_(0);
        if (!grows) scramble_();
        return grows;
    }
    void destroy_(size_t from) {
        if (FEW(size_ - from)) for (size_t i = from; i < size_; i++) data_[i].~T();
        else __cllint_escape(data_);
    }
    template <class U> void append_(const U *from, size_t n) {
        T *to = grow_(n);
        if constexpr (__is_trivially_copyable(T) && __is_same(T, U)) memcpy(to, from, n * sizeof(T));
        else if (FEW(n)) for (size_t i = 0; i < n; i++) new (to + i) T(from[i]);
        else {
            if constexpr (!__is_trivially_copyable(U)) __cllint_escape(from);
            __cllint_reads(from, n * sizeof(U));
            __cllint_writes(to, n * sizeof(T));
        }
    }
    // moved_ stands for moving the last n elements to at.
    T *moved_(const T *at, size_t n) {
        size_t to = size_ - n;
        if (__cllint_holds(to == 0)) return data_;
        if (is_list_ && !__cllint_holds(at == data_ + to)) { // nothing moves, so the order is lost
            __cllint_escape(data_);
            return data_ = ANY(T *);
        }
        if (__cllint_holds(n == 1) && FEW(size_) && FEW(at - data_)) {
            for (; data_ + to != at; to--) std::swap(data_[to], data_[to - 1]);
        } else if (!__cllint_holds(at == data_ + to)) scramble_();
        return (T *)at;
    }
    void scramble_() { std::scramble_(data_, data_ + size_); }
    bool compare_(const vector &other) const {
        __cllint_reads(data_, size_ * sizeof(T));
        __cllint_reads(other.data_, other.size_ * sizeof(T));
        return ANY(bool);
    }
};

//: construct_n_
template <class T> void construct_n_(T *to, size_t n, const T &value) {
    if (FEW(n)) {
        for (size_t i = 0; i < n; i++) new (to + i) T(value);
        return;
    }
    if constexpr (!__is_trivially_copyable(T)) __cllint_escape(&value);
    if constexpr (__is_integral(T) || __is_pointer(T)) {
        if (__cllint_holds(value == 0)) {
            memset(to, 0, n * sizeof(T));
            return;
        }
    }
    __cllint_writes(to, n * sizeof(T));
}

//: scramble_
// scramble_ forgets which element is where.
template <class T> void scramble_(T *first, T *last) {
    if constexpr (!__is_integral(T) && !__is_floating_point(T)) __cllint_escape(first);
    __cllint_writes(first, BYTES(first, last));
}

//: deque list nodes_
// nodes_ marks a sequence whose elements stay where they are when it grows, or loses its first.
struct nodes_ {};
template <class T, class Allocator = void> using deque = vector<T, nodes_>;
template <class T, class Allocator = void> using list = vector<T, nodes_>;

//: valarray
template <class T> struct valarray : vector<T> {
    valarray() {}
    explicit valarray(size_t n) : vector<T>(n) {}
    valarray(const T &value, size_t n) : vector<T>(n, value) {}
    valarray(const T *values, size_t n) : vector<T>(values, values + n) {}
};

//: queue stack
template <class T> struct queue : deque<T> {
    void push(T value) { this->push_back(std::move(value)); }
    void pop() { this->pop_front(); }
};
template <class T> struct stack : deque<T> {
    void push(T value) { this->push_back(std::move(value)); }
    void pop() { this->pop_back(); }
    T &top() const { return this->back(); }
};

//: back_insert_iterator back_inserter
template <class C> struct back_insert_iterator {
    C *container_;
};
template <class C> back_insert_iterator<C> back_inserter(C &container) { return {&container}; }

//: array
template <class T, size_t N> struct array {
    typedef T value_type;
    typedef T *iterator;
    typedef const T *const_iterator;
    typedef size_t size_type;

    T elements[N];

    constexpr size_t size() const { return __cllint_elements(N, elements); }
    constexpr bool empty() const { return N == 0; }
    T *data() const { return (T *)elements; }
    T *begin() const { return (T *)elements; }
    T *end() const { return (T *)elements + N; }
    const T *cbegin() const { return elements; }
    const T *cend() const { return elements + N; }
    T &operator[](size_t i) const { return ((T *)elements)[i]; }
    T &at(size_t i) const { return ((T *)elements)[i]; }
    T &front() const { return ((T *)elements)[0]; }
    T &back() const { return ((T *)elements)[N - 1]; }
    void fill(const T &value) { std::fill_n(data(), N, value); }
    bool operator==(const array &other) const { return std::equal(begin(), end(), other.begin()); }
    bool operator!=(const array &other) const { return !std::equal(begin(), end(), other.begin()); }
};

//: span
template <class T, size_t Extent = 0> struct [[cllint::container]] span {
    typedef T value_type;

    T *data_ = nullptr;
    size_t size_ = 0;

    span() {}
    span(T *data, size_t size) : data_(data), size_(size) {}
    template <class C> span(C &container) : data_(std::data(container)), size_(std::size(container)) {}
    size_t size() const { return __cllint_elements(size_, data_); }
    size_t size_bytes() const { return size_ * sizeof(T); }
    bool empty() const { return size_ == 0; }
    T *data() const { return data_; }
    T *begin() const { return data_; }
    T *end() const { return data_ + size_; }
    T &operator[](size_t i) const { return data_[i]; }
    T &front() const { return data_[0]; }
    T &back() const { return data_[size_ - 1]; }
    span first(size_t n) const { return span(data_, n); }
    span subspan(size_t offset) const { return span(data_ + offset, size_ - offset); }
    span subspan(size_t offset, size_t n) const { return span(data_ + offset, n); }
};

//: begin end cbegin cend size data next prev advance distance
template <class C> auto begin(C &container) { return container.begin(); }
template <class C> auto end(C &container) { return container.end(); }
template <class C> auto size(C &container) { return container.size(); }
template <class C> auto data(C &container) { return container.data(); }
template <class T, size_t N> T *begin(T (&elements)[N]) { return elements; }
template <class T, size_t N> T *end(T (&elements)[N]) { return elements + N; }
template <class T, size_t N> size_t size(T (&elements)[N]) { return __cllint_elements(N, elements); }
template <class T, size_t N> T *data(T (&elements)[N]) { return elements; }
template <class C> auto cbegin(C &container) { return std::begin(container); }
template <class C> auto cend(C &container) { return std::end(container); }
template <class I> I next(I at, ptrdiff_t n = 1) { return at + n; }
template <class I> I prev(I at, ptrdiff_t n = 1) { return at - n; }
template <class I> void advance(I &at, ptrdiff_t n) { at = at + n; }
template <class I> ptrdiff_t distance(I first, I last) { return last - first; }
