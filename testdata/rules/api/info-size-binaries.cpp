#include <CL/cl.h>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#define BINARIES(size, to) clGetProgramInfo(program, CL_PROGRAM_BINARIES, size, to, nullptr)

struct Blob { unsigned char *bytes; size_t size; };

void pointers(cl_program program, size_t n, size_t size) {
    std::vector<unsigned char *> starts(n, new unsigned char[size]);
    std::vector<std::unique_ptr<unsigned char[]>> owners(n);
    std::array<unsigned char *, 2> pair{{starts[0], nullptr}};
    std::uintptr_t address = (std::uintptr_t)malloc(size);
    Blob blob{new unsigned char[size], size};
    BINARIES(n * sizeof(char *), starts.data());
    BINARIES(n * sizeof(char *), owners.data());
    BINARIES(sizeof pair, &pair);
    BINARIES(sizeof address, &address);
    BINARIES(sizeof(char *), &blob);
}

void filled_in_a_loop(cl_program program) {
    cl_uint n;
    clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof n, &n, nullptr);
    size_t *sizes = new size_t[n];
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, n * sizeof *sizes, sizes, nullptr);
    char **binaries = new char *[n];
    for (cl_uint i = 0; i < n; i++) binaries[i] = new char[sizes[i]];
    BINARIES(n * sizeof *binaries, binaries);
}

void other_things(cl_program program, size_t n, size_t size) {
    std::vector<std::vector<unsigned char>> images(n);
    std::vector<std::string> texts(n);
    std::vector<unsigned char *> starts(n);
    std::vector<Blob> blobs(n);
    std::vector<cl_uint> words(size);
    unsigned char rows[2][4096], *unset;
    void *block = malloc(size);
    BINARIES(n * sizeof(char *), images.data()); // want info-size "takes an array of pointers, but 'images.data()' points to a std::vector"
    BINARIES(n * sizeof(char *), &texts[0]);     // want info-size "takes an array of pointers"
    BINARIES(n * sizeof(char *), &starts);       // want info-size "takes an array of pointers"
    BINARIES(n * sizeof(char *), blobs.data());  // want info-size "points to a Blob"
    BINARIES(size, words.data());                // want info-size "takes an array of pointers"
    BINARIES(sizeof rows, rows);                 // want info-size "points to bytes"
    BINARIES(sizeof unset, &unset);              // want info-size "they are never set"
    BINARIES(size, block);                       // want info-size "they are never set"
}
