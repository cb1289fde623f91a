#include "../lib/model/model.h"
cl_device_id pick();
int main() { Model m(pick()); m.wait(); }
