// Questions about types.

//: remove_extent
template <class T> struct remove_extent { typedef T type; };
template <class T> struct remove_extent<T[]> { typedef T type; };

//: remove_pointer remove_pointer_t remove_reference remove_reference_t remove_const remove_const_t remove_cv remove_cv_t remove_cvref remove_cvref_t decay decay_t
#define STRIP(trait, Pattern) \
    template <class T> struct trait { typedef T type; }; \
    template <class T> struct trait<Pattern> { typedef T type; }; \
    template <class T> using trait##_t = typename trait<T>::type;
STRIP(remove_pointer, T *)
STRIP(remove_reference, T &)
STRIP(remove_const, const T)
STRIP(remove_cv, const T)
template <class T> struct remove_reference<T &&> { typedef T type; };
template <class T> using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;
template <class T> struct remove_cvref { typedef remove_cvref_t<T> type; };
template <class T> struct decay { typedef remove_cvref_t<T> type; };
template <class T, size_t N> struct decay<T (&)[N]> { typedef T *type; };
template <class T, size_t N> struct decay<T[N]> { typedef T *type; };
template <class T> using decay_t = typename decay<T>::type;

//: enable_if enable_if_t conditional conditional_t integral_constant bool_constant true_type false_type nullptr_t void_t
template <class... T> using void_t = void;
template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;
template <bool Condition, class Then, class Else> struct conditional { typedef Else type; };
template <class Then, class Else> struct conditional<true, Then, Else> { typedef Then type; };
template <bool Condition, class Then, class Else> using conditional_t = typename conditional<Condition, Then, Else>::type;
template <class T, T Value> struct integral_constant {
    static constexpr T value = Value;
    typedef integral_constant type;
    constexpr operator T() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;
typedef decltype(nullptr) nullptr_t;

//: is_same is_same_v is_base_of is_base_of_v is_convertible is_convertible_v
#define RELATION(trait) \
    template <class A, class B> struct trait : bool_constant<__##trait(A, B)> {}; \
    template <class A, class B> constexpr bool trait##_v = __##trait(A, B);
RELATION(is_same)
RELATION(is_base_of)
RELATION(is_convertible)

//: is_pointer is_pointer_v is_class is_class_v is_enum is_enum_v is_array is_array_v is_void is_void_v is_integral is_integral_v is_floating_point is_floating_point_v is_arithmetic is_arithmetic_v is_fundamental is_fundamental_v is_scalar is_scalar_v is_signed is_signed_v is_unsigned is_unsigned_v is_const is_const_v is_reference is_reference_v is_trivially_copyable is_trivially_copyable_v
#define IS_NUMBER(T) (__is_integral(T) || __is_floating_point(T))
#define PROPERTY(trait, holds) \
    template <class T> struct trait : bool_constant<(holds)> {}; \
    template <class T> constexpr bool trait##_v = holds;
PROPERTY(is_pointer, __is_pointer(T))
PROPERTY(is_class, __is_class(T))
PROPERTY(is_enum, __is_enum(T))
PROPERTY(is_array, __is_array(T))
PROPERTY(is_void, __is_same(T, void))
PROPERTY(is_integral, __is_integral(T))
PROPERTY(is_floating_point, __is_floating_point(T))
PROPERTY(is_arithmetic, IS_NUMBER(T))
PROPERTY(is_fundamental, IS_NUMBER(T) || __is_same(T, void))
PROPERTY(is_scalar, IS_NUMBER(T) || __is_enum(T) || __is_pointer(T))
PROPERTY(is_signed, __is_floating_point(T) || __is_integral(T) && !__is_unsigned(T))
PROPERTY(is_unsigned, __is_unsigned(T))
PROPERTY(is_const, !__is_same(T, remove_const_t<T>))
PROPERTY(is_reference, !__is_same(T, remove_reference_t<T>))
PROPERTY(is_trivially_copyable, __is_trivially_copyable(T))

//: underlying_type underlying_type_t
template <class T> using underlying_type_t =
    conditional_t<sizeof(T) == 1, unsigned char, conditional_t<sizeof(T) == 2, unsigned short, conditional_t<sizeof(T) == 4, int, long long>>>;
template <class T> struct underlying_type { typedef underlying_type_t<T> type; };

//: declval
template <class T> T &&declval();

//: iterator_traits
template <class I> struct iterator_traits { typedef typename I::value_type value_type; };
template <class T> struct iterator_traits<T *> {
    typedef remove_const_t<T> value_type;
    typedef ptrdiff_t difference_type;
};

//: integer_sequence index_sequence make_integer_sequence make_index_sequence index_sequence_for
template <class T, T... Values> struct integer_sequence {};
template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <class T, T N> using make_integer_sequence = integer_sequence<T, __integer_pack(N)...>;
template <size_t N> using make_index_sequence = integer_sequence<size_t, __integer_pack(N)...>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
