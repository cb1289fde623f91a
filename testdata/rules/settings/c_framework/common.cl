typedef T real;
#define NAMED(x) fill_##x