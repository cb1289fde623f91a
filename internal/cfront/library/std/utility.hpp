// Pairs, tuples, maps, and type traits.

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

//: pair make_pair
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

//: tuple make_tuple tie get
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
template <size_t I, class... T> auto &get(const tuple<T...> &values) {
    if constexpr (I == 0) return values.head_;
    else return std::get<I - 1>(values.tail_);
}
template <size_t I, class A, class B> auto &get(const pair<A, B> &values) {
    if constexpr (I == 0) return values.first;
    else return values.second;
}
template <size_t I, class T, size_t N> T &get(const array<T, N> &values) { return values[I]; }

//: map unordered_map
// Entries are kept in the order of insertion. One key that cannot be told from the
// others makes the whole map unknown.
template <class K, class V, class... Rest> struct map {
    typedef K key_type;
    typedef V mapped_type;
    typedef pair<K, V> value_type;
    typedef value_type *iterator;
    typedef const value_type *const_iterator;

    vector<value_type> entries_;

    map() {}
    map(initializer_list<value_type> entries) : entries_(entries) {}
    size_t size() const { return entries_.size_; }
    bool empty() const { return entries_.size_ == 0; }
    void clear() { entries_.clear(); }
    iterator begin() const { return entries_.begin(); }
    iterator end() const { return entries_.end(); }
    iterator find(const K &key) const {
        if constexpr (!__is_class(K) || __is_same(K, string)) {
            if (FEW(entries_.size_)) {
                size_t i = 0;
                while (i < entries_.size_ && __cllint_holds(entries_[i].first != key)) i++;
                if (i == entries_.size_ || __cllint_holds(entries_[i].first == key)) return begin() + i;
            }
        }
        return ((map *)this)->forget_();
    }
    size_t count(const K &key) const { return find(key) != end(); }
    bool contains(const K &key) const { return find(key) != end(); }
    V &at(const K &key) const { return find(key)->second; }
    V &operator[](const K &key) {
        iterator entry = find(key);
        if (missing_(entry)) return entries_.emplace_back(key, V()).second;
        keep_(key);
        return entry->second;
    }
    template <class... A> pair<iterator, bool> emplace(const K &key, A &&...args) {
        iterator entry = find(key);
        V value(std::forward<A>(args)...);
        if (missing_(entry)) return pair<iterator, bool>(&entries_.emplace_back(key, std::move(value)), true);
        __cllint_escape(&value);
        keep_(key);
        return pair<iterator, bool>(entry, ANY(bool));
    }
    template <class... A> auto try_emplace(const K &key, A &&...args) { return emplace(key, std::forward<A>(args)...); }
    pair<iterator, bool> insert(value_type entry) { return emplace(entry.first, std::move(entry.second)); }
    void insert_or_assign(const K &key, V value) { (*this)[key] = std::move(value); }
    iterator erase(iterator entry) { return entries_.erase(entry); }
    size_t erase(const K &key) {
        iterator entry = find(key);
        if (missing_(entry)) return 0;
        entries_.erase(entry);
        return __cllint_is_constant(entries_.size_) ? 1 : ANY(size_t);
    }

    bool missing_(iterator entry) const { return __cllint_holds(entry == end()); }
    // A map that is no longer known may be the last holder of a handle or address.
    void keep_(const K &key) {
        if constexpr (__is_pointer(K)) if (!__cllint_is_constant(entries_.size_)) __cllint_escape(key);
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

//: remove_extent
template <class T> struct remove_extent { typedef T type; };
template <class T> struct remove_extent<T[]> { typedef T type; };

//: remove_pointer remove_pointer_t remove_reference remove_reference_t remove_const remove_const_t remove_cv remove_cv_t decay decay_t
#define STRIP(trait, Pattern) \
    template <class T> struct trait { typedef T type; }; \
    template <class T> struct trait<Pattern> { typedef T type; }; \
    template <class T> using trait##_t = typename trait<T>::type;
STRIP(remove_pointer, T *)
STRIP(remove_reference, T &)
STRIP(remove_const, const T)
STRIP(remove_cv, const T)
template <class T> struct decay { typedef remove_cv_t<remove_reference_t<T>> type; };
template <class T> using decay_t = typename decay<T>::type;

//: enable_if enable_if_t conditional conditional_t integral_constant true_type false_type nullptr_t void_t
template <class... T> using void_t = void;
template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;
template <bool Condition, class Then, class Else> struct conditional { typedef Else type; };
template <class Then, class Else> struct conditional<true, Then, Else> { typedef Then type; };
template <bool Condition, class Then, class Else> using conditional_t = typename conditional<Condition, Then, Else>::type;
template <class T, T Value> struct integral_constant { static constexpr T value = Value; };
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;
typedef decltype(nullptr) nullptr_t;

//: is_same is_same_v is_base_of is_base_of_v is_pointer is_pointer_v is_class is_class_v is_integral is_integral_v is_floating_point is_floating_point_v is_arithmetic is_arithmetic_v is_trivially_copyable is_trivially_copyable_v
#define RELATION(trait) \
    template <class A, class B> struct trait { static constexpr bool value = __##trait(A, B); }; \
    template <class A, class B> constexpr bool trait##_v = __##trait(A, B);
#define PROPERTY(trait, holds) \
    template <class T> struct trait { static constexpr bool value = holds; }; \
    template <class T> constexpr bool trait##_v = holds;
RELATION(is_same)
RELATION(is_base_of)
PROPERTY(is_pointer, __is_pointer(T))
PROPERTY(is_class, __is_class(T))
PROPERTY(is_integral, __is_integral(T))
PROPERTY(is_floating_point, __is_floating_point(T))
PROPERTY(is_arithmetic, __is_integral(T) || __is_floating_point(T))
PROPERTY(is_trivially_copyable, __is_trivially_copyable(T))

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

//: integer_sequence index_sequence make_integer_sequence make_index_sequence index_sequence_for
template <class T, T... Values> struct integer_sequence {};
template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <class T, T N> using make_integer_sequence = integer_sequence<T, __integer_pack(N)...>;
template <size_t N> using make_index_sequence = integer_sequence<size_t, __integer_pack(N)...>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
