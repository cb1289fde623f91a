// Calls that no longer fit their function say nothing about it.
#include "probe.h"

int main() {
    Session session = {makeQueue()};
    Settings settings;
    int tag = 1;
    size_t bytes;
    drain(&tag, &session, &bytes);
    flush(&settings, &session);
}
