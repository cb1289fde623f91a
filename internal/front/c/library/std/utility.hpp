// Pairs, tuples and maps.

//: swap exchange
template <class T> void swap(T &a, T &b) {
    T held(std::move(a));
    a = std::move(b);
    b = std::move(held);
}
template <class T, class U> T exchange(T &object, U &&value) {
    T old(std::move(object));
    object = std::forward<U>(value);
    return old;
}

//: pair make_pair piecewise_construct_t piecewise_construct
struct piecewise_construct_t {};
const piecewise_construct_t piecewise_construct = {};
template <class A, class B> struct pair {
    typedef A first_type;
    typedef B second_type;

    A first;
    B second;

    pair() : first(), second() {}
    pair(A a, B b) : first(std::forward<A>(a)), second(std::forward<B>(b)) {}
    template <class C, class D> pair(const pair<C, D> &other) : first(other.first), second(other.second) {}
};
template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(std::move(a), std::move(b)); }

//: tuple make_tuple tie forward_as_tuple get
template <class... T> struct tuple {};
template <class T, class... Rest> struct tuple<T, Rest...> {
    T head_;
    tuple<Rest...> tail_;

    tuple() : head_() {}
    tuple(T head, Rest... rest) : head_(std::forward<T>(head)), tail_(std::forward<Rest>(rest)...) {}
    template <class U, class... Others> tuple &operator=(const tuple<U, Others...> &other) {
        head_ = other.head_;
        tail_ = other.tail_;
        return *this;
    }
    template <class A, class B> tuple &operator=(const pair<A, B> &other) {
        head_ = other.first;
        tail_.head_ = other.second;
        return *this;
    }
};
template <class... T> tuple<T...> make_tuple(T... values) { return tuple<T...>(std::move(values)...); }
template <class... T> tuple<T &...> tie(T &...variables) { return tuple<T &...>(variables...); }
template <class... T> tuple<T &...> forward_as_tuple(T &&...values) { return tuple<T &...>(values...); }
template <size_t I, class... T> auto &get(const tuple<T...> &values) {
    if constexpr (I == 0) return values.head_;
    else return std::get<I - 1>(values.tail_);
}
template <size_t I, class A, class B> auto &get(const pair<A, B> &values) {
    if constexpr (I == 0) return values.first;
    else return values.second;
}
template <size_t I, class T, size_t N> T &get(const array<T, N> &values) { return values[I]; }

//: tuple_size tuple_size_v tuple_element tuple_element_t
template <class T> struct tuple_size;
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <class T, size_t N> struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t I, class T> using tuple_element_t = remove_reference_t<decltype(std::get<I>(*(T *)nullptr))>;
template <size_t I, class T> struct tuple_element { typedef tuple_element_t<I, T> type; };

//: map unordered_map
// Entries are kept in the order of insertion. One key that cannot be told from the
// others makes the whole map unknown. Addresses can be told apart, so what is
// then stored under one is still found under it.
template <class K, class V, class... Rest> struct map {
    typedef K key_type;
    typedef V mapped_type;
    typedef pair<K, V> value_type;
    typedef value_type *iterator;
    typedef const value_type *const_iterator;

    static constexpr bool by_address_ = __is_pointer(K) && __is_trivially_copyable(V);

    list<value_type> entries_;
    // The entries that are known of a map that is not. A test of its size may have passed over them, so they are never lost.
    struct known_ : list<value_type> {
        ~known_() { if constexpr (by_address_) __cllint_escape(this->data_); }
    } recent_;
    list<const void *> erased_; // the keys of those that have gone since, which a lookup may be there to test

    map() {}
    map(initializer_list<value_type> entries) : entries_(entries) {}
    size_t size() const { return entries_.size_; }
    bool empty() const { return entries_.size_ == 0; }
    void clear() {
        drop_recent_();
        entries_.clear();
    }
    iterator begin() const {
        ((map *)this)->drop_recent_();
        return in_order_() ? entries_.begin() : ((map *)this)->forget_();
    }
    iterator end() const { return entries_.end(); }
    iterator find(const K &key) const {
        if constexpr (by_address_) {
            if (FEW(erased_.size_)) {
                for (size_t i = 0; i < erased_.size_; i++) if (__cllint_holds(erased_[i] == key)) return end();
            } else ((map *)this)->forget_erased_();
            size_t i = ((map *)this)->recall_(key);
            if (i < recent_.size_) {
                __cllint_assume(recent_.begin() + i != end());
                return recent_.begin() + i;
            }
        }
        if constexpr (!__is_class(K) || __is_same(K, string)) {
            if (FEW(entries_.size_)) {
                size_t i = 0;
                while (i < entries_.size_ && __cllint_holds(entries_[i].first != key)) i++;
                if (i == entries_.size_ || __cllint_holds(entries_[i].first == key)) return entries_.begin() + i;
            }
        }
        return ((map *)this)->forget_();
    }
    size_t count(const K &key) const { return find(key) != end(); }
    bool contains(const K &key) const { return find(key) != end(); }
    V &at(const K &key) const { return find(key)->second; }
    V &operator[](const K &key) {
        iterator entry = find(key);
        if (missing_(entry)) return add_(key)->second;
        if constexpr (by_address_) {
            if (!__cllint_is_constant(entries_.size_)) {
                size_t i = recall_(key);
                if (i == recent_.size_) new (recent_.grow_(1)) value_type(key, entry->second);
                return recent_[i].second;
            }
        }
        keep_(key);
        return entry->second;
    }
    template <class... A> pair<iterator, bool> emplace(const K &key, A &&...args) {
        iterator entry = find(key);
        if (missing_(entry)) return pair<iterator, bool>(add_(key, std::forward<A>(args)...), true);
        V value(std::forward<A>(args)...);
        __cllint_escape(&value);
        keep_(key);
        return pair<iterator, bool>(entry, ANY(bool));
    }
    template <class Key, class... A> auto emplace(piecewise_construct_t, tuple<Key> key, tuple<A...> args) {
        return std::apply([&](auto &...each) { return emplace(K(key.head_), each...); }, args);
    }
    template <class... A> auto try_emplace(const K &key, A &&...args) { return emplace(key, std::forward<A>(args)...); }
    pair<iterator, bool> insert(value_type entry) { return emplace(entry.first, std::move(entry.second)); }
    void insert_or_assign(const K &key, V value) { (*this)[key] = std::move(value); }
    iterator erase(iterator entry) {
        if constexpr (by_address_) {
            if (!__cllint_is_constant(entries_.size_)) {
                if (FEW(recent_.size_)) for (size_t i = 0; i < recent_.size_; i++) {
                    if (!__cllint_holds(entry == recent_.begin() + i)) continue;
                    erased_.push_back(entry->first);
                    return forget_();
                }
                drop_recent_();
                return forget_();
            }
        }
        return entries_.erase(entry);
    }
    size_t erase(const K &key) {
        iterator entry = find(key);
        if (missing_(entry)) return 0;
        erase(entry);
        return __cllint_is_constant(entries_.size_) ? 1 : ANY(size_t);
    }

    // A walk over numbers may count along, so its order matters.
    bool in_order_() const {
        if constexpr (__is_integral(K)) {
            if (FEW(entries_.size_)) for (size_t i = 1; i < entries_.size_; i++) {
                if (!__cllint_holds(entries_[i - 1].first < entries_[i].first)) return false;
            }
        }
        return true;
    }
    template <class... A> iterator add_(const K &key, A &&...args) {
        if constexpr (by_address_) forget_erased_();
        iterator entry = entries_.grow_(1);
        new (&entry->first) K(key);
        new (&entry->second) V(std::forward<A>(args)...);
        return entry;
    }
    bool missing_(iterator entry) const { return __cllint_holds(entry == end()); }
    // A map that is no longer known may be the last holder of a handle or address.
    void keep_(const K &key) {
        if constexpr (__is_pointer(K)) if (!__cllint_is_constant(entries_.size_)) __cllint_escape(key);
    }
    // recall_ returns the index of a key's recent entry, or their number. They go if the key may be any of them.
    size_t recall_(const K &key) {
        if (FEW(recent_.size_)) {
            size_t i = 0;
            while (i < recent_.size_ && __cllint_holds(recent_[i].first != key)) i++;
            if (i == recent_.size_ || __cllint_holds(recent_[i].first == key)) return i;
        }
        drop_recent_();
        return 0;
    }
    void forget_erased_() {
        drop_recent_();
        __cllint_escape(erased_.data_);
        erased_.data_ = nullptr;
        erased_.size_ = erased_.spare_ = 0;
    }
    void drop_recent_() {
        if constexpr (by_address_) {
            __cllint_escape(recent_.data_);
            recent_.data_ = nullptr;
            recent_.size_ = recent_.spare_ = 0;
        }
    }
    iterator forget_() {
        __cllint_escape(entries_.data_);
        entries_.data_ = ANY(iterator);
        entries_.size_ = ANY(size_t);
        return ANY(iterator);
    }
};
template <class K, class V, class... Rest> using unordered_map = map<K, V>;

//: byte
enum class byte : unsigned char {};

//: complex
// Only the size matters. Arithmetic on it is unknown.
template <class T> struct complex {
    typedef T value_type;

    T real_, imag_;

    complex(T real = 0, T imag = 0) : real_(real), imag_(imag) {}
    T real() const { return real_; }
    T imag() const { return imag_; }
    void real(T part) { real_ = part; }
    void imag(T part) { imag_ = part; }
};
