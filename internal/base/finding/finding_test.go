package finding

import (
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
)

func TestSortedKeepsTheWorstOfEachPlace(t *testing.T) {
	at := func(line int32) source.Span { return source.Span{File: "a.c", Line: line} }
	got := Sorted([]Finding{{Span: at(2), Severity: Warning}, {Span: at(1), Severity: Note}, {Span: at(2), Severity: Error}})
	if len(got) != 2 || got[0].Severity != Note || got[1].Severity != Error {
		t.Errorf("got %+v", got)
	}
}

func TestShortenKeepsBothEnds(t *testing.T) {
	r := Report{Findings: []Finding{{Message: "'" + strings.Repeat("é", 1000) + "' is too small"}}}
	r.Shorten()
	if want := "'" + strings.Repeat("é", 124) + " ... " + strings.Repeat("é", 118) + "' is too small"; r.Findings[0].Message != want {
		t.Errorf("got %q", r.Findings[0].Message)
	}
}

func TestShortenCoversAssumptions(t *testing.T) {
	long := Finding{Assumptions: evidence.Assume(evidence.Returns, source.Span{}, "'%s' returns", strings.Repeat("x", 1000))}
	r := Report{Findings: []Finding{long}}
	r.Shorten()
	if got := r.Findings[0].Assumptions.All()[0].Message; len(got) != 505 || len(long.Assumptions.All()[0].Message) != 1010 {
		t.Errorf("got %q, or the original has changed", got)
	}
}

func TestAdviceGivesOneRemedyForEachKind(t *testing.T) {
	f := Finding{Help: "set it", Assumptions: evidence.Assume(evidence.Branch, source.Span{}, "'GPU' is defined")}
	for _, name := range strings.Fields("a b c d e") {
		f.Assumptions = f.Assumptions.With(evidence.Assume(evidence.Returns, source.Span{}, "'%s' returns", name))
	}
	want := `
help: set it
this assumes that 'GPU' is defined
help: to settle that, ` + evidence.Branch.Describe().Remedy + `; see 'cllint explain branch'
this assumes that 'a' returns
this assumes that 'b' returns
this assumes that 'c' returns (and 2 more of this kind)
help: to settle that, ` + evidence.Returns.Describe().Remedy + `; see 'cllint explain returns'`
	if got := f.Advice(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestJudgedLowersOnceAndLeavesNoFixCertain(t *testing.T) {
	raised := Finding{Severity: Error, Fixes: []Fix{{Certain: true}}, Assumptions: evidence.Assume(evidence.Reachable, source.Span{}, "it runs")}
	shown := raised.Judged().Judged()
	if shown.Severity != Warning || shown.Fixes[0].Certain || !raised.Fixes[0].Certain {
		t.Errorf("%+v is shown as %+v", raised, shown)
	}
	if shown.Assumptions = (evidence.Set{}); shown.Judged().Severity != Error {
		t.Errorf("without its assumption, it is a %v", shown.Judged().Severity)
	}
}
