package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkCappedSize finds a size that the program has brought below that of the answer.
func checkCappedSize(c *model.Context, op *model.Op, query *clapi.Query) {
	size := op.Role(clapi.InfoSize)
	needed, ok := c.AnswerSize(op, query)
	if !ok || size.Has(sym.Undefined, sym.Widened) {
		return
	}
	short, ok := shortChoice(c.Facts(), size.Expr, needed)
	if !ok {
		return
	}
	f := finding.Finding{
		Message: fmt.Sprintf("%s is asked for with %s, which is less than its size, so the call fails and writes nothing", query.Name, spelled(size)),
		Help:    "pass the whole size in bytes, with the zero that ends a text; shorten the answer afterwards",
	}
	if !(sym.Facts{}).Holds(sym.Less(size.Expr, needed)) {
		limit := spelled(size)
		if n, fixed := short.Const(); fixed {
			limit = wording.Bytes(short)
			if n >= roomyName && isName(query) {
				f.Severity = finding.Note
			}
		}
		f.Message = fmt.Sprintf("the size for %s is capped at %s, but a longer answer is not cut short: the call fails and writes nothing", query.Name, limit)
		f.Assumptions = evidence.Assume(evidence.Input, op.Span(), "the answer can be longer than that")
	}
	c.Reject(op, f)
}

// shortChoice returns a value that a size takes although the answer needs more.
func shortChoice(facts sym.Facts, size, needed sym.Expr) (sym.Expr, bool) {
	if !facts.Possible() {
		return size, false
	}
	condition, yes, no, isChoice := size.Choice()
	if !isChoice {
		return size, !size.Is(0) && (facts.Holds(sym.Less(size, needed)) || isCap(facts, size, needed))
	}
	if short, ok := shortChoice(facts.Assume(condition), yes, needed); ok {
		return short, true
	}
	return shortChoice(facts.Assume(sym.Not(condition)), no, needed)
}

// isCap reports whether a test has put a size in place of a need that is about as large or larger.
func isCap(facts sym.Facts, size, needed sym.Expr) bool {
	atMost := sym.LessEq(size, sym.Add(needed, sym.Const(1))) // with one more for the zero
	return !size.Any(needed.Mentions) && facts.Holds(atMost) && !(sym.Facts{}).Holds(atMost) && facts.Decide(sym.Less(size, needed)) != sym.False
}

// roomyName is more bytes than the names and versions that drivers give.
const roomyName = 128

func isName(query *clapi.Query) bool {
	return slices.ContainsFunc([]string{"_NAME", "_VENDOR", "_VERSION", "_PROFILE"}, func(end string) bool { return strings.HasSuffix(query.Name, end) })
}
