#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>
extern "C" void out(long);
using namespace std;

struct Owner {
	int id;
	Owner(int id = 0) : id(id) {}
	Owner(Owner &&other) : id(other.id) { other.id = 0; }
	Owner &operator=(Owner &&other) { swap(id, other.id); return *this; }
	~Owner() { if (id) out(-id); }
};

static size_t length(const string &text) { return text.size(); }
static vector<int> squares(int n) { vector<int> all; for (int i = 0; i < n; i++) all.push_back(i * i); return all; }

int main()
{
	vector<int> sized(3), filled(2, 7), listed{2, 7}, made = squares(4);
	out(sized.size()); out(filled[1]); out(listed[0]); out(made.back());
	for (auto n : {5, 6}) out(n);
	array<short, 3> fixed = {1, 2, 3};
	out(fixed[2] + sizeof fixed);
	string name = "a" + to_string(12);
	name += "b";
	out(length(name)); out(length("four")); out(name == "a12b");
	auto unique = make_unique<Owner>(3);
	out(unique->id);
	unique.reset();
	map<string, Owner> owners;
	owners["x"] = Owner(4);
	owners["y"].id = 0;
	out(owners["x"].id);
	for (const auto &[key, owner] : owners) out(key.size() + owner.id);
	vector<Owner> pool(2);
	pool[1] = Owner(6);
	auto both = make_pair(1, "one");
	out(both.second[1]);
}
