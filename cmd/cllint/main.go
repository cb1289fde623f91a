// Cllint finds bugs in OpenCL host code and kernels.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/cllint/cllint/analyzers"
	"github.com/cllint/cllint/internal/app/cli"
	"github.com/cllint/cllint/internal/project/gocheck"
)

func main() {
	vet := gocheck.IsVet(os.Args[1:])
	// The heap may grow to 128 MB, 32 times the usual size, before the first garbage collection, which a
	// short check then never needs. That collection frees the object below, and so ends the exception.
	usual := debug.SetGCPercent(3200)
	if !vet { // most packages that go vet asks about need next to no memory
		preferHugePages()
	}
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)

	if vet {
		gocheck.Vet(analyzers.Analyzer)
	}
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
