// Algorithms: what they read and write, not what they compute.

//: min max clamp
template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp(T value, T low, T high) { return std::min(std::max(value, low), high); }
template <class T> T min(initializer_list<T> values) {
    T least = values.first[0];
    for (size_t i = 1; i < values.count; i++) least = std::min(least, values.first[i]);
    return least;
}
template <class T> T max(initializer_list<T> values) {
    T most = values.first[0];
    for (size_t i = 1; i < values.count; i++) most = std::max(most, values.first[i]);
    return most;
}

//: copy copy_n
template <class T, class U> U *copy_n(const T *from, size_t n, U *to) {
    if constexpr (__is_same(T, U) && __is_trivially_copyable(T)) memmove(to, from, n * sizeof(T));
    else if (FEW(n)) for (size_t i = 0; i < n; i++) to[i] = from[i];
    else {
        if constexpr (!__is_trivially_copyable(T)) __cllint_escape(from, to);
        __cllint_reads(from, n * sizeof(T));
        __cllint_writes(to, n * sizeof(U));
    }
    return to + n;
}
template <class In, class Out> Out copy(In first, In last, Out to) {
    if constexpr (__is_pointer(In) && __is_pointer(Out)) return std::copy_n(first, last - first, to);
    else {
        if constexpr (__is_pointer(In)) __cllint_reads(first, BYTES(first, last));
        __cllint_escape(to);
        return to;
    }
}
template <class In, class C> void copy(In first, In last, back_insert_iterator<C> to) {
    C more(first, last);
    if constexpr (__is_same(C, string)) *to.container_ += more;
    else to.container_->insert(to.container_->end(), more.begin(), more.end());
}

//: fill fill_n
template <class T, class V> T *fill_n(T *to, size_t n, const V &value) {
    if constexpr (__is_trivially_copyable(T)) std::construct_n_(to, n, (T)value);
    else if (FEW(n)) for (size_t i = 0; i < n; i++) to[i] = value;
    else __cllint_escape(to, &value);
    return to + n;
}
template <class T, class V> void fill(T *first, T *last, const V &value) { std::fill_n(first, last - first, value); }

//: iota generate generate_n transform for_each
template <class T, class V> void iota(T *first, T *last, V value) { __cllint_writes(first, BYTES(first, last)); }
template <class T, class F> void generate_n(T *to, size_t n, F make) {
    if constexpr (__is_integral(T) || __is_floating_point(T)) {
        __cllint_escape(&make);
        __cllint_writes(to, n * sizeof(T));
    } else for (size_t i = 0; i < n; i++) to[i] = make();
}
template <class T, class F> void generate(T *first, T *last, F make) { std::generate_n(first, last - first, make); }
template <class In, class Out, class F> Out transform(In first, In last, Out to, F change) {
    if constexpr (__is_pointer(Out)) {
        size_t n = last - first;
        for (size_t i = 0; i < n; i++) to[i] = change(first[i]);
        return to + n;
    } else {
        __cllint_escape(first, to, &change);
        return to;
    }
}
template <class In, class Other, class Out, class F> Out transform(In first, In last, Other second, Out to, F combine) {
    return std::transform(first, last, to, [&](auto &value) { return combine(value, second[&value - first]); });
}
template <class In, class F> F for_each(In first, In last, F visit) {
    size_t n = last - first;
    for (size_t i = 0; i < n; i++) visit(first[i]);
    return visit;
}

//: accumulate reduce inner_product count count_if all_of any_of none_of is_sorted equal find find_if find_if_not min_element max_element lower_bound upper_bound
#define READ(first) __cllint_reads(first, n * sizeof(*first))
#define SCAN(Result, name) template <class T, class... A> Result name(T *first, T *last, A... args) { \
    size_t n = last - first; \
    READ(first); \
    (std::call_unseen_(args), ...); \
    return ANY(Result); }
SCAN(ptrdiff_t, count) SCAN(ptrdiff_t, count_if) SCAN(T, reduce)
SCAN(bool, all_of) SCAN(bool, any_of) SCAN(bool, none_of) SCAN(bool, is_sorted)
SCAN(T *, find) SCAN(T *, find_if_not) SCAN(T *, min_element) SCAN(T *, max_element)
SCAN(T *, lower_bound) SCAN(T *, upper_bound)
// Objects may hold handles, so a few of them are followed one by one.
template <class T, class F> T *find_if(T *first, T *last, F wanted) {
    if constexpr (__is_class(T)) {
        size_t n = last - first;
        if (FEW(n)) {
            for (size_t i = 0; i < n; i++) if (wanted(first[i])) return first + i;
            return last;
        }
    }
    return std::find_if_not(first, last, wanted);
}
template <class T, class V, class... A> V accumulate(T *first, T *last, V sum, A... args) {
    if constexpr (__is_class(T) && sizeof...(A) == 1) {
        size_t n = last - first;
        if (FEW(n)) {
            for (size_t i = 0; i < n; i++) sum = std::invoke(args..., sum, first[i]);
            return sum;
        }
    }
    std::reduce(first, last, args...);
    if constexpr (__is_class(V)) __cllint_escape(&sum);
    else sum = ANY(V);
    return sum;
}
template <class T, class U, class V, class... A> V inner_product(T *first, T *last, U *second, V sum, A... args) {
    size_t n = last - first;
    READ(second);
    return std::accumulate(first, last, sum, args...);
}
template <class T, class U, class... A> bool equal(T *first, T *last, U *second, A... args) {
    size_t n = last - first;
    READ(second);
    return std::all_of(first, last, args...);
}

//: sort stable_sort reverse shuffle random_shuffle replace unique remove_if
#define REORDER(name) template <class T, class... A> T *name(T *first, T *last, A &&...args) { \
    __cllint_reads(first, BYTES(first, last)); \
    (std::call_unseen_(args), ...); \
    std::scramble_(first, last); \
    return ANY(T *); }
REORDER(sort) REORDER(stable_sort) REORDER(reverse) REORDER(shuffle) REORDER(random_shuffle)
REORDER(replace) REORDER(unique) REORDER(remove_if)

//: call_unseen_
// call_unseen_ stands for calls of a predicate, which may change what it captured.
template <class F> void call_unseen_(F &callable) {
    if constexpr (__is_class(F)) __cllint_escape(&callable);
}

//: minmax_element mismatch
template <class T, class... A> pair<T *, T *> minmax_element(T *first, T *last, A... args) {
    return pair<T *, T *>(std::min_element(first, last, args...), ANY(T *));
}
template <class T, class U, class... A> pair<T *, U *> mismatch(T *first, T *last, U *second, A... args) {
    std::equal(first, last, second, args...);
    return pair<T *, U *>(ANY(T *), ANY(U *));
}

//: partial_sum inclusive_scan exclusive_scan adjacent_difference
#define RUNNING(name) template <class T, class U, class... A> U *name(T *first, T *last, U *to, A... args) { \
    std::reduce(first, last, args...); \
    __cllint_writes(to, (last - first) * sizeof(U)); \
    return to + (last - first); }
RUNNING(partial_sum) RUNNING(inclusive_scan) RUNNING(exclusive_scan) RUNNING(adjacent_difference)
