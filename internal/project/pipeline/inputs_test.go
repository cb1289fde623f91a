package pipeline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

func TestCommentThatEndsInATrailByte(t *testing.T) {
	const (
		host   = "void f(cl_context c) { " + create + release + "\n// %s\n" + release + "\n}"
		kernel = "__kernel void k(__global int *a) {\n// %s\nint i = get_global_id(0);\na[i] = 0;\n}"
	)
	for name, test := range map[string]struct{ file, text, comment, want string }{
		"Shift-JIS":          {"a.c", host, "\x89\xc2\x94\x5c", "a.c:3 3/3 gap:a.c"},
		"GBK with CRLF":      {"a.c", host, "\x9c\x5c\r", "a.c:3 3/3 gap:a.c"},
		"Big5 in a kernel":   {"k.cl", kernel, "\xb3\x5c", "0/0 gap:k.cl"},
		"before a comment":   {"a.c", host, "\x94\x5c\n// more", "a.c:4 3/3"},
		"within a comment":   {"a.c", host, "\x94\x5c\x81\x42", "a.c:3 3/3"},
		"in a string":        {"a.c", host, "\nputs(\"\x94\x5c\"); " + release, "a.c:3 4/4"},
		"backslash in UTF-8": {"a.c", host, `能\`, "2/2"},
	} {
		dir := testtree.New(t, files{test.file: fmt.Sprintf(test.text, test.comment)})
		result := run(t, dir, Options{})
		if got := summary(dir, result); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
		for _, gap := range result.Coverage.Gaps {
			if gap.Span.Line != 3 || !strings.Contains(gap.Reason, "Shift-JIS, GBK or Big5") {
				t.Errorf("%s: the gap is %v", name, gap)
			}
		}
	}
}
