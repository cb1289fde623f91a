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
