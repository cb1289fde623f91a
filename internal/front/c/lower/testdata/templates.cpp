#include <cstddef>
#include <type_traits>
#include <utility>
extern "C" void out(long);

template <class T> int kind(const T &) { return 1; }
template <class T> int kind(T *) { return 2; }
template <> int kind<char>(const char &) { return 3; }
int kind(double) { return 4; }
template <class T, size_t N> constexpr size_t count(T (&)[N]) { return N; }
template <class To, class From> To as(From n) { return static_cast<To>(n); }
template <class A, class B> auto add(A a, B b) -> decltype(a + b) { return a + b; }
template <class T> int category(T &&) { return std::is_same<T, int>::value; }
constexpr int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

template <class T, int N = 2> class Stack {
	T items[N];
	int size_ = 0;
public:
	typedef T value_type;
	static const int capacity = N;
	Stack();
	void push(const T &item);
	template <class U> U top() const;
};
template <class T, int N> Stack<T, N>::Stack() { out(N); }
template <class V, int M> void Stack<V, M>::push(const V &item) { items[size_++] = item; }
template <class T, int N> template <class U> U Stack<T, N>::top() const { return items[size_ - 1]; }
template <class T, int N> int room(const Stack<T, N> &) { return N * sizeof(T); }

template <class T> struct Traits { enum { code = 0 }; };
template <class T> struct Traits<T *> { enum { code = 1 + Traits<T>::code }; };
template <> struct Traits<float> { enum { code = 10 }; };
template <int N> struct Fib { static constexpr int value = Fib<N - 1>::value + Fib<N - 2>::value; };
template <> struct Fib<1> { static constexpr int value = 1; };
template <> struct Fib<0> { static constexpr int value = 0; };
template <class T> using Pointer = T *;
template <class T> constexpr size_t bits = 8 * sizeof(T);
template <class T> typename std::enable_if<std::is_integral<T>::value, int>::type only(T) { return 1; }
template <class T> typename std::enable_if<!std::is_integral<T>::value, int>::type only(T) { return 2; }
template <class T> long bytes(T n) { if constexpr (std::is_pointer<T>::value) return sizeof *n; else return sizeof n; }
int half(double n) { return 8 * n; }
template <int (*F)(double)> struct Caller { int call() { return F(1); } };
template <class D> struct Base { int run() { return static_cast<D *>(this)->step() + 1; } };
struct Impl : Base<Impl> { int step() { return 5; } };

void each(int) {}
template <class T, class... Rest> void each(int index, const T &first, const Rest &...rest) { out(index * sizeof first); each(index + 1, rest...); }
template <class... T> long total(T... n) { return (n + ... + 100) + sizeof...(T); }
template <class... T> bool all(T... n) { return (n && ...); }
template <class... T> void show(T &&...n) { int i = 0; (out(i++ + n), ...); int sizes[] = {0, (out(sizeof n), 0)...}; out(sizeof sizes); }
template <class... T> struct Row { long call(T... n, int last) { return total(n...) * last; } };
template <class F, class... A> auto invoke(F &&f, A &&...args) { return f(std::forward<A>(args)...); }

struct Counter {
	int n = 1;
	int bump() { auto add = [&](int by) { n += by; return [this] { return n; }(); }; return add(2); }
};

static void lambdas()
{
	int a = 1, b = 2;
	auto byValue = [=] { return a + b; };
	auto byRef = [&, c = a * 10](int n) -> long { b += n; return b + c; };
	auto ticks = [a]() mutable { return ++a; };
	auto generic = [](const auto &x, auto... rest) { return sizeof x + sizeof...(rest); };
	int (*plain)(int) = [](int n) { return n + 1; };
	a = 5;
	ticks();
	out(byValue()); out(byRef(3)); out(b); out(ticks()); out(generic(1.0, 1, 2)); out(plain(1)); out(invoke(byRef, 1));
	out([&] { return [=] { return a; }(); }()); out(Counter().bump());
	out([] { return Counter{4}; }().n);
}

int main()
{
	int n = 0, table[factorial(3)];
	out(kind(n)); out(kind(&n)); out(kind('c')); out(kind(1.0)); out(count(table)); out(as<char>(300)); out(sizeof add(1, 2L));
	out(category(n)); out(category(1));
	Stack<short> small;
	Stack<double, 3> large;
	small.push(7);
	large.push(2.5);
	out(small.top<long>()); out(large.top<int>()); out(room(large)); out(sizeof(Stack<short>::value_type)); out(large.capacity);
	out(Traits<Pointer<float *>>::code); out(Traits<int>::code); out(Fib<10>::value); out(bits<short>);
	out(only(1)); out(only(1.0)); out(bytes(&n)); out(bytes('c')); out(Caller<half>().call()); out(Impl().run());
	each(1, 'c', 1.0, n);
	out(total(1, 2, 3)); out(total()); out(all(1, 2)); out(all(1, 0)); out(Row<int, char>().call(1, 2, 3));
	show(4, 'a');
	lambdas();
}
