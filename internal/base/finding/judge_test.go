package finding

import (
	"testing"

	"github.com/cllint/cllint/internal/base/evidence"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		raised Severity
		kinds  []evidence.Kind
		want   Severity
	}{
		{Error, nil, Error},
		{Error, []evidence.Kind{evidence.Returns}, Warning},
		{Warning, []evidence.Kind{evidence.Returns}, Warning},
		{Note, []evidence.Kind{evidence.Returns}, Note},
		{Error, []evidence.Kind{evidence.Returns, evidence.Independent}, Note},
		{Error, []evidence.Kind{evidence.Reachable}, Warning},
		{Warning, []evidence.Kind{evidence.Reachable}, Note},
		{Note, []evidence.Kind{evidence.Reachable}, Note},
	} {
		f := Finding{Severity: c.raised}
		for _, kind := range c.kinds {
			f.Assumptions = f.Assumptions.With(evidence.Of(evidence.Assumption{Kind: kind}))
		}
		if got := Judge(f); got != c.want {
			t.Errorf("%v that assumes %v is judged %v, want %v", c.raised, c.kinds, got, c.want)
		}
	}
}

func TestAGuessIsNeverAnError(t *testing.T) {
	for _, d := range evidence.Kinds {
		if Judge(Finding{Severity: Error, Assumptions: evidence.Of(evidence.Assumption{Kind: d.Kind})}) == Error {
			t.Errorf("an error that assumes %s stays one", d.Kind)
		}
	}
}
