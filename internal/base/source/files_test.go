package source

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

func TestReadDecodes(t *testing.T) {
	for stored, want := range map[string]string{
		"\xef\xbb\xbfa\xe9":     "a\xe9",
		"\xff\xfea\x00\xe9\x00": "aé",
		"\xfe\xff\x00a\x00\xe9": "aé",
		"a\xe9\r\n":             "a\xe9\r\n",
		"":                      "",
	} {
		dir := testtree.New(t, map[string]string{"a.c": stored})
		if got, err := NewFiles(dir, nil).Read(filepath.Join(dir, "a.c")); got != want || err != nil {
			t.Errorf("%q reads as %q, %v; want %q", stored, got, err, want)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	dir := testtree.New(t, map[string]string{"big.c": ""})
	big := filepath.Join(dir, "big.c")
	if err := os.Truncate(big, MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{big: ErrTooLarge, dir: ErrNotRegular, os.DevNull: ErrNotRegular, big + "x": os.ErrNotExist} {
		if _, err := NewFiles(dir, nil).Read(path); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", path, err, want)
		}
	}
}

func TestLocate(t *testing.T) {
	dir := testtree.New(t, map[string]string{
		"app/src/beside.cl": "", "beside.cl": "", "kernels/up.cl": "", "app/data/Sibling.CL": "", "other/sibling.cl": "",
		"x/twin.cl": "1", "y/twin.cl": "2", "x/copy.cl": "1", "y/copy.cl": "1", ".git/hidden.cl": "",
	})
	files := NewFiles(dir, nil)
	for name, want := range map[string]string{
		"beside.cl": "app/src/beside.cl", `kernels\up.cl`: "kernels/up.cl", "../bin/up.cl": "kernels/up.cl",
		"sibling.cl": "app/data/Sibling.CL", "copy.cl": "x/copy.cl", "twin.cl": "", "hidden.cl": "", "": "",
		`E:\code\other\sibling.cl`: "other/sibling.cl", "/home/me/y/twin.cl": "y/twin.cl",
	} {
		path, ok := files.Locate(name, filepath.Join(dir, "app/src/main.c"))
		if ok != (want != "") || ok && Relative(path, dir) != want {
			t.Errorf("%q is found at %q, want %q", name, path, want)
		}
	}
}

func TestRecorderSeesChanges(t *testing.T) {
	dir := testtree.New(t, map[string]string{"a.h": "1", "b.h": "1"})
	a, b := filepath.Join(dir, "a.h"), filepath.Join(dir, "b.h")
	files := NewFiles(dir, nil)
	recorder := files.Record()
	_, _ = recorder.Read(a)
	recorder.Near("late.h", a)

	if !recorder.Holds(files.Next(map[string]string{b: "2"})) {
		t.Error("a file that was not read matters")
	}
	if recorder.Holds(files.Next(map[string]string{a: "2"})) {
		t.Error("an edit goes unseen")
	}
	testtree.Write(t, filepath.Join(dir, "include/late.h"), "")
	if recorder.Holds(files.Next(nil)) {
		t.Error("a header that has appeared goes unseen")
	}
}

func TestColumnsInUTF16(t *testing.T) {
	lines := NewLines(NewFiles("", map[string]string{"a": "\né😀x\r\n"}))
	if units := lines.UTF16("a", 2, 7); units != 3 {
		t.Errorf("x comes after %d units, want 3", units)
	}
	if col := lines.Column("a", 2, 3); col != 7 {
		t.Errorf("x is at byte column %d, want 7", col)
	}
}
