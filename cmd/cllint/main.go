// Cllint finds bugs in OpenCL host code and kernels.
package main

import (
	"context"
	"os"
	"runtime"

	"github.com/cllint/cllint/internal/cli"
	"github.com/cllint/cllint/internal/gocheck"
)

// The ballast is never touched, so it takes no memory. It puts off the first garbage
// collection, which a short check then never needs.
const ballastBytes = 24 << 20

func main() {
	if gocheck.IsVet(os.Args[1:]) {
		gocheck.Vet()
	}
	defer runtime.KeepAlive(make([]byte, ballastBytes))
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
