package finding

import (
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

func TestOnlyACauseAsSevereAbsorbsItsConsequence(t *testing.T) {
	first, second := source.Span{File: "a.c", Line: 1, Col: 1}, source.Span{File: "a.c", Line: 2, Col: 1}
	consequence := Finding{Rule: "effect", Severity: Error, Span: first, Message: "it fails", Follows: Ref{"cause", second}}
	got := Sorted([]Finding{consequence, {Rule: "cause", Severity: Error, Span: second}})
	if len(got) != 1 || len(got[0].Consequences) != 1 || got[0].Notes[0] != (Step{Span: first, Message: "as a result, it fails"}) {
		t.Errorf("with an error for a cause: %+v", got)
	}
	if got := Sorted([]Finding{consequence, {Rule: "cause", Severity: Warning, Span: second}}); len(got) != 2 {
		t.Errorf("with a warning for a cause: %+v", got)
	}
}
