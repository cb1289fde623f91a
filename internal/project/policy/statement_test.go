package policy

import (
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

func TestStatementIgnoresLayoutAndComments(t *testing.T) {
	for _, c := range []struct {
		file, want string
		texts      []string // "@" marks the place
	}{
		{"a.c", `f(a,"http://x",b);`, []string{
			`g(); f(a, "http://x", @b); h();`,
			"#include <a.h>\n@f(a, /* ; */\r\n  \"http://x\", // why\n  b); // TODO\n#endif",
			"if (x) {\n f(a,\n @\"http://x\", b);\n}",
		}},
		{"a.c", "#defineF(x)f(x)", []string{"g()\n#define F(x) @f(x)\nh();", "#define F(x) \\\n  @f(x) // why"}},
		{"a.c", "o[i]=1;", []string{
			`s = "kernel void f() { @o[i] = 1; }";`,
			"s = \"int j;\\n\"\n  \"o[@i] = // why\\n\" /* more */\n  \"  1;\\n\";",
			"s = R\"(kernel void f() {\n  @o[i] =\n 1; // why\n})\";",
		}},
		{"a.go", "f(a,b)", []string{"g()\nf(a, @b) // why\nh()", "x++\n@f(\n\ta, // why\n\tb,\n)\nreturn"}},
		{"a.go", "f(a,b);", []string{"package p\n/*\nvoid g() { f(a,\n @b); }\n*/\nimport \"C\"", "package p\n// void g() {\n//   @f(a, b); // why\n// }\nimport \"C\""}},
		{"a.c", "cllint:ignoreleak", []string{"f(); // @cllint:ignore leak\ng();", "// cllint:launch\n// @cllint:ignore leak\n// more"}},
		{"a.c", "", []string{"@", "f();\n  @", "//@"}},
	} {
		for _, text := range c.texts {
			before, after, _ := strings.Cut(text, "@")
			at := source.Span{File: c.file, Line: int32(1 + strings.Count(before, "\n")), Col: int32(len(before) - strings.LastIndexByte(before, '\n'))}
			if got := newStatements(source.NewFiles("", map[string]string{c.file: before + after})).at(at); got != c.want {
				t.Errorf("%q gives %q, want %q", text, got, c.want)
			}
		}
	}
}
