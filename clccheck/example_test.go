package clccheck_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"github.com/cllint/cllint/clccheck"
)

func ExampleCheck() {
	report, err := clccheck.Check(context.Background(), []string{"../examples/blur"}, clccheck.Options{CLVersion: "1.2"})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s:%d: %s\n", filepath.Base(f.Start.File), f.Start.Line, f.Rule)
	}
	fmt.Println(report.Coverage.CallsAnalysed, "of", report.Coverage.Calls, "calls analysed")
	// Output:
	// blur.cl:6: kernel-bounds
	// main.c:61: size-unit
	// main.c:74: use-after-unmap
	// 23 of 23 calls analysed
}

// An overlay checks text that is not saved, such as an editor's buffer.
func ExampleOptions_overlay() {
	path, err := filepath.Abs("../examples/blur/blur.cl")
	if err != nil {
		log.Fatal(err)
	}
	const edited = `__kernel void blur(__global const float *in, __global float *out, int n) {
    int i = get_global_id(0);
    if (i < n) out[i] = in[i];
}`
	options := clccheck.Options{Level: clccheck.Error, Overlay: map[string]string{path: edited}}
	report, err := clccheck.Check(context.Background(), []string{"../examples/blur"}, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Println(f.Message)
	}
	// Output:
	// 'smooth' is read after it was unmapped
}
