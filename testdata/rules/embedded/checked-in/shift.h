#define STEP SHIFT
