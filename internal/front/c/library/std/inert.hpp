// What has no bearing on OpenCL. Without a model it would count as code that is not seen.

//: exception runtime_error logic_error invalid_argument out_of_range length_error domain_error range_error overflow_error bad_alloc
struct exception {
    const char *what() const { return ANY(const char *); }
};
struct runtime_error : exception {
    runtime_error() {}
    runtime_error(const char *what) {}
    runtime_error(const string &what) {}
};
typedef runtime_error logic_error, invalid_argument, out_of_range, length_error, domain_error, range_error, overflow_error, bad_alloc;

//: numeric_limits
template <class T> struct numeric_limits {
    static constexpr bool is_integer = __is_integral(T);
    static constexpr bool is_signed = (T)-1 < 0;
    static constexpr T max() {
        if constexpr (is_integer) return (T)(~0ULL >> (64 - 8 * sizeof(T) + is_signed));
        else return ANY(T);
    }
    static constexpr T min() {
        if constexpr (is_integer) return (T)~max();
        else return ANY(T);
    }
    static constexpr T lowest() { return min(); }
    static T epsilon() { return ANY(T); }
    static T infinity() { return ANY(T); }
    static T quiet_NaN() { return ANY(T); }
};

//: ratio milli micro nano chrono this_thread
template <long Numerator, long Denominator = 1> struct ratio {};
typedef ratio<1> milli, micro, nano;
namespace chrono {
// One class stands for durations and time points in all units.
struct time_ {
    long ticks_;

    time_() {}
    template <class T> time_(const T &amount) {}
    auto count() const { return __cllint_unknown(); }
    time_ time_since_epoch() const { return time_(); }
    static time_ zero() { return time_(); }
#define ARITHMETIC(op) \
    template <class T> time_ operator op(const T &other) const { return time_(); } \
    template <class T> void operator op##=(const T &other) {}
    ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/)
#define ORDER(op) bool operator op(const time_ &other) const { return ANY(bool); }
    ORDER(<) ORDER(>) ORDER(<=) ORDER(>=)
};
template <class Count, class Unit = void> using duration = time_;
template <class Clock, class Unit = void> using time_point = time_;
typedef time_ nanoseconds, microseconds, milliseconds, seconds, minutes;
template <class To> time_ duration_cast(const time_ &from) { return time_(); }
struct steady_clock {
    typedef time_ time_point, duration;
    static time_ now() { return time_(); }
};
typedef steady_clock system_clock, high_resolution_clock;
}
namespace this_thread {
template <class T> void sleep_for(const T &time) {}
void yield() {}
}

//: mt19937 mt19937_64 default_random_engine minstd_rand random_device uniform_int_distribution uniform_real_distribution normal_distribution
struct mt19937 {
    template <class... A> mt19937(const A &...seed) {}
    template <class... A> void seed(const A &...seed) {}
    unsigned long operator()() { return ANY(unsigned long); }
};
typedef mt19937 mt19937_64, default_random_engine, minstd_rand, random_device;
template <class T = int> struct uniform_int_distribution {
    template <class... A> uniform_int_distribution(const A &...bounds) {}
    template <class Engine> T operator()(Engine &engine) { return ANY(T); }
};
template <class T = double> using uniform_real_distribution = uniform_int_distribution<T>;
template <class T = double> using normal_distribution = uniform_int_distribution<T>;
