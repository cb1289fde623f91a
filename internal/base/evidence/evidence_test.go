package evidence

import (
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

func TestOnlyTheOtherOutcomeOfATestCancelsAnAssumption(t *testing.T) {
	at := func(line int32, outcome int8, kind Kind, message string) Set {
		return Of(Assumption{Kind: kind, Span: source.Span{File: "a.c", Line: line}, Message: message, Outcome: outcome})
	}
	taken := at(3, 1, Independent, "true whatever line 5 gives")
	for name, c := range map[string]struct {
		other     Set
		cancelled bool
	}{
		"the other side":              {at(3, -1, Condition, "false"), true},
		"the same side, in new words": {at(3, 1, Independent, "true whatever line 7 gives"), false},
		"another test":                {at(4, -1, Condition, "false"), false},
	} {
		if got := taken.Unless(c.other).Empty(); got != c.cancelled {
			t.Errorf("%s: cancelled is %v", name, got)
		}
	}
}
