package origin

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

func TestLocate(t *testing.T) {
	dir := t.TempDir()
	host, kernel := filepath.Join(dir, "host.cpp"), filepath.Join(dir, "k.cl")
	x := New(source.NewFiles(dir, map[string]string{
		host: `// it's "no literal"
const char *a = "kernel void same(\n" "int one) {}";
const char *b = "kernel void same(\n"
                "\tint \"two\") {}";
auto c = R"cl(kernel void raw(
  int three) {})cl";`,
		kernel: "// a file\r\nkernel void file(int four) {}\r\n",
	}))
	x.Add(host, kernel)
	for _, test := range []struct {
		text, word, file string
		line, col        int32
	}{
		{"kernel void same(\nint one) {}", "one", host, 2, 44},
		{"kernel void same(\n\tint \"two\") {}", "same", host, 3, 30},
		{"kernel void same(\n\tint \"two\") {}", "two", host, 4, 26},
		{"kernel void raw(\n  int three) {}", "three", host, 6, 7},
		{"#define N 4\n// a file\r\nkernel void file(int four) {}\r\n", "four", kernel, 2, 22},
		{"#define N 4\nkernel void made(int five) {}", "five", "unknown", 2, 22},
	} {
		located, at := x.Locate(test.text, "unknown"), strings.Index(test.text, test.word)
		if got := located.Span(at, at+1); located.Bytes != test.text || got.File != test.file || got.Line != test.line || got.Col != test.col {
			t.Errorf("%q is at %v in %q, want %s:%d:%d", test.word, got, located.Bytes, test.file, test.line, test.col)
		}
	}
}
