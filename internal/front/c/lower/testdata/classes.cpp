extern "C" void out(long);

namespace shapes {
namespace detail { const int sides = 4; enum class Kind : char { Round, Flat = 3 }; }
class Shape {
public:
	static int made;
	Shape() { made++; }
	virtual ~Shape() { out(-1); }
	virtual int area() const = 0;
	virtual int scaled(int by = 2) const { return by * area(); }
	struct Box;
};
int Shape::made = 5;
struct Shape::Box { int width; };
struct Tag { long tag = 77; long get() const { return tag; } };
struct Square : Tag, Shape {
	int side;
	explicit Square(int side);
	~Square() override { out(-2); }
	int area() const override;
};
struct Cube : Square {
	Cube() : Square(2) {}
	int area() const override { return 6 * Square::area(); }
};
Square::Square(int s) : side(s) {}
int describe(const Shape &s) { return s.area() + detail::sides; }
}
int shapes::Square::area() const { return side * side; }

struct Vec {
	int x, y;
	Vec operator+(const Vec &o) const { return {x + o.x, y + o.y}; }
	Vec &operator+=(int n) { x += n; return *this; }
	Vec operator-() const { return Vec{-x, -y}; }
	Vec &operator++() { ++x; return *this; }
	Vec operator++(int) { Vec old = *this; ++*this; return old; }
	int &operator[](int i) { return i ? y : x; }
	int operator[](int i) const { return -1; }
	int operator()(int a, int b) const { return a * x + b * y; }
	friend bool operator==(const Vec &a, const Vec &b) { return a.x == b.x; }
};
Vec operator*(int n, Vec v) { return {n * v.x, n * v.y}; }
struct Handle { Vec *v; Vec *operator->() const { return v; } Vec &operator*() const { return *v; } operator long() const { return v->x; } };
struct Range { int a[3]; const int *begin() const { return a; } const int *end() const { return a + 3; } };
struct Meters { double n; Meters(double n) : n(n) {} };

int which(int) { return 1; }
int which(double) { return 2; }
int which(const char *) { return 3; }
int which(const void *) { return 4; }
int which(Vec &) { return 5; }
int which(const Vec &) { return 6; }
int which(Vec &&) { return 7; }
int length(Meters m, int extra = 1) { return m.n + extra; }
int pick(int) { return 8; }
int pick(int, int) { return 9; }

int main()
{
	using namespace shapes;
	namespace d = shapes::detail;
	Shape *s = new Cube;
	out(s->scaled()); out(describe(*s)); out(Shape::made); out(static_cast<Square *>(s)->get());
	delete s;
	out((int)d::Kind::Flat); out(sizeof(d::Kind)); out(Shape::Box{3}.width);

	Vec v{1, 2};
	const Vec fixed = 2 * v + -v;
	v += 2;
	v[1] = (v++).x;
	out(v(1, 10)); out(fixed[0]); out(v == fixed);
	Handle h{&v};
	out(h->y); out((*h).x); out(h + 1);
	out(which(1.0f)); out(which("a")); out(which(&v)); out(which(v)); out(which(fixed)); out(which(v + v)); out(length(4));
	int (*chosen)(int, int) = pick;
	out(chosen(0, 0));

	int plain[] = {1, 2};
	for (int &n : plain) n *= 3;
	for (auto n : plain) out(n);
	for (int n : Range{{4, 5, 6}}) out(n);
	auto &[x, y] = v;
	auto [first, second] = plain;
	x = 20;
	out(v.x + y + second);
}
