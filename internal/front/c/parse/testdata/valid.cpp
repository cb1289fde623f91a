#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>
namespace clock_space = std::chrono;
using namespace std::literals;
extern "C" { int plain(int); }

enum class Mode : unsigned char { Fast [[deprecated]], Slow };
template <class T> concept Small = sizeof(T) < 8 && requires(T t) { t + t; };
template <typename T, int N = (3 > 2), template <class...> class List = std::vector> struct Box;
template <class T> using Owner = std::unique_ptr<T, void (*)(T *)>;
template <class T> constexpr bool is_wide = sizeof(T) >= 8;

struct Base {
    virtual ~Base() noexcept = default;
    virtual int size() const = 0;
    Base() {}
    explicit Base(int) {}
};

template <class T> class Handle final : public Base {
    friend class Other;
    template <class U> friend bool operator==(const Handle<U> &, const Handle<U> &);
    typedef typename std::vector<T>::size_type size_type;
    static inline constexpr int limit{4};
    mutable T value_ = T();
    int (Base::*getter_)() const = &Base::size;

public:
    using Base::Base;
    Handle(Handle &&other) noexcept(sizeof(T) > 1) : Base(1), value_{std::move(other.value_)} {}
    Handle &operator=(const Handle &) & = delete;
    explicit operator const T *() const { return &value_; }
    T &operator()(size_type i = {});
    bool operator<(const Handle &other) const { return value_ < other.value_; }
    void *operator new[](std::size_t n);
    int size() const override { return (this->*getter_)(); }
    template <class U, typename std::enable_if<!std::is_same<T, U>::value && (sizeof(U) < 8), int>::type = 0>
    auto as() const -> decltype(static_cast<U>(value_)) { return static_cast<U>(value_); }
    [[nodiscard]] static Handle make();
};

template <class T> T &Handle<T>::operator()(size_type) { return value_; }
template <> struct std::hash<Mode> { std::size_t operator()(Mode) const { return 0; } };
template class std::vector<Mode>;
template <class T> struct Wrap { T t; };
template <class T> Wrap(T) -> Wrap<T>;
template <class T> requires Small<T> && (sizeof(T) > 1) void small(T t) { t.template as<int>(); t.~T(); }
template <class... A> int count(A &&...args) { return (0 + ... + sizeof(args)) + sizeof...(A) + plain(std::forward<A>(args)...); }
template <class T, std::size_t N> std::size_t length(const T (&)[N]) { return N; }

int run(int argc, char **argv) try {
    std::istringstream in("x"s);
    std::string text((std::istreambuf_iterator<char>(in)), std::istreambuf_iterator<char>());
    std::map<std::string, std::vector<std::pair<int, float>>> table{{"a", {{1, 2.f}}}};
    std::function<void(int, const char *)> callback = [=, &table](auto n, const char *) mutable noexcept {};
    decltype(table)::iterator at = table.begin();
    auto wait = 10ms + std::chrono::duration<double, std::milli>(1'000);
    auto *rows = new float *[argc]{};
    ::delete[] rows;
    unsigned long long total = unsigned(argc) + std::size_t{1} + (std::size_t)argc + std::max<int>(argc, 2);
    while (const char *arg = *argv++) total += not *arg;
    if constexpr (is_wide<long>) [[likely]] total >>= 1;
    std::vector<int>(3).swap(*std::make_unique<std::vector<int>>());
    struct Local { int n; } local{.n = 1};
    return argc < 2 ? throw std::runtime_error(R"(no "input")") : local.n;
} catch (const std::exception &) {
    throw;
}
