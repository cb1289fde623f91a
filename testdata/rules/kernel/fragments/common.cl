typedef float real;
#define ADD_TO(sum, x) sum += x
