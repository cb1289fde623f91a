package analyzers_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/gofront"
	"github.com/cllint/cllint/internal/ir"
)

// TestLoweringTakesAllOfGo lowers library code, which uses the whole language, and checks the form of the result.
func TestLoweringTakesAllOfGo(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "context", "encoding/gob", "go/ast", "image/png", "math/cmplx", "sync", "text/template")
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{gofront.Analyzer}, loaded, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		code, ok := action.Result.(*driver.Lowered)
		if !ok || len(code.Units) != 1 || len(code.Units[0].Funcs) == 0 {
			t.Errorf("%s was not lowered: %v", action.Package, action.Err)
			continue
		}
		for _, gap := range code.Gaps {
			t.Errorf("%v: %s", gap.Span, gap.Reason)
		}
		for _, f := range code.Units[0].Funcs {
			checkBlocks(t, f)
		}
	}
}

func checkBlocks(t *testing.T, f *ir.Func) {
	for i, block := range f.Blocks {
		isTerminator := func(instr ir.Instr) bool { return instr.Op >= ir.Jump }
		if end := slices.IndexFunc(block.Instrs, isTerminator); end < 0 || end != len(block.Instrs)-1 {
			t.Errorf("%s: block %d does not end in its only terminator", f.Name, i)
		}
	}
}
