package kerneltext

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var vectorTruth = rule.Doc{
	ID:      VectorTruth,
	Level:   finding.Warning,
	Summary: "a vector's truth value is taken for 1, or a 1 for a vector's truth value",
	What: "A comparison of vectors, or a bool that is cast to a vector, is added, multiplied, used as an index or a weight, or compared with 1. Or any, all, " +
		"or a select or ?: of vectors gets a value whose top bit is never set, such as x & 1 or a comparison of scalars. The idioms that count on -1 " +
		"are left alone: subtracting it to add one, adding it as a borrow, to round down or to bring a number below its limit, a sum that is negated " +
		"later, a product of conditions, and a weight whose sign cancels.",
	Why:      "A true comparison is 1 for scalars and -1 for vectors, and functions of vectors read only each lane's top bit. Code that was widened from scalars compiles and is wrong.",
	Spec:     "OpenCL C 6.4.2, 6.5.4, 6.15.6",
	Language: rule.Kernel,
	Bad: `__kernel void blocks(__global int4 *n) {
    int4 bytes = n[get_global_id(0)];
    n[get_global_id(0)] = bytes / 64 + (bytes % 64 != 0);
}`,
	Good: `__kernel void blocks(__global int4 *n) {
    int4 bytes = n[get_global_id(0)];
    n[get_global_id(0)] = bytes / 64 - (bytes % 64 != 0);
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Watch,
}

func findVectorTruths(funcs []*tree.Func) (found []finding.Finding) {
	truths := hazard.FindTruths(funcs)
	for _, h := range truths.AsOne {
		found = append(found, in(h.Func, vectorTruth, finding.Finding{
			Span:    h.Use.Span(),
			Message: fmt.Sprintf("'%s' is -1 in each lane where it is true, but is used as if it were 1", tree.Format(h.Operand)),
			Notes:   noteElsewhere(h.Use.Span(), h.Origin.Span(), "it gets its value here"),
			Help:    "negate it, or take its low bit with & 1",
		}))
	}
	for _, h := range truths.TopBitClear {
		reader, result, help := "?:", "always takes its last operand", "compare it with 0 as a vector"
		if call, ok := h.Use.(*tree.BuiltinCall); ok && call.Name == "select" {
			reader, result = call.Name, "always takes its first argument"
		} else if ok {
			reader, result = call.Name, "is always 0"
		}
		if h.Operand.Type().Kind != tree.Vector {
			help = "test the scalar itself, without " + reader
		}
		found = append(found, in(h.Func, vectorTruth, finding.Finding{
			Span:    h.Use.Span(),
			Message: fmt.Sprintf("%s reads only the top bit of '%s', which is never set, so it %s", reader, tree.Format(h.Operand), result),
			Notes:   noteElsewhere(h.Use.Span(), h.Origin.Span(), "it gets its value here"),
			Help:    help,
		}))
	}
	return found
}
