#ifdef WITH_MORE
#include "more.h"
#endif
kernel void first(void) {}
