#include <utility>
extern "C" void out(long);

struct Noisy {
	int id;
	Noisy(int id = 1) : id(id) { out(100 + id); }
	Noisy(const Noisy &other) : id(other.id + 1) { out(200 + id); }
	Noisy(Noisy &&other) : id(other.id) { other.id = 0; out(300 + id); }
	Noisy &operator=(const Noisy &other) { id = other.id; out(400 + id); return *this; }
	Noisy &operator=(Noisy &&other) { id = other.id; out(500 + id); return *this; }
	~Noisy() { out(900 + id); }
	explicit operator bool() const { return id > 2; }
};

struct Pair { Noisy a, b{5}; int n = 7; };
struct Derived : Noisy {
	Noisy member;
	Derived() : Derived(3) { out(1); }
	explicit Derived(int n) : Noisy(n), member(n + 1) {}
};
struct Inherits : Noisy { using Noisy::Noisy; int extra = 8; };
struct Self { Self *me; Self() : me(this) {} ~Self() {} };

static Noisy make(int id) { return Noisy(id); }
static Noisy named(int id) { Noisy local(id); return local; }
static int look(const Noisy &n) { return n.id; }
static void take(Noisy n) { out(n.id); }
static Self self() { return Self(); }
static int once(int n) { static int kept = n; return kept; }

static void copies()
{
	Noisy a = make(10), b(named(20)), c = a, d(std::move(b));
	c = a;
	c = make(30);
	take(a);
	take(Noisy(40));
	out(look(50));
	const Noisy &kept = make(60);
	out(kept.id);
	Noisy chosen = a.id ? make(70) : make(80);
	Noisy &either = a.id ? c : d;
	out(either.id);
}

static void members()
{
	Pair p, q = p, r{Noisy(2)};
	q = std::move(p);
	out(r.n);
	Derived d;
	Noisy sliced = d;
	Inherits i(6);
	out(i.extra);
	Self s = self();
	out(s.me == &s);
}

static int exits(int n)
{
	Noisy outer(n);
	for (int i = 0; i < 4; i++) {
		Noisy inner(10 + i);
		if (i == 0) continue;
		if (i == n) break;
		if (i == 2) return inner.id;
	}
	if (Noisy tested = make(n)) out(1); else out(tested.id);
	while (Noisy left = make(4 - n++)) out(2);
	return 0;
}

int main()
{
	copies();
	members();
	out(exits(1)); out(exits(5));
	Noisy *heap = new Noisy(9), *none = nullptr;
	delete heap;
	delete none;
	int *zeroes = new int[3](), *given = new int[2]{4, 5};
	out(zeroes[2] + given[1]);
	delete[] zeroes;
	out(once(3)); out(once(4));
	try { Noisy guarded(4); } catch (const Noisy &caught) { out(caught.id); }
}
