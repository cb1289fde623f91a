/* The compiler's build of each program gets this; the test's machine has its own out. */
#include <stdio.h>
#ifdef __cplusplus
extern "C"
#endif
void out(long n) { printf("%ld\n", n); }
