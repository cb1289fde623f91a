#include "../host.h"

#define BUILD(options) clBuildProgram(program, 0, NULL, options, NULL, NULL)
#define COMPILE(options) clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL)
#define LINK(options) clLinkProgram(context, 0, NULL, options, 1, &program, NULL, NULL, NULL)

void standard(cl_program program) {
    BUILD("");
    BUILD("  -w\t-Werror\n-g -cl-fast-relaxed-math -cl-mad-enable -cl-kernel-arg-info ");
    BUILD("-D N=4 -DM=5 -D FLAG -I include -I. -I \"my files\" -D 'T=unsigned int' -D NAME=\"a b\" -I my\\ files");
    BUILD("-cl-std=CL1.1"), BUILD("-cl-std=CL3.1"), BUILD("-cl-std=cl2.0"), BUILD("-cl-std=CLC++"), BUILD("-cl-std=CLC++2021");
}

void of_vendors(cl_program program) {
    BUILD("-cl-nv-verbose -cl-nv-maxrregcount=32 -cl-nv-arch sm_75 -nv-m64");
    BUILD("-cl-intel-greater-than-4GB-buffer-required -cl-take-global-address -s kernel.cl -ze-opt-large-register-file");
    BUILD("-O3 -O0 -fno-bin-llvmir -ffast-math -save-temps -x clc++ -mllvm -inline-all -Xclang -finclude-default-header -legacy");
    BUILD("-cl-arm-non-uniform-work-group-size -qcom-accelerate-16-bit -cl-ext=-all,+cl_khr_fp64 -cl-viv-vx-extension");
    BUILD("-x spir -spir-std=1.2 -U NDEBUG -include common.h -isystem dir -Wall -std=c99");
}

void partly_unknown(cl_program program, const char *more, int n) {
    char options[256];
    BUILD(more);
    sprintf(options, "-cl-%s -cl-std=CL%d.%d", more, n, n);
    BUILD(options);
    sprintf(options, "%s N=4 -D%s=%d -I %s files", more, more, n, more);
    BUILD(options);
    sprintf(options, "-D N=%d -cl-mad-enabled", n);
    BUILD(options); // want invalid-argument "'-cl-mad-enabled' does not exist; help: did you mean '-cl-mad-enable'?"
    sprintf(options, "N=%d", n);
    BUILD(options); // want invalid-argument "has no dash"
}

void misspelt(cl_program program) {
    BUILD("-cl-fast-math");                  // want invalid-argument "error: the build option '-cl-fast-math' does not exist; help: did you mean '-cl-fast-relaxed-math'?"
    BUILD("-cl-enable-mad");                 // want invalid-argument "did you mean '-cl-mad-enable'?"
    BUILD("-cl-no-signed-zeroes");           // want invalid-argument "did you mean '-cl-no-signed-zeros'?"
    BUILD("-cl-std CL2.0");                  // want invalid-argument "did you mean '-cl-std='?"
    BUILD("-cl-mad-enable" "-DN=4");         // want invalid-argument "separate the options with a space"
    BUILD("-DN=4" "-cl-mad-enable");         // want invalid-argument "warning: '-cl-mad-enable' has become part of the macro"
    BUILD("-cl-unroll-everything");          // want invalid-argument "warning: the build option '-cl-unroll-everything' is not in the specification"
    BUILD("--cl-opt-disable");               // want invalid-argument "did you mean '-cl-opt-disable'?"
    BUILD("-fast-relaxed-math");             // want invalid-argument "did you mean '-cl-fast-relaxed-math'?"
    BUILD("-cl-std=CL2.1");                  // want invalid-argument "error: the build option '-cl-std=CL2.1' names no version"
    BUILD("-cl-std=CL2");                    // want invalid-argument "names no version"
}

void without_a_dash(cl_program program) {
    BUILD("N=4");                    // want invalid-argument "error: 'N=4' is among the build options, but has no dash"
    BUILD("-D N=4 M=5");             // want invalid-argument "'M=5'"
    BUILD("-DT=unsigned int");       // want invalid-argument "'int'"
    BUILD("-w cl-mad-enable");       // want invalid-argument "did you mean '-cl-mad-enable'?"
}

void stages(cl_context context, cl_program program) {
    COMPILE("-D N=4 -cl-fast-relaxed-math");
    LINK("-cl-fast-relaxed-math -cl-denorms-are-zero");
    LINK("-create-library -enable-link-options");
    LINK("-enable-link-options"); // want invalid-argument "without '-create-library'"
    LINK("-D N=4");               // want invalid-argument "warning: '-D' is an option of the compiler"
    LINK("-cl-fast-math");        // want invalid-argument "does not exist"
    COMPILE("-create-library");   // want invalid-argument "error: '-create-library' is an option of clLinkProgram"
    BUILD("-create-library");     // want invalid-argument "is an option of clLinkProgram"
}
