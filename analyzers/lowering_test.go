package analyzers_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang"
	"github.com/cllint/cllint/internal/host/ir"
)

// TestLoweringTakesAllOfGo lowers library code, which uses the whole language, and checks the form of the result.
func TestLoweringTakesAllOfGo(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "context", "encoding/gob", "go/ast", "image/png", "math/cmplx", "sync", "text/template")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range loaded {
		pass := &analysis.Pass{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, TypesInfo: p.TypesInfo, TypesSizes: p.TypesSizes}
		code := golang.Lower(pass, source.NewFiles(p.Dir, nil), false)
		if code == nil || len(code.Units) != 1 || len(code.Units[0].Funcs) == 0 {
			t.Errorf("%s was not lowered", p)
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
