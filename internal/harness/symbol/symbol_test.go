//go:build linux

package symbol

import (
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/harness/trace"
)

// compile makes a library with one function, and returns it as a module and the address of that function.
func compile(t *testing.T, path, function string) (trace.Module, uint64) {
	t.Helper()
	const start = 1 << 30
	dir := t.TempDir()
	path = filepath.Join(dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "f.c"), []byte("void "+function+"(void) {}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	output(t, dir, "gcc", "-g", "-shared", "f.c", "-o", path)
	object, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer object.Close()
	symbols, err := object.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == function })
	return trace.Module{Path: path, Bias: start, Start: start, End: 2 * start}, start + symbols[i].Value
}

func TestALaterModuleReplacesAnEarlierOne(t *testing.T) {
	table := New(t.TempDir())
	for _, function := range []string{"one", "two"} {
		module, pc := compile(t, "lib.so", function)
		table.Places(pc)
		table.Add(module)
		if places := table.Places(pc); len(places) != 1 || places[0].Function != function {
			t.Errorf("got %+v, want a place in %s", places, function)
		}
	}
}

func TestPythonsNativeCodeIsLibrary(t *testing.T) {
	for path, want := range map[string]bool{
		"env/site-packages/numpy/core.so":              true,
		"pyopencl/_cl.cpython-311-x86_64-linux-gnu.so": true,
		"bin/python3.11d":                              true,
		"libpython3.12.so.1.0":                         true,
		"pyopencl/mine.so":                             false,
	} {
		module, pc := compile(t, path, "f")
		table := New(t.TempDir())
		table.Add(module)
		if places := table.Places(pc); len(places) != 1 || places[0].Library != want {
			t.Errorf("%s: got %+v, want Library to be %v", path, places, want)
		}
	}
}

func TestScriptPlaces(t *testing.T) {
	for _, test := range []struct {
		given, file string
		library     bool
	}{
		{"app.py", "/project/app.py", false},
		{"/elsewhere/lib/python.py", "/elsewhere/lib/python.py", false},
		{"env/site-packages/pyopencl/array.py", "/project/env/site-packages/pyopencl/array.py", true},
		{"/opt/dist-packages/pytools/x.py", "/opt/dist-packages/pytools/x.py", true},
		{"/usr/lib/python3.11/runpy.py", "/usr/lib/python3.11/runpy.py", true},
		{"<pyopencl invoker for 'fill'>", "<pyopencl invoker for 'fill'>", true},
	} {
		table := New("/project")
		table.AddScriptPlace(8, test.given, 12, "f")
		table.Add(trace.Module{Path: "/nonesuch", End: 16})
		want := []Place{{File: test.file, Line: 12, Function: "f", Library: test.library}}
		if got := table.Places(8); !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
