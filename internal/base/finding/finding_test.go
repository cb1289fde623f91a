package finding

import (
	"strings"
	"testing"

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
