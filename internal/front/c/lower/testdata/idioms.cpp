#include <string>
#include <tuple>
#include <type_traits>
#include <vector>
extern "C" void out(long);

namespace {
struct Config {
	int width = 4, height{5};
	enum Mode { Fast, Exact } mode = Exact;
	static constexpr int sizes[] = {1, 2, 3};
};
}
inline namespace v1 { int version() { return 1; } }
struct Late { int a() { return b() + c; } int b() { return Inner{}.z; } struct Inner { int z = 2; }; int c = 3; };
struct Refers { int &to; Refers(int &n) : to(n) {} };
union Bytes { int whole; char part[4]; Bytes() : whole(258) {} };
struct Point { int x, y; static int twice(int); };
int Point::twice(int n) { return 2 * n; }
struct Lists { std::vector<int> each[2]; std::string name = "ab"; };

template <class T> struct Named { static const char *name(); friend int size(const Named &) { return sizeof(T); } };
template <> const char *Named<float>::name() { return "float"; }
template <class T> const char *Named<T>::name() { return "other"; }
template <class C> size_t bytes(const C &c) { return c.size() * sizeof(typename C::value_type); }
template <size_t I = 0, class... T> void from(T... a) { size_t i = I; (void)std::initializer_list<int>{(out(i++ + a), 0)...}; }
template <class T, class = std::enable_if_t<(sizeof(T) > 4)>> int wide(T) { return 1; }
int wide(...) { return 0; }

std::pair<int, long> two() { return {1, 2}; }
std::tuple<int, char, long> three() { return std::make_tuple(1, 'a', 3L); }
int sum(Point p = {1, 2}) { return p.x + p.y; }
std::vector<int> global = {1, 2, 3};

int main()
{
	Config c;
	out(c.width + c.height + c.mode + Config::sizes[1] + version()); out(Late().a()); out(Bytes().part[1]);
	int n = 1;
	Refers(n = 2).to++;
	(n *= 4) += 2;
	out(++++n); out(Point::twice(sum() + sum({3, 4})));
	out(Named<float>::name()[0]); out(Named<int>::name()[0]); out(size(Named<short>()));
	from(1, 2);
	from<5>(1);
	out(bytes(global)); out(wide(1.0)); out(wide(1));
	auto [x, y, z] = three();
	long m;
	std::tie(n, m) = two();
	out(x + y + z + n + m);
	Lists lists;
	lists.each[1].push_back(4);
	Lists copy = lists;
	out(copy.each[1][0] + copy.name.size());
	std::vector<Point> points{{1, 2}, {3, 4}};
	points.push_back({5, 6});
	for (auto at = points.begin(); at != points.end(); ++at) out(at->x);
	if (int last = global[2]; last > 2) out(unsigned(3.7) + size_t{2} + int());
}
