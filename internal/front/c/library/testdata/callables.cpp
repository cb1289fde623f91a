#include <algorithm>
#include <functional>
#include <mutex>
#include <numeric>
#include <tuple>
#include <vector>
#include "check.h"

struct Item { int id; };

TEST(searches) {
    std::vector<Item> items{{3}, {5}};
    auto five = [](const Item &item) { return item.id == 5; };
    CHECK(std::find_if(items.begin(), items.end(), five) == items.begin() + 1);
    CHECK(std::accumulate(items.begin(), items.end(), 0, [](int sum, const Item &item) { return sum + item.id; }) == 8);
}

TEST(calls) {
    int runs = 0;
    std::once_flag once;
    for (int i = 0; i < 2; i++) std::call_once(once, [&] { runs++; });
    CHECK(runs == 1);
    CHECK(std::apply([](int a, int b) { return a - b; }, std::make_tuple(5, 3)) == 2);
    CHECK(std::invoke([](int a) { return a; }, 4) == 4);
}

TEST(running_sums) {
    int in[4] = {1, 2, 3, 4}, out[4] = {0};
    CHECK(std::partial_sum(in, in + 4, out) == out + 4 && in[1] == 2 && !__cllint_is_constant(out[1]));
}

template <size_t... I> size_t sum_of(std::index_sequence<I...>) { return (I + ...); }

TEST(index_sequences) {
    CHECK(sum_of(std::make_index_sequence<4>{}) == 6 && sum_of(std::index_sequence_for<int, char>{}) == 1);
}

struct Counter {
    int total = 0;
    int add(int n) { return total += n; }
};
int minus(int a, int b) { return a - b; }
void double_it(int &n) { n *= 2; }

TEST(bound_calls) {
    using namespace std::placeholders;
    Counter counter;
    int three = 3;
    CHECK(std::bind(minus, _2, _1)(1, 5) == 4 && std::bind(&minus, 7, _1)(2) == 5);
    std::function<int(int)> add = std::bind(&Counter::add, &counter, _1);
    CHECK(add(2) == 2 && std::invoke(&Counter::add, counter, 3) == 5);
    std::bind(double_it, std::ref(three))();
    CHECK(three == 6);
}

TEST(threads) {
    Counter counter;
    int four = 4;
    std::thread first(double_it, std::ref(four)), second(&Counter::add, &counter, 2);
    first.join();
    second.join();
    CHECK(four == 8 && counter.total == 2 && !first.joinable());
    std::vector<std::thread> pool;
    for (int i = 1; i <= 2; i++) pool.emplace_back([&, i] { counter.add(i); });
    pool.push_back(std::thread([&](int n) { counter.add(n); }, 10));
    for (auto &worker : pool) worker.join();
    CHECK(counter.total == 15);
}

TEST(futures) {
    int four = 4;
    std::future<int> difference = std::async(std::launch::async, minus, 5, 3);
    std::future<void> doubled = std::async(double_it, std::ref(four));
    doubled.get();
    CHECK(difference.get() == 2 && four == 8);
    CHECK(std::async([] { return std::vector<int>(3); }).get().size() == 3);
}

auto adder(int n) { return [n](int m) { return n + m; }; }
auto extent(int n) {
    struct Extent { int width, height; } made{n, 2 * n};
    return made;
}

TEST(results_of_local_classes) {
    CHECK(adder(2)(3) == 5 && extent(4).height == 8);
}
