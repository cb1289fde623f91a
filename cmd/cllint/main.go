// Cllint finds bugs in OpenCL host code and kernels.
package main

import (
	"context"
	"os"

	"github.com/cllint/cllint/internal/cli"
	"github.com/cllint/cllint/internal/gocheck"
)

func main() {
	if gocheck.IsVet(os.Args[1:]) {
		gocheck.Vet()
	}
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
