// Cllint finds bugs in OpenCL host code and kernels.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/cllint/cllint/internal/cli"
	"github.com/cllint/cllint/internal/gocheck"
)

func main() {
	postponeCollection()
	if gocheck.IsVet(os.Args[1:]) {
		gocheck.Vet()
	}
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// postponeCollection lets the heap grow to 128 MB, 32 times the usual size, before the first garbage
// collection, which a short check then never needs. That collection frees the object, and so ends the exception.
func postponeCollection() {
	usual := debug.SetGCPercent(3200)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
