package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

func replace(path string, line, col, endCol int32, text string) finding.Finding {
	edit := finding.Edit{Span: source.Span{File: path, Line: line, Col: col, EndLine: line, EndCol: endCol}, Text: text}
	return finding.Finding{Fixes: []finding.Fix{{Certain: true, Edits: []finding.Edit{edit}}}}
}

func TestApplyTakesOnlyWhatIsSafe(t *testing.T) {
	doubtful := replace("a", 1, 1, 2, "doubtful")
	doubtful.Fixes[0].Certain = false
	changed, fixed := Apply([]finding.Finding{
		doubtful,
		replace("a", 1, 2, 4, "X"),
		replace("a", 1, 2, 4, "X"),
		replace("a", 1, 3, 5, "overlapping"),
		replace("a", 2, 1, 1, "Y"),
		replace("a", 2, 9, 9, "past the line"),
		replace("a", 7, 1, 1, "past the file"),
	}, source.NewFiles("", map[string]string{"a": "abcd\nef"}))
	if changed["a"] != "aXd\nYef" || len(fixed) != 3 {
		t.Errorf("%d fixes give %q", len(fixed), changed["a"])
	}
}

func TestWriteKeepsEncodingLineEndsModeAndLinks(t *testing.T) {
	for stored, want := range map[string]string{
		"a\xe9\r\n":                         "b\r\n\xe9\r\n",
		"\xef\xbb\xbfa\n":                   "\xef\xbb\xbfb\n\n",
		"\xff\xfea\x00\xe9\x00":             "\xff\xfeb\x00\n\x00\xe9\x00",
		"\xfe\xff\x00a\x00\r\x00\n\x00\xe9": "\xfe\xff\x00b\x00\r\x00\n\x00\r\x00\n\x00\xe9",
	} {
		dir := testtree.New(t, map[string]string{"a.c": stored})
		path, link := filepath.Join(dir, "a.c"), filepath.Join(dir, "link.c")
		if os.Chmod(path, 0o751) != nil || os.Symlink(path, link) != nil {
			t.Fatal("cannot set up the file")
		}
		files := source.NewFiles(dir, nil)
		changed, _ := Apply([]finding.Finding{replace(link, 1, 1, 2, "b\n")}, files)
		if err := Write(changed, files); err != nil {
			t.Fatal(err)
		}
		if got := testtree.Read(t, path); got != want {
			t.Errorf("%q becomes %q, want %q", stored, got, want)
		}
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o751 {
			t.Errorf("the mode is lost: %v, %v", info, err)
		}
	}
}

func TestWriteLeavesAFileThatHasChanged(t *testing.T) {
	dir := testtree.New(t, map[string]string{"a.c": "a"})
	path, files := filepath.Join(dir, "a.c"), source.NewFiles(dir, nil)
	changed, _ := Apply([]finding.Finding{replace(path, 1, 1, 2, "b")}, files)
	testtree.Write(t, path, "saved meanwhile")
	if err := Write(changed, files); err == nil || testtree.Read(t, path) != "saved meanwhile" {
		t.Errorf("the user's edit is lost; the error is %v", err)
	}
}

func TestWriteChangesNothingIfAFileIsReadOnly(t *testing.T) {
	dir := testtree.New(t, map[string]string{"a.c": "a", "b.c": "b"})
	free, locked, files := filepath.Join(dir, "a.c"), filepath.Join(dir, "b.c"), source.NewFiles(dir, nil)
	if err := os.Chmod(locked, 0o444); err != nil {
		t.Fatal(err)
	}
	changed, _ := Apply([]finding.Finding{replace(free, 1, 1, 2, "x"), replace(locked, 1, 1, 2, "y")}, files)
	err := Write(changed, files)
	if got := testtree.Read(t, free) + testtree.Read(t, locked); err == nil || got != "ab" {
		t.Errorf("the files hold %q, and the error is %v", got, err)
	}
}

func TestDiffQuotesAwkwardNames(t *testing.T) {
	for name, want := range map[string]string{
		"ü.c":         `--- a/ü.c`,
		"##[x]\u009b": `--- "a/##\133x]\302\233"`,
		"my app.c":    `--- "a/my app.c"`,
		"a\n\x1b\".c": `--- "a/a\012\033\042.c"`,
	} {
		diff, _ := Diff(map[string]string{name: "b\n"}, source.NewFiles("", map[string]string{name: "a\n"}), ".")
		if got, _, _ := strings.Cut(diff, "\n"); got != want {
			t.Errorf("%q gives %s, want %s", name, got, want)
		}
	}
}

func TestDiffHoldsNothingThatIsObeyed(t *testing.T) {
	for line, want := range map[string]string{
		"\t::std::puts(\"caf\xe9\");\f\r": "\t::std::puts(\"caf\xe9\");\f\r",
		"// \x1b]0;title\a\u009b":         `// \x1b]0;title\a\u009b`,
		"// \x9b2J \u011b":                `// \x9b2J ě`,
		"//\r::error::x":                  `//\r::error::x`,
		"  ::Error file=a::x":             `  \u003a:Error file=a::x`,
		"::stop-commands::x":              `\u003a:stop-commands::x`,
		"// ##[error]x ##vso[task.x]":     `// ##\u005berror]x ##vso\u005btask.x]`,
	} {
		diff, exact := Diff(map[string]string{"a.c": line + "\nb\n"}, source.NewFiles("", map[string]string{"a.c": line + "\na\n"}), ".")
		if !strings.Contains(diff, "\n "+want+"\n") || exact != (line == want) {
			t.Errorf("%q gives %q, exact: %v", line, diff, exact)
		}
	}
}

func TestWriteKeepsHardLinks(t *testing.T) {
	dir := testtree.New(t, map[string]string{"a.c": "long text"})
	path, twin, files := filepath.Join(dir, "a.c"), filepath.Join(dir, "twin.c"), source.NewFiles(dir, nil)
	if err := os.Link(path, twin); err != nil {
		t.Fatal(err)
	}
	changed, _ := Apply([]finding.Finding{replace(path, 1, 1, 5, "a")}, files)
	if err := Write(changed, files); err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(dir); testtree.Read(t, twin) != "a text" || len(entries) != 2 {
		t.Errorf("the other name holds %q, and the folder %v", testtree.Read(t, twin), entries)
	}
}
