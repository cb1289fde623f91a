// Whether n elements are few enough to be followed one by one.
#define FEW(n) (__cllint_is_constant(n) && (n) <= 16)
#define ANY(T) ((T)__cllint_unknown())
#define BYTES(first, last) ((const char *)(last) - (const char *)(first))
#define TEXT(...) ((char *)__cllint_format(__VA_ARGS__))
#define UNKNOWN_TEXT TEXT("%s", __cllint_unknown())
