//go:build linux

package symbol

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/harness/trace"
)

func output(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	command.Dir, command.Env = dir, append(os.Environ(), "CGO_ENABLED=1", "GOFLAGS=-buildvcs=false", "GOWORK=off")
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", argv, err, text)
	}
	return string(text)
}

func TestGoProgramsGetTheUsersLines(t *testing.T) {
	dir, err := filepath.Abs("testdata/app")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"main.go:16", "main.go:17", "main.go:18", "main.go:19", "main.go:20", "go-opencl/own.go:8 main.go:21"}
	for name, flags := range map[string][]string{
		"plain":            {"."},
		"trimmed paths":    {"-trimpath", "."},
		"no DWARF":         {"-ldflags=-w", "."},
		"as go run builds": {"-ldflags=-s -w", "main.go"},
		"as released":      {"-trimpath", "-ldflags=-s -w", "."},
	} {
		t.Run(name, func(t *testing.T) {
			binary := filepath.Join(t.TempDir(), "app")
			output(t, dir, append([]string{"go", "build", "-buildmode=exe", "-o", binary}, flags...)...)
			table := New(dir)
			table.Add(trace.Module{Path: binary, End: math.MaxUint64})
			var got []string
			for stack := range strings.Lines(output(t, dir, binary)) {
				got = append(got, usersLines(table, stack))
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func usersLines(table *Table, stack string) string {
	var lines []string
	for word := range strings.FieldsSeq(stack) {
		pc, _ := strconv.ParseUint(word, 10, 64)
		for _, place := range table.Places(pc) {
			if !place.Library {
				lines = append(lines, fmt.Sprintf("%s:%d", strings.TrimPrefix(place.File, table.dir+"/"), place.Line))
			}
		}
	}
	return strings.Join(lines, " ")
}
