package origin

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

func TestLocate(t *testing.T) {
	dir := t.TempDir()
	host, kernel, script := filepath.Join(dir, "host.cpp"), filepath.Join(dir, "k.cl"), filepath.Join(dir, "app.py")
	x := New(source.NewFiles(dir, map[string]string{
		host: `// it's "no literal"
const char *a = "kernel void same(\n" "int one) {}";
const char *b = "kernel void same(\n"
                "\tint \"two\") {}";
auto c = R"cl(kernel void raw(
  int three) {})cl";`,
		kernel: "// a file\r\nkernel void file(int four) {}\r\n",
		script: `# it's """no literal
a = """\
#define N "4" // 2
kernel void triple(int six) {}"""
b = 7 // 2, ('kernel void single(\n'  # it's joined
     "int seven) {}")
c = r'''kernel void bare(\
  int eight) { '\n'; }'''
d = R"kernel void r(\"\n int nine) {}", b'kernel void b(\'\tint ten) {}'`,
	}))
	x.Add(host, kernel, script)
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
		{"#define N \"4\" // 2\nkernel void triple(int six) {}", "six", script, 4, 24},
		{"kernel void single(\nint seven) {}", "seven", script, 6, 11},
		{"kernel void bare(\\\n  int eight) { '\\n'; }", "eight", script, 8, 7},
		{`kernel void r(\"\n int nine) {}`, "nine", script, 9, 30},
		{"kernel void b('\tint ten) {}", "ten", script, 9, 65},
	} {
		located, at := x.Locate(test.text, "unknown"), strings.Index(test.text, test.word)
		if got := located.Span(at, at+1); located.Bytes != test.text || got.File != test.file || got.Line != test.line || got.Col != test.col {
			t.Errorf("%q is at %v in %q, want %s:%d:%d", test.word, got, located.Bytes, test.file, test.line, test.col)
		}
	}
}
