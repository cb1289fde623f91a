package stress

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A saving is one way in which a file's name and text may differ from the clean ones.
type saving func(name, text string) (string, string)

func savings() map[string]saving {
	include := regexp.MustCompile(`(?m)^#include *["<].*[">]`)
	inIncludes := func(change func(string) string) saving {
		return func(name, text string) (string, string) {
			return name, include.ReplaceAllStringFunc(text, func(line string) string { return "#include" + change(line[len("#include"):]) })
		}
	}
	utf16 := func(order unicode.Endianness) saving {
		return func(name, text string) (string, string) {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return name, text
		}
	}
	return map[string]saving{
		"CRLF":             func(name, text string) (string, string) { return name, strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":              func(name, text string) (string, string) { return name, "\uFEFF" + text },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"no last line end": func(name, text string) (string, string) { return name, strings.TrimSuffix(text, "\n") },
		"Latin-1 comments": func(name, text string) (string, string) {
			return name, strings.ReplaceAll(text, "{\n", "{ /* Gr\xf6\xdfe */ // \xe9\n")
		},
		"upper-case extension": func(name, text string) (string, string) {
			return strings.TrimSuffix(name, filepath.Ext(name)) + strings.ToUpper(filepath.Ext(name)), text
		},
		"spaces in the path":      func(name, text string) (string, string) { return "My Files (é)/" + name, text },
		"backslashes in #include": inIncludes(func(name string) string { return strings.ReplaceAll(name, "/", `\`) }),
		"wrong case in #include":  inIncludes(strings.ToUpper),
	}
}

// In this project the findings depend on headers in a folder, of both the host and the kernel.
const withHeaders = `
-- main.c --
#include <CL/cl.h>
#include "include/drop.h"
void twice(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    DROP(buffer);
    DROP(buffer);
}
-- include/drop.h --
#define DROP(buffer) \
    clReleaseMemObject(buffer)
-- tile.cl --
#include "include/tile.h"
kernel void tile(global int *out) {
    int row[TILE];
    row[TILE] = out[0];
}
-- include/tile.h --
#define TILE \
    16
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, s := range append(samples(t, "cases/*/bad"), sample{"headers", txtar.Parse([]byte(withHeaders)).Files}) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			want := checkSaved(t, s, func(name, text string) (string, string) { return name, text })
			for way, save := range savings() {
				if got := checkSaved(t, s, save); !slices.Equal(got, want) {
					t.Errorf("with %s:\n%s\nwant:\n%s", way, strings.Join(got, "\n"), strings.Join(want, "\n"))
				}
			}
		})
	}
}

// checkSaved returns the findings and the coverage, without the folder or the case of file names.
func checkSaved(t *testing.T, s sample, save saving) []string {
	t.Helper()
	files := map[string]string{}
	for _, file := range s.files {
		name, text := save(file.Name, string(file.Data))
		files[name] = text
	}
	result, err := pipeline.Check(t.Context(), []string{testtree.New(t, files)}, pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	covered := result.Coverage
	lines := []string{fmt.Sprint(covered.Files, covered.CallsAnalysed, covered.Calls, covered.LaunchesLinked)}
	add := func(at source.Span, text string) {
		lines = append(lines, strings.ToLower(fmt.Sprintf("%s:%d:%d: %s", filepath.Base(at.File), at.Line, at.Col, text)))
	}
	for _, f := range result.Findings {
		add(f.Span, f.Message)
	}
	for _, gap := range covered.Gaps {
		add(gap.Span, gap.Reason)
	}
	slices.Sort(lines)
	return lines
}
