package testtree

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// GoMod returns a go.mod for the module example.com/app, in which the signature-only
// fixture of testdata/go-binding stands for github.com/jgillich/go-opencl.
func GoMod(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		fixture := filepath.Join(dir, "testdata", "go-binding")
		if _, err := os.Stat(fixture); err == nil {
			const name = "github.com/jgillich/go-opencl"
			return fmt.Sprintf("module example.com/app\ngo 1.26\nrequire %s v0.0.0\nreplace %s => %q\n", name, name, fixture)
		}
	}
	t.Fatal("testdata/go-binding is not above the working folder")
	return ""
}
