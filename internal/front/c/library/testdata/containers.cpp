#include "check.h"

TEST(sizes) {
    std::vector<float> a(n), b(n, 1.0f), c;
    CHECK(a.size() == n && b.size() == n && c.empty());
    CHECK(sizeof a == 3 * sizeof(void *));
    c.reserve(100);
    CHECK(c.size() == 0);
    c.resize(8);
    CHECK(__cllint_block_size(c.data()) == 32);
    c = a;
    CHECK(c.size() == n);
    std::vector<float> d(a.begin(), a.end());
    CHECK(d.size() == n);
    CHECK(d.end() - d.begin() == n);
}

TEST(elements) {
    std::vector<int> v = {1, 2, 3};
    v.push_back(4);
    v.emplace_back(5);
    CHECK(v.size() == 5 && v[1] == 2 && v.at(3) == 4 && v.back() == 5);
    int sum = 0;
    for (int x : v) sum += x;
    CHECK(sum == 15);
    v.pop_back();
    v.insert(v.end(), {7, 8});
    CHECK(v.size() == 6 && v[5] == 8);
    v.insert(v.begin() + 1, 9);
    v.erase(v.begin() + 2, v.begin() + 4);
    CHECK(v.size() == 5 && v[1] == 9 && v[2] == 4);
    std::vector<int> moved = std::move(v), zeros(100), sevens(3, 7);
    CHECK(v.empty() && moved[0] == 1);
    CHECK(zeros[99] == 0 && sevens[2] == 7);
    std::vector<std::vector<int>> rows(2, sevens);
    CHECK(rows[1][0] == 7);
    std::list<int> queue{1, 2};
    CHECK(queue.front() == 1);
    CHECK(end(sevens) - begin(sevens) == 3);
    std::stack<int> stack;
    stack.push(4);
    CHECK(stack.top() == 4);
}

TEST(lifetimes) {
    int living = 0;
    {
        std::vector<Counted> v;
        v.emplace_back(&living);
        v.push_back(Counted(&living));
        CHECK(living == 2);
        auto copy = v;
        CHECK(living == 4);
        v.clear();
        CHECK(living == 2);
    }
    CHECK(living == 0);
}

TEST(arrays) {
    std::array<size_t, 3> a = {1, 2, 3}, b{{4, 5, 6}};
    CHECK(a.size() == 3 && a[2] == 3 && b.data()[0] == 4 && sizeof a == 3 * sizeof(size_t));
    a.fill(9);
    CHECK(a[1] == 9);
    int raw[4] = {};
    CHECK(std::size(raw) == 4 && std::end(raw) == raw + 4);
    std::span<size_t> view(b);
    CHECK(view.size_bytes() == sizeof b && view[1] == 5);
}

TEST(maps) {
    std::map<std::string, int> m{{"a", 1}};
    CHECK(m.size() == 1);
    for (const char *name : {"b", "c"}) m[name] = 2;
    m["b"] = 3;
    CHECK(m.size() == 3 && m["a"] == 1 && m.at("b") == 3);
    CHECK(m.count("c") == 1 && m.find("d") == m.end());
    CHECK(m.erase("b") == 1 && m.size() == 2 && m.at("c") == 2);
    std::unordered_map<size_t, int> by;
    by.emplace(1, 10);
    by.insert({2, 20});
    by.insert(std::make_pair(3, 30));
    int sum = 0;
    for (const auto &[key, value] : by) sum += value;
    CHECK(sum == 60);
    by[n] = 0;
    CHECK(!__cllint_is_constant(by[1]));
}

TEST(tuples) {
    auto p = std::make_pair(1, "x");
    CHECK(p.first == 1);
    auto t = std::make_tuple(1, 2L, 'c');
    CHECK(std::get<1>(t) == 2 && std::get<2>(t) == 'c');
    int a;
    long b;
    std::tie(a, b) = std::make_tuple(3, 4L);
    CHECK(a == 3 && b == 4);
    auto [x, y, z] = t;
    CHECK(y == 2);
    std::optional<int> maybe;
    CHECK(!maybe);
    maybe = 4;
    CHECK(*maybe == 4);
}

TEST(algorithms) {
    CHECK(std::min(3, 4) == 3 && std::max<size_t>(3, 4) == 4 && std::max({1, 5, 2}) == 5);
    CHECK(std::min<size_t>(n, 8) <= 8);
    int a[4] = {1, 2, 3, 4}, b[4], x = 1, y = 2;
    std::copy(a, a + 4, b);
    CHECK(b[3] == 4);
    std::fill(b, b + 4, 0);
    CHECK(b[3] == 0);
    std::transform(a, a + 4, b, [](int v) { return v * v; });
    CHECK(b[2] == 9);
    std::for_each(a, a + 4, [&](int v) { x += v; });
    std::swap(x, y);
    CHECK(std::exchange(y, 0) == 11 && x == 2 && y == 0);
    CHECK(!__cllint_is_constant(std::accumulate(a, a + 4, 0)) && a[0] == 1);
    std::sort(a, a + 4, [](int l, int r) { return l > r; });
    CHECK(!__cllint_is_constant(a[0]));
}

TEST(complex_numbers) {
    std::vector<std::complex<float>> samples(4, {1, 2});
    CHECK(sizeof samples[0] == 8 && samples[3].imag() == 2);
}

void cleared_handles_are_gone(cl_command_queue queue, int rounds, int every) {
    std::vector<cl_event> events;
    for (int i = 0; i <= rounds; i++) {
        cl_event event;
        if (clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event) != CL_SUCCESS) abort();
        events.push_back(event);
        if (i % every != 0) continue;
        for (auto at = events.begin(); at != events.end(); at++) clReleaseEvent(*at);
        events.clear();
    }
    for (auto at = events.begin(); at != events.end(); at++) clReleaseEvent(*at);
}

TEST(elements_that_stay) {
    std::vector<int> kept{1, 2}, other{3, 4};
    int *first = kept.data();
    kept = other;
    CHECK(kept.data() == first && first[1] == 4);

    int living = 0;
    {
        std::deque<Counted> waiting(3, Counted(&living));
        Counted *second = &waiting[1];
        waiting.pop_front();
        waiting.emplace_back(&living);
        CHECK(living == 3 && &waiting.front() == second && waiting.size() == 3);
    }
    CHECK(living == 0);
}

TEST(order_of_keys) {
    std::map<int, int> rising{{1, 10}, {2, 20}}, falling{{2, 20}, {1, 10}};
    CHECK(rising.begin()->second == 10 && falling[1] == 10);
    CHECK(!__cllint_holds(falling.begin()->second == 20));
}
