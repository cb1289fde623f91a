package config

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

var ruleIDs = []string{"leak", "arg-size", "lost-handle", "profiling"}

func TestFindReadsEveryKey(t *testing.T) {
	dir := testtree.New(t, map[string]string{"gpu.json": "", "db.json": "", FileName: "\uFEFF" + strings.ReplaceAll(`
level = "note"
select = ["leak", "arg-size"]
ignore = ["lost-handle"]
exclude = ["old"]
baseline = "base.json"
fail-on-gaps = true
defines = ["N=4"]
include-paths = ["inc"]
compile-commands = "db.json"
target = "windows/amd64"
go-tags = ["gpu"]
cl-version = "1.2"
device-profile = "gpu.json"
kernels = { folders = ["cl"], options = "-DX" }
[rules]
leak = "error"
profiling = "off"
[wrappers]
drain = "clFinish"
`, "\n", "\r\n")})
	got, err := Find(filepath.Join(dir, "src", "deep"), ruleIDs)
	in := func(name string) string { return filepath.Join(dir, name) }
	want := &Config{
		Path: in(FileName), Level: finding.Note, Select: []string{"leak", "arg-size"}, Ignore: []string{"lost-handle", "profiling"},
		Levels: map[string]finding.Severity{"leak": finding.Error}, Exclude: []string{"old"}, Baseline: in("base.json"), FailOnGaps: true,
		Defines: []string{"N=4"}, IncludePaths: []string{in("inc")}, CompileCommands: in("db.json"), Target: "windows/amd64",
		GoTags: []string{"gpu"}, Wrappers: map[string]string{"drain": "clFinish"},
		CLVersion: 120, DeviceProfile: in("gpu.json"), KernelFolders: []string{in("cl")}, KernelOptions: "-DX",
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestFaultsNameTheLineAndTheNearestName(t *testing.T) {
	for text, want := range map[string]string{
		"\nexlude = []":                           `:2: unknown key "exlude"; did you mean "exclude"?`,
		"[kernels]\n\nfolder = []":                `:3: unknown key "folder"; did you mean "folders"?`,
		"# laek\nignore = [\n'leak',\n'laek',\n]": `:4: unknown rule "laek"; did you mean "leak"?`,
		"level = 'note'\n[rules]\nleaks = 'off'":  `:3: unknown rule "leaks"; did you mean "leak"?`,
		"\nrules.leak = 'of'":                     `:2: unknown level "of"; did you mean "off"?`,
		"level = 'fatal'":                         `:1: unknown level "fatal"; choose from error, warning, note`,
		"cl-version = '3.1'":                      `:1: unknown OpenCL version "3.1"; did you mean "3.0"?`,
		"cl-version = 1.2":                        `:1: expected a string in quotes, found 1.2`,
		"defines = 'N'":                           `:1: expected a list of strings, found N`,
		"[wrappers]\ndrain = 'clFinnish'":         `:2: unknown OpenCL call "clFinnish"; did you mean "clFinish"?`,
		"exclude = ['[']":                         `:1: malformed pattern "["`,
		"\n\nlevel = ":                            `:3: `,
		"device-profile = 'none.json'":            `none.json`,
	} {
		_, err := Find(testtree.New(t, map[string]string{FileName: text}), ruleIDs)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestExcludes(t *testing.T) {
	dir := t.TempDir()
	c := Config{Path: filepath.Join(dir, FileName), Exclude: []string{"third_party/", "*_gen.c", "/old", "src/**/test"}}
	for path, want := range map[string]bool{
		"third_party/a.c": true, "lib/third_party/x/a.c": true, "src/api_gen.c": true, "old/a.c": true, "src/x/test/a.c": true,
		"src/old/a.c": false, "src/a.c": false, "../third_party/a.c": false,
	} {
		if got := c.Excludes(filepath.Join(dir, path)); got != want {
			t.Errorf("Excludes(%s) = %v", path, got)
		}
	}
}
