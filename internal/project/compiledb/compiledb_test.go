package compiledb

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

func project(t *testing.T) string {
	return testtree.New(t, map[string]string{
		"src/a.c": "", "src/b.c": "", "inc/pre.h": "", "build/here.h": "",
		"build/outer.rsp": "-DA=1\n@rsp/inner.rsp", "build/rsp/inner.rsp": `"-DB=x y" @last.rsp`, "build/last.rsp": "-I../inc", "build/ring.rsp": "@ring.rsp @ring.rsp",
	})
}

// describe gives the flags of src/a.c, with the root as "~".
func describe(t *testing.T, root string, entries ...entry) string {
	t.Helper()
	text, err := json.Marshal(entries)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(root, "build", FileName)
	testtree.Write(t, path, string(text))
	db, err := Load(path, root)
	if err != nil {
		t.Fatal(err)
	}
	f := db.Flags(filepath.Join(root, "src", "a.c"), source.NewFiles(root, nil).Read)
	if f == nil {
		return "none"
	}
	var parts []string
	for i, list := range [][]string{f.Defines, f.QuoteDirs, f.IncludeDirs, f.Preincludes, f.Ignored} {
		if len(list) > 0 {
			parts = append(parts, fmt.Sprint([]string{"D", "Q", "I", "P", "ignored"}[i], list))
		}
	}
	if f.Language != ByExtension {
		parts = append(parts, []string{C: "C", CPP: "C++"}[f.Language])
	}
	if f.Target != nil {
		parts = append(parts, f.Target.Name())
	}
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(parts, " "), root, "~"))
}

const ofMSVC = "_MSC_VER=1930 -__MINGW32__ -__MINGW64__"

func TestOptions(t *testing.T) {
	root := project(t)
	for command, want := range map[string]string{
		`cc -DA -D B=2 -UA --define-macro=C '-DS="s t"'`:                   `D[A B=2 -A C S="s t"]`,
		"cc -idirafter z -isystem s -Is -I i -iquote q -I/usr/include":     "Q[~/build/q] I[~/build/i ~/build/s ~/build/z]",
		"cc -include pre.h -include here.h -imacros m.h -I../inc":          "I[~/inc] P[m.h ~/inc/pre.h ~/build/here.h]",
		"cc -Xclang -include-pch -Xclang x.pch -Xclang -include -Xclang p": "P[p]",
		"cc -Wp,-DA=1,-UB -Xpreprocessor -D -Xpreprocessor C -DB":          "D[B A=1 -B C]",
		"cc -o -Dout -MF -Ideps /Data/x.o /Users/y.o":                      "",
		"cc @outer.rsp":    "D[A=1 B=x y] I[~/inc]",
		"cc @gone.rsp -DA": "D[A] ignored[the flags in '@gone.rsp' were not used: no such file or directory]",
		"cc @ring.rsp":     "ignored[the flags in '@ring.rsp' were not used: the command reads more than 64 response files]",
		"cc -std=gnu99":    "D[__STDC_VERSION__=199901L]",
		"cc -std=c++11":    "",
		"env A=1 ccache /usr/bin/g++-12 -std=c++11":    "D[__cplusplus=201103L] C++",
		"g++ -x c ../src/a.c -x c++":                   "C",
		"clang --target=x86_64-unknown-freebsd13 -m32": "freebsd/386",
		"clang -target armv7a-linux-androideabi21":     "linux/arm",
		"clang -target x86_64-apple-macos -arch arm64": "darwin/arm64",
		"ccache i686-w64-mingw32-gcc":                  "windows/386",
		"cl /DA#1 /D B -DC /UD /I../inc /external:I e /FIpre.h /TP /std:c++20 /link /DEBUG": "D[" + ofMSVC +
			" __cplusplus=202002L A=1 B C -D] I[~/inc ~/build/e] P[~/inc/pre.h] C++ windows/amd64",
	} {
		if got := describe(t, root, entry{Directory: ".", File: "../src/a.c", Command: command}); got != want {
			t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
	if got := describe(t, root, entry{File: "../src/a.c", Command: "cc --target=wasm32-wasi"}); !strings.Contains(got, "'wasm32-wasi' is not known") {
		t.Errorf("an unknown target gives %s", got)
	}
}

func TestPlaces(t *testing.T) {
	root, original := project(t), project(t)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Fatal(err)
	}
	builtAt := func(dir string) entry {
		return entry{Directory: dir + "/build", File: dir + "/src/a.c", Arguments: []string{"cc", "-I" + dir + "/inc"}}
	}
	for name, test := range map[string]struct {
		root    string
		entries []entry
		want    string
	}{
		"built through a link":   {root, []entry{builtAt(link)}, "I[~/inc]"},
		"checked through a link": {link, []entry{builtAt(root)}, "I[~/inc]"},
		"moved":                  {root, []entry{builtAt("/gone/app")}, "I[~/inc]"},
		"copied":                 {root, []entry{builtAt(original)}, "I[~/inc]"},
		"from Windows": {root, []entry{{Directory: `C:\my app\build`, File: `c:\my app\src\a.c`,
			Command: `"C:\VS 22\Hostx64\x86\cl.exe" /DS=\"s\" -I"C:\my app\inc" /IC:\SDK /c "c:\my app\src\a.c"`}}, "D[" + ofMSVC + ` S="s"] I[~/inc] windows/386`},
		"another project":          {root, []entry{{File: "/x/src/a.c"}, {File: "/x/src/c.c"}, {File: "/x/src/d.c"}}, "none"},
		"a namesake of a stranger": {root, []entry{{File: "../src/b.c"}, {File: "/x/src/a.c"}}, "none"},
	} {
		if got := describe(t, test.root, test.entries...); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestOversizedDatabase(t *testing.T) {
	dir := testtree.New(t, map[string]string{FileName: "[]"})
	if err := os.Truncate(Find(dir), MaxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(Find(dir), dir); !errors.Is(err, errTooLarge) {
		t.Errorf("the error is %v", err)
	}
}
