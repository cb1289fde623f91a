package compile

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// clang runs clang on OpenCL C text, and returns its output and whether it accepted the text.
func clang(t *testing.T, text string, flags ...string) (string, bool) {
	t.Helper()
	cmd := exec.Command("clang-19", append([]string{"-x", "cl", "-target", "spir64", "-w", "-"}, flags...)...)
	cmd.Stdin = strings.NewReader(text)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(output), err == nil
}

// instructions returns the optimised code of a program without the names and the order that printing changes.
func instructions(t *testing.T, text, options string) []string {
	t.Helper()
	code, ok := clang(t, text, options, "-O1", "-fno-strict-aliasing", "-S", "-emit-llvm", "-o", "-")
	if !ok {
		t.Fatalf("clang rejects the program:\n%s\n%s", code, text)
	}
	names := regexp.MustCompile(`_static\d+|generic_space\.|%(struct|union)\.[\w.]+|%\d+|[#!]\d+`)
	var lines []string
	for line := range strings.Lines(names.ReplaceAllString(code, "")) {
		if strings.HasPrefix(line, "  ") {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

// With every conversion written as a cast, a wrong type anywhere changes what clang makes of the program.
func TestPrintedProgramCompilesToTheSameCode(t *testing.T) {
	for file, options := range map[string]string{"language.cl": "-cl-std=CL1.2", "language20.cl": "-cl-std=CL2.0"} {
		text, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		result := build(string(text), options)
		if got := remarks(result); got != "" {
			t.Fatalf("%s gives %s", file, got)
		}
		for _, f := range result.Unit.Funcs {
			if f.Broken {
				t.Errorf("%s is not fully typed", f.Name)
			}
		}
		casting := new(tree.Printer)
		casting.OnExpr = func(e tree.Expr) (string, bool) {
			if c, ok := e.(*tree.Convert); ok && c.T.Scalar().IsArithmetic() {
				return "(" + c.T.Name + ")(" + casting.Expr(c.X) + ")", true
			}
			return "", false
		}
		want := instructions(t, string(text), options)
		for _, printer := range []*tree.Printer{new(tree.Printer), casting} {
			got := instructions(t, printer.TranslationUnit(result.Unit), options)
			for i := range max(len(got), len(want)) {
				if i == min(len(got), len(want)) || got[i] != want[i] {
					t.Fatalf("%s: instruction %d differs:\n%q\nwant\n%q", file, i, got[i:min(i+2, len(got))], want[i:min(i+2, len(want))])
				}
			}
		}
	}
}

func TestFormatKeepsTheUsersNames(t *testing.T) {
	for _, text := range []string{"p->v[(n + 1) * 2].xy", "*q++ = -(n - 1) / (float)n", "n ? sqrt(0.5f) : (n, 2)"} {
		unit := build("struct s { float4 v[4]; }; void f(struct s *p, float *q, int n) { "+text+"; }", "").Unit
		if got := tree.Format(unit.Funcs[0].Body.List[0].(*tree.ExprStmt).X); got != text {
			t.Errorf("Format gives %s for %s", got, text)
		}
	}
}
