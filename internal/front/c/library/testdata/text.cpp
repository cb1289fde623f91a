#include "check.h"
using namespace std;

TEST(strings) {
    string a = "ab", b(a), c;
    CHECK(a.size() == 2 && b == "ab" && c.empty());
    c = a + "c" + b + 'd';
    CHECK(TEXT_IS(c.c_str(), "abcabd"));
    c += to_string(42);
    c.append("xyz", 1);
    CHECK(c == "abcabd42x" && c.length() == 9);
    CHECK(c.substr(1, 2) == "bc" && c.substr(8) == "x");
    CHECK("-D" + a != b);
    string_view view = a;
    CHECK(view.size() == 2 && string(view) == a);
    c.replace(n, 1, "z");
    CHECK(!__cllint_is_constant(c.size()));
}

TEST(string_streams) {
    ostringstream out;
    const int width = 16;
    char name[] = "W";
    out << "-D" << name << '=' << width << endl << string("x");
    CHECK(out.str() == "-DW=16\nx");
    out.str("");
    CHECK(out.str().empty());
    enum { Open = 2 };
    out << Open << ' ' << 1.5f;
    CHECK(out.str() == "2 1.5");
    cout << setw(4) << "printed " << width << endl;
}

#define IS_FILE(text) TEXT_IS((text).c_str(), "kernel void k() {}\n")

TEST(through_iterators) {
    ifstream file("kernel.cl");
    string text((istreambuf_iterator<char>(file)), istreambuf_iterator<char>()), assigned;
    CHECK(IS_FILE(text));
    ifstream again(string("kernel") + ".cl", ios::in | ios::binary);
    assigned.assign(istreambuf_iterator<char>(again), istreambuf_iterator<char>());
    CHECK(IS_FILE(assigned));
    ifstream third("kernel.cl");
    string braced{istreambuf_iterator<char>(third), {}};
    CHECK(IS_FILE(braced));
    ifstream fourth("kernel.cl");
    vector<char> bytes((istreambuf_iterator<char>(fourth)), istreambuf_iterator<char>());
    bytes.push_back(0);
    CHECK(TEXT_IS(bytes.data(), text.c_str()));
}

TEST(through_buffer) {
    fstream file;
    file.open("kernel.cl", fstream::in);
    stringstream all;
    all << file.rdbuf();
    CHECK(IS_FILE(all.str()));
}

TEST(through_read) {
    ifstream file("kernel.cl");
    file.seekg(0, file.end);
    size_t size = (size_t)file.tellg();
    file.seekg(0);
    string text(size, ' ');
    file.read(&text[0], size);
    CHECK(IS_FILE(text));
    ifstream at_end("kernel.cl", ios::ate);
    text.clear();
    text.resize(at_end.tellg());
    at_end.seekg(0, ios::beg);
    at_end.read(text.data(), text.size());
    CHECK(IS_FILE(text));
}

TEST(through_lines) {
    ifstream file("kernel.cl");
    if (!file.is_open()) return;
    string text, line;
    while (getline(file, line)) text += line;
    CHECK(TEXT_IS(text.c_str(), "kernel void k() {}"));
}

TEST(through_lines_until_the_end) {
    ifstream file("kernel.cl");
    string text, line;
    while (!file.eof()) {
        getline(file, line);
        text.append(line);
        if (!file.eof()) text += '\n';
    }
    CHECK(IS_FILE(text));
}

TEST(substitutions) {
    string text = "T f(T x);";
    for (size_t at; (at = text.find("T")) != string::npos;) text.replace(at, 1, "int");
    CHECK(text == "int f(int x);");
    CHECK(text.find('(') == 5);
    CHECK(format("-DN={} -DT={}", 4, string("int")) == "-DN=4 -DT=int");
}

TEST(through_paths) {
    filesystem::path path = filesystem::current_path() / "kernel.cl";
    ifstream file(path);
    string text(filesystem::file_size(path), '\0'), copied;
    file.read(text.data(), text.size());
    CHECK(IS_FILE(text));
    ifstream again(path.string());
    copy(istreambuf_iterator<char>(again), istreambuf_iterator<char>(), back_inserter(copied));
    CHECK(IS_FILE(copied));
}

TEST(files_that_are_there_open) {
    ifstream file("kernel.cl"), cache("absent.bin");
    CHECK(file.is_open() && file.good() && !!file && !__cllint_is_constant(cache.is_open()));
    CHECK(ifstream("absent.csv").is_open() && !__cllint_is_constant(ifstream("absent", ios::binary).is_open()));
}
