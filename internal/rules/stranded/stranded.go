// Package stranded links a mapping that was stored in a by-value parameter to the
// caller's variable that stayed NULL or unset, so that rules can tell its faults for consequences.
package stranded

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// RuleID is the rule that reports the lost address.
const RuleID = "lost-map-pointer"

// A variable is the memory that a map's address was meant for.
type variable struct {
	block  *sym.Symbol
	offset int64
	mapped source.Span
}

func variableAt(address sym.Expr, m model.MapState) variable {
	block, within := address.Base()
	offset, ok := within.Const()
	if !ok {
		return variable{}
	}
	return variable{block, offset, m.Span()}
}

// Blame records, for the rule RuleID, which variable missed the address of a mapping.
func Blame(c *model.Context, m model.MapState, loss model.Loss) {
	if v := variableAt(loss.Original, m); v.block != nil {
		c.Blame(v)
	}
}

// Cause returns the finding that explains why a pointer is NULL or unset, or the zero Ref.
func Cause(c *model.Context, pointer value.Value) finding.Ref {
	for _, m := range c.Mappings() {
		if m.Lost && pointer.Origin != nil && c.Reported(RuleID, variableAt(pointer.Origin.Home, m)) {
			return finding.Ref{Rule: RuleID, Span: m.Span()}
		}
	}
	return finding.Ref{}
}
