package lower_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
)

func lowerText(t testing.TB, path, text string, opts lower.Options) *ir.Unit {
	t.Helper()
	pre, file := parseText(t, path, text)
	t.Setenv("CLLINT_PANIC", "1")
	unit := lower.Unit(pre, file, opts)
	checkWellFormed(t, unit)
	return unit
}

func parseText(t testing.TB, path, text string) (*pp.Result, *ast.File) {
	t.Helper()
	lang := token.CPP
	if filepath.Ext(path) == ".c" {
		lang = token.C
	}
	pre, err := pp.Run(path, source.FileText(path, text), pp.Config{Lang: lang, Target: target.Default()})
	if err != nil {
		t.Fatal(err)
	}
	file, err := parse.File(pre.Tokens, lang)
	if err != nil {
		t.Fatal(err)
	}
	return pre, file
}

func programs(t testing.TB) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.c*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// Each program reports what it computes through out(), which a compiler's build prints too.
func TestProgramsRunAsCompiled(t *testing.T) {
	for path, text := range programs(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got, err := execute(lowerText(t, path, text, lower.Options{}))
			if err != nil {
				t.Error(err)
			}
			if want := compileAndRun(t, path); got != want {
				t.Errorf("%s", firstDifference(got, want))
			}
		})
	}
}

func compileAndRun(t *testing.T, path string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "program")
	compiler, standard := "g++", "-std=c++17"
	if filepath.Ext(path) == ".c" {
		compiler, standard = "gcc", "-std=gnu11"
	}
	if log, err := exec.Command(compiler, standard, "-w", "-include", "testdata/out.h", "-o", binary, path).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	output, err := exec.Command(binary).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func firstDifference(got, want string) string {
	const context = 60
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	excerpt := func(text string) string { return strconv.Quote(text[max(at-context, 0):min(at+context, len(text))]) }
	return "the outputs differ:\n got " + excerpt(got) + "\nwant " + excerpt(want)
}
