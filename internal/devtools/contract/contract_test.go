package contract

import (
	"flag"
	"fmt"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/app/cli"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/rules"
)

var update = flag.Bool("update", false, "add what is new to the lists in testdata")

// pin compares lines with a list in testdata. The list can grow, but not even -update takes a line from it.
func pin(t *testing.T, name string, lines []string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	promised := strings.FieldsFunc(testtree.Read(t, path), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range promised {
		if !slices.Contains(lines, line) {
			t.Errorf("users rely on this, and it is gone or changed: %s", line)
		}
	}
	if *update {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, lines))))
		testtree.Write(t, path, strings.Join(all, "\n")+"\n")
		return
	}
	for _, line := range lines {
		if !slices.Contains(promised, line) {
			t.Errorf("this is new; if it is to be kept for good, run the test with -update: %s", line)
		}
	}
}

func TestGoAPI(t *testing.T) {
	listed, err := packages.Load(&packages.Config{Dir: "../../..", Mode: packages.NeedName}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	var public []string
	for _, p := range listed {
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") && !strings.Contains(p.PkgPath, "/node_modules/") {
			public = append(public, p.PkgPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, public...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the public packages do not load:", err)
	}
	qualify := func(p *types.Package) string {
		if strings.Contains(p.Path(), "/internal/") {
			t.Errorf("the API shows a type of %s", p.Path())
		}
		return p.Name()
	}
	var lines []string
	for _, p := range loaded {
		lines = append(lines, "package "+p.PkgPath)
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, declarations(object, qualify)...)
			}
		}
	}
	pin(t, "api.txt", lines)
}

// declarations describes an object, with a line for each field and method, so that more can be added.
func declarations(object types.Object, qualify types.Qualifier) []string {
	line := types.ObjectString(object, qualify)
	if constant, ok := object.(*types.Const); ok {
		line += " = " + constant.Val().ExactString()
	}
	named, ok := object.Type().(*types.Named)
	if !ok || named.Obj() != object {
		return []string{line}
	}
	lines := []string{line}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines[0] = fmt.Sprintf("type %s struct", types.TypeString(named, qualify))
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, lines[0]+": "+types.ObjectString(field, qualify))
			}
		}
	}
	for method := range named.Methods() {
		if method.Exported() {
			lines = append(lines, types.ObjectString(method, qualify))
		}
	}
	return lines
}

// cllint runs a command, and returns its output and exit status.
func cllint(t *testing.T, args ...string) (string, int) {
	var out strings.Builder
	status := cli.Main(t.Context(), args, strings.NewReader(""), &out, &out)
	return out.String(), status
}

func TestCommandsAndFlags(t *testing.T) {
	commands, flags := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`), regexp.MustCompile(`(?m)^ +((?:-\w, )?--[\w-]+)`)
	var lines []string
	overview, _ := cllint(t, "--help")
	for _, command := range commands.FindAllStringSubmatch(overview, -1) {
		help, _ := cllint(t, command[1], "--help")
		for _, flag := range flags.FindAllStringSubmatch(help, -1) {
			lines = append(lines, command[1]+" "+flag[1])
		}
	}
	pin(t, "commands.txt", lines)
}

func TestRuleIDs(t *testing.T) { pin(t, "rules.txt", rules.IDs()) }

// The files of testdata/version1 stand for those in users' projects, and must never be rewritten.
func TestFilesOfVersion1(t *testing.T) {
	t.Chdir("testdata/version1")
	if out, status := cllint(t, "check"); status != 0 {
		t.Errorf("with its baseline, the project gives status %d:\n%s", status, out)
	}
	out, status := cllint(t, "check", "--baseline", "empty-baseline.json")
	findings := regexp.MustCompile(`(?m)^(\S+:\d+):\d+: (\w+): .* \[(.+)\]$`).FindAllStringSubmatch(out, -1)
	var got []string
	for _, f := range findings {
		got = append(got, strings.Join(f[1:], " "))
	}
	want := []string{"kernels/fill.cl:4 error kernel-bounds", "src/host.c:12 warning use-after-release", "src/host.c:19 warning use-after-release"}
	if status != 1 || !slices.Equal(got, want) {
		t.Errorf("without it, the project gives status %d and %q, want 1 and %q:\n%s", status, got, want, out)
	}
}
