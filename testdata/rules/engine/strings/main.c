#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *by_size(const char *folder) {
    char path[256];
    struct stat info;
    snprintf(path, sizeof path, "%s/%s.cl", folder, "scale");
    stat(path, &info);
    FILE *file = fopen(path, "r");
    char *text = calloc(info.st_size + 1, 1);
    fread(text, info.st_size, 1, file);
    return text;
}

static char *by_line(void) {
    static char text[4096];
    char line[128];
    FILE *file = fopen("scale.cl", "r");
    while (fgets(line, sizeof line, file)) strcat(text, line);
    return text;
}

static cl_kernel build(cl_context context, const char *text, const char *real) {
    char options[64];
    int used = sprintf(options, "-D N=%d", rand());
    sprintf(options + used, " -D REAL=%s", real);
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, options, NULL, NULL);
    return clCreateKernel(program, "scale", NULL);
}

cl_context open_context(void);

int main(int argc, char **argv) {
    cl_context context = open_context();
    float by = 2;
    clSetKernelArg(build(context, by_size(argv[1]), "float"), 1, sizeof by, &by);
    clSetKernelArg(build(context, by_line(), "double"), 1, sizeof by, &by); // want arg-size "error: "
}
