#include "../host.h"

void misspelt_when_asked_for(cl_program p, int fast) {
    char options[64] = "-w";
    if (fast) strcat(options, " -cl-fast-math");
    clBuildProgram(p, 0, NULL, options, NULL, NULL); // want invalid-argument "'-cl-fast-math' does not exist"
}

void without_space(cl_program p, int debug) {
    char options[64] = "-cl-mad-enable";
    if (debug) strcat(options, "-cl-opt-disable");
    clBuildProgram(p, 0, NULL, options, NULL, NULL); // want invalid-argument "separate the options"
}

void with_space(cl_program p, int fast, int debug) {
    char options[64] = "";
    if (fast) strcat(options, "-cl-mad-enable ");
    if (debug) strcat(options, "-cl-opt-disable ");
    clBuildProgram(p, 0, NULL, options, NULL, NULL);
}

void no_dash_after_unknown(cl_program p, int n) {
    char options[64];
    sprintf(options, "-DN=%d cl-mad-enable", n);
    clBuildProgram(p, 0, NULL, options, NULL, NULL); // want invalid-argument "has no dash"
}

void value_after_unknown(cl_program p, const char *flag) {
    char options[64];
    snprintf(options, sizeof options, "%s cl-headers", flag);
    clBuildProgram(p, 0, NULL, options, NULL, NULL);
}
