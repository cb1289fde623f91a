package rules_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/rules"
)

var update = flag.Bool("update", false, "rewrite the generated pages of docs")

func TestManualIsCurrent(t *testing.T) {
	for path, page := range map[string]string{"../../docs/rules.md": rules.Manual(), "../../docs/assumptions.md": rules.KindsManual()} {
		if *update {
			testtree.Write(t, path, page)
		}
		if stored, err := os.ReadFile(path); err != nil || string(stored) != page {
			t.Errorf("%s is out of date (%v); run: go generate ./internal/rules", path, err)
		}
	}
}

// "cllint explain" takes rules and kinds alike, so no name may be both.
func TestEveryKindIsDocumentedOnce(t *testing.T) {
	names := rules.IDs()
	for _, kind := range evidence.Kinds {
		if slices.Contains(names, string(kind.Kind)) {
			t.Errorf("the name %s is taken", kind.Kind)
		}
		names = append(names, string(kind.Kind))
		if kind.Summary == "" || kind.Remedy == "" {
			t.Errorf("%s lacks a summary or a remedy", kind.Kind)
		}
	}
}

func TestEveryRuleIsDocumentedOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, doc := range rules.Docs() {
		if seen[doc.ID] {
			t.Errorf("%s is in two families", doc.ID)
		}
		seen[doc.ID] = true
		if doc.Level == 0 || doc.Input == 0 || slices.Contains([]string{doc.Summary, doc.What, doc.Why}, "") {
			t.Errorf("%s lacks a level, an input or a part of its text", doc.ID)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, doc := range rules.Docs() {
		if doc.Input&rule.Source == 0 {
			continue
		}
		t.Run(doc.ID, func(t *testing.T) {
			t.Parallel()
			bad := checkExample(t, doc, doc.Bad)
			if !slices.ContainsFunc(bad, func(r remark) bool { return r.rule == doc.ID }) {
				t.Errorf("the wrong example gives only %v", bad)
			}
			if good := checkExample(t, doc, doc.Good); len(good) > 0 {
				t.Errorf("the right example gives %v", good)
			}
		})
	}
}

func checkExample(t *testing.T, doc rule.Doc, code string) []remark {
	if code == "" {
		t.Fatal("an example is missing")
	}
	name := map[rule.Language]string{rule.C: "example.c", rule.CPP: "example.cpp", rule.Kernel: "example.cl", rule.Go: "example.go"}[doc.Language]
	path := filepath.Join(t.TempDir(), name)
	if doc.Language == rule.Go {
		code = "package example; import (\"unsafe\"; \"github.com/jgillich/go-opencl/cl\"); var _ unsafe.Pointer; " + code
		testtree.Write(t, filepath.Join(filepath.Dir(path), "go.mod"), testtree.GoMod(t))
	}
	if err := os.WriteFile(path, []byte(code+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	settings := shortTestSettings(t, "../../testdata/examples", func(id string) bool { return id == doc.ID })
	settings.Level = min(doc.Level, finding.Warning)
	return slices.DeleteFunc(remarks(check(t, path, settings)), func(r remark) bool { return r.optional && (r.rule != doc.ID || doc.Level != finding.Note) })
}
