// The ways in which programs wrap a C handle.
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>
extern "C" void out(long);

struct Thing { int id; };
typedef Thing *Handle;
static Handle create(int id) { return new Thing{id}; }
static int release(Handle h) { out(-h->id); delete h; return 0; }

template <class H> struct Releaser;
template <> struct Releaser<Handle> { static void release(Handle h) { ::release(h); } };
template <class H> class ByTraits {
	H h_{};
public:
	ByTraits() = default;
	ByTraits(H h) noexcept : h_{h} {}
	ByTraits(const ByTraits &) = delete;
	ByTraits(ByTraits &&o) noexcept { std::swap(h_, o.h_); }
	ByTraits &operator=(ByTraits o) { std::swap(h_, o.h_); return *this; }
	~ByTraits() { if (h_) Releaser<H>::release(h_); }
	operator H() const { return h_; }
	H *operator&() { return &h_; }
};
template <class H, auto Release> struct ByAuto { H h; ~ByAuto() { Release(h); } };
struct Deleter { void operator()(Handle h) const { release(h); } };
template <class F> struct Finally { F f; ~Finally() { f(); } };
template <class F> Finally<F> finally(F f) { return {std::move(f)}; }
template <class F> struct Guard { F f; explicit Guard(F f) : f(f) {} ~Guard() { f(); } };
template <class T> struct Box { T value; };
template <class T> Box(T) -> Box<T>;

class Registry {
public:
	static Registry &instance() { static Registry only; return only; }
	Registry &add(int n) { total += n; return *this; }
	int get() const { return total; }
	int total = 0;
private:
	Registry() {}
};

template <class D> struct Base { protected: int count = 2; int twice() const { return 2 * count; } };
template <class T> struct Child : Base<T> { using Base<T>::count; int run() { return this->twice() + count + Base<T>::twice(); } };
template <template <class> class C> int viaTemplate() { return C<int>().run(); }

static void make(Handle *into) { *into = create(4); }
static int id(Handle h) { return h->id; }
static int call(const std::function<int(int)> &f) { return f(3); }

int main()
{
	{
		ByTraits<Handle> a = create(1), b, c(create(2));
		b = std::move(a);
		c = create(3);
		make(&a);
		out(id(a)); out(!b); out(b != nullptr); out(b ? 1 : 0);
	}
	{
		ByAuto<Handle, release> a{create(5)};
		std::unique_ptr<std::remove_pointer_t<Handle>, Deleter> b(create(6));
		std::unique_ptr<Thing, decltype(&release)> c{create(7), &release};
		std::shared_ptr<Thing> d(create(8), release), e = d;
		std::shared_ptr<Thing> f(create(9), [](Handle h) { release(h); });
		Handle raw = create(10), other = create(11);
		auto first = finally([&] { release(raw); });
		Guard second([=] { release(other); });
		Box box{2.5};
		std::vector listed{1, 2, 3};
		out(sizeof box); out(listed[2]);
	}
	out(Registry::instance().add(2).add(3).get());
	out(Child<int>().run()); out(viaTemplate<Child>());
	int base = 4;
	out(call([&](int n) { return n + base; }));
	int (Registry::*method)() const = &Registry::get;
	int Registry::*member = &Registry::total;
	out((Registry::instance().*method)()); out((&Registry::instance())->*member);
}
