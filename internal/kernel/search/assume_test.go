package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
)

func assumed(word string) evidence.Set {
	return evidence.Assume(evidence.Returns, source.Span{}, "%s", word)
}

func firstFaultAssumes(t *testing.T, a *Analysis) string {
	t.Helper()
	if len(a.Faults) == 0 {
		t.Fatal("no fault")
	}
	var words []string
	for _, assumption := range a.Faults[0].Assumed.All() {
		words = append(words, assumption.Message)
	}
	return strings.Join(words, " ")
}

func TestFaultCarriesOnlyTheHostsFactsThatItUses(t *testing.T) {
	for body, want := range map[string]string{
		"int own[4]; own[4] = n;":          "",
		"int own[4]; own[n] = 1;":          "launch n",
		"out[64] = n;":                     "launch out shape",
		"out[get_global_id(0) + n] = 1;":   "launch n out shape",
		"other[get_global_id(0) + 1] = n;": "launch other shape",
	} {
		l := *analysed(t, `// cllint:launch global(64) local(16) out[64] other[64] n=4
			kernel void k(global int *out, global int *other, int n) { `+body+"}").Launch
		l.Assumed, l.ShapeAssumed, l.Args = assumed("launch"), assumed("shape"), slices.Clone(l.Args)
		for i := range l.Args {
			l.Args[i].Assumed = assumed(l.Args[i].Name)
		}
		if got := firstFaultAssumes(t, l.Module.(*Module).Analyse(&l)); got != want {
			t.Errorf("%s: assumes %q, want %q", body, got, want)
		}
	}
}

func TestFaultCarriesAnInputOnlyIfItsValueMatters(t *testing.T) {
	n := new(sym.Pool).New(sym.Input, "n")
	n.Min, n.Max, n.Assumed = 1, 1<<30, assumed("n")
	rounded := sym.Scale(sym.Div(sym.Add(n.Expr(), sym.Const(63)), sym.Const(64)), 64)
	for bytes, want := range map[int64]string{4: "n", 1: ""} {
		l := *analysed(t, `// cllint:launch global(64) local(64) out[64]
			kernel void k(global int *out) { out[get_global_id(0)] = 1; }`).Launch
		l.Global, l.Args = []sym.Expr{rounded}, slices.Clone(l.Args)
		l.Args[0].Size = sym.Scale(n.Expr(), bytes)
		if got := firstFaultAssumes(t, l.Module.(*Module).Analyse(&l)); got != want {
			t.Errorf("with %d bytes for each element: assumes %q, want %q", bytes, got, want)
		}
	}
}
