package harness_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/cllint/cllint/clccheck"
	"github.com/cllint/cllint/runtime/harness"
)

func ExampleDevices() {
	devices, err := harness.Devices(context.Background(), harness.Options{})
	if err != nil {
		log.Fatal(err)
	}
	isCPU := func(d harness.Device) bool { return d.Type == "cpu" }
	fmt.Println("a CPU is among them:", slices.ContainsFunc(devices, isCPU))
	// Output:
	// a CPU is among them: true
}

// Without the program, faults of kernels and of single calls can be confirmed.
func ExampleConfirm() {
	options := harness.Options{Check: clccheck.Options{Level: clccheck.Error}, Timeout: 3 * time.Minute}
	result, err := harness.Confirm(context.Background(), []string{"../../examples/blur"}, nil, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s: %s\n", f.Rule, f.Confirmation.Verdict)
	}
	// Output:
	// kernel-bounds: confirmed
	// use-after-unmap: not-run
}

func ExampleRun() {
	scratch, err := os.MkdirTemp("", "blur")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	app := filepath.Join(scratch, "blur")
	if err := exec.Command("cc", "-g", "-o", app, "../../examples/blur/main.c", "-lOpenCL").Run(); err != nil {
		log.Fatal(err)
	}

	program := exec.Command(app)
	program.Dir = "../../examples/blur"
	options := harness.Options{Check: clccheck.Options{Level: clccheck.Error}, Timeout: 3 * time.Minute}
	result, err := harness.Run(context.Background(), program, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s:%d: %s\n", filepath.Base(f.Start.File), f.Start.Line, f.Rule)
	}
	// Output:
	// blur.cl:6: kernel-bounds
	// main.c:74: use-after-unmap
}
