#include "check.h"

TEST(unique) {
    int living = 0;
    {
        auto a = std::make_unique<Counted>(&living);
        std::unique_ptr<Counted> b = std::move(a);
        CHECK(living == 1 && !a && b->living == &living);
        b.reset(new Counted(&living));
        CHECK(living == 1);
    }
    CHECK(living == 0);
    auto floats = std::make_unique<float[]>(n);
    CHECK(__cllint_block_size(floats.get()) == 4 * n);
    std::unique_ptr<int[]> ints(new int[4]);
    ints[2] = 5;
    CHECK(ints.get()[2] == 5);
}

TEST(deleters) {
    int calls = 0;
    auto count = [&](int *) { calls++; };
    CHECK(__is_same(std::unique_ptr<int, decltype(count)>::pointer, int *));
    CHECK(__is_same(std::unique_ptr<int, void (*)(void *)>::pointer, int *));
    { std::unique_ptr<int, decltype(count)> owner(&calls, count); }
    CHECK(calls == 1);
    { std::shared_ptr<int> owner(&calls, count); }
    CHECK(calls == 2);
}

TEST(handles) {
    cl_mem raw = clCreateBuffer(context, 0, 4, nullptr, nullptr);
    if (!raw) return;
    std::unique_ptr<std::remove_pointer_t<cl_mem>, decltype(&clReleaseMemObject)> owner(raw, clReleaseMemObject);
    CHECK(owner.get() == raw);
}

struct Releaser {
    using pointer = cl_mem;
    void operator()(cl_mem buffer) const { clReleaseMemObject(buffer); }
};

TEST(handles_by_the_deleters_pointer_type) {
    std::unique_ptr<cl_mem, Releaser> owner(clCreateBuffer(context, 0, 4, nullptr, nullptr));
    if (!owner) return;
    CHECK(__is_same(decltype(owner.get()), cl_mem));
}

TEST(shared) {
    int living = 0;
    {
        auto a = std::make_shared<Counted>(&living);
        {
            auto b = a;
            CHECK(a.use_count() == 2);
        }
        CHECK(living == 1);
    }
    CHECK(living == 0);
}

static int twice(int x) { return 2 * x; }

TEST(functions) {
    int base = 3;
    std::function<int(int)> add = [base](int x) { return base + x; }, plain = twice, none;
    CHECK(add(4) == 7 && plain(4) == 8 && !none);
    std::mutex mutex;
    std::lock_guard<std::mutex> lock(mutex);
    CHECK(std::is_same<std::decay_t<const int &>, int>::value && !std::is_pointer_v<int>);
}

TEST(inert) {
    CHECK(std::numeric_limits<int>::max() == INT_MAX && std::numeric_limits<short>::min() == -32768);
    CHECK(std::numeric_limits<unsigned char>::max() == 255 && std::numeric_limits<unsigned>::min() == 0);
    int kept = 1;
    auto start = std::chrono::steady_clock::now();
    std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    std::mt19937 engine(std::random_device{}());
    std::uniform_real_distribution<float> noise(0, 1);
    CHECK(!__cllint_is_constant((int)(taken.count() + noise(engine))) && kept == 1);
}

TEST(weak_pointers) {
    int living = 0;
    std::weak_ptr<Counted> watcher;
    CHECK(watcher.expired() && !watcher.lock());
    auto owner = std::make_shared<Counted>(&living);
    watcher = owner;
    if (auto second = watcher.lock()) CHECK(second.get() == owner.get() && watcher.use_count() == 2);
    owner.reset();
    CHECK(living == 0 && watcher.expired() && !watcher.lock());
}

TEST(variants) {
    int living = 0;
    std::variant<int, double, Counted> v;
    CHECK(v.index() == 0 && std::get<int>(v) == 0);
    v = Counted(&living);
    CHECK(living == 1 && std::holds_alternative<Counted>(v) && !std::get_if<int>(&v));
    v = 7;
    CHECK(living == 0 && std::get<0>(v) == 7);
    v.emplace<double>(1.5);
    CHECK(std::visit([](auto &held) { return sizeof held; }, v) == sizeof(double));
    v = 'c';
    CHECK(!__cllint_is_constant(v.index()));
}
