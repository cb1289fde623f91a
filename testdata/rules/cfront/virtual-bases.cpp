#include "../host.h"

struct Base { cl_mem buffer = nullptr; };
struct Maker : virtual Base {
    void make(cl_context context) { buffer = BUFFER(context); }
};
struct Writer : virtual Base {
    void write(cl_command_queue queue, const int *data) { WRITE(queue, buffer, CL_TRUE, data); }
};
struct Both : Maker, Writer {};

void one_base_for_both(cl_context context, cl_command_queue queue, const int *data) {
    Both both;
    both.make(context);
    both.write(queue, data);
}
