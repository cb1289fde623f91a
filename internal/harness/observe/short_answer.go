package observe

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

const infoSize = "info-size"

// mostMeasured bounds the sizes that are kept. A program asks for the answer soon after its size.
const mostMeasured = 256

// A question is a query, with the arguments up to its name.
type question struct {
	function *clapi.Function
	args     [3]uint64
}

func questionOf(call *trace.Call) question {
	q := question{function: call.Function}
	copy(q.args[:], call.Args[:call.Function.Index(clapi.InfoName)+1])
	return q
}

// noteAnswerSize keeps the size that the driver has given for an answer, which the model only has a symbol for.
func (r *Recording) noteAnswerSize(call *trace.Call) {
	out := call.Function.Index(clapi.InfoSizeOut)
	if out < 0 || call.Args[out] == 0 {
		return
	}
	if size, ok := call.After.Number(call.Args[out], wordSize); ok {
		if r.measured == nil || len(r.measured) >= mostMeasured {
			r.measured = map[question]uint64{}
		}
		r.measured[questionOf(call)] = size
	}
}

// shortAnswer returns the finding for a refused query that had less room than the driver had said it needs, or nil.
func (r *Recording) shortAnswer(f *failure) *finding.Finding {
	call, name := f.call, f.call.Function.Index(clapi.InfoName)
	if name < 0 || call.Status != clapi.CL_INVALID_VALUE || call.Args[call.Function.Index(clapi.InfoValue)] == 0 {
		return nil
	}
	needed, given := r.measured[questionOf(call)], call.Args[call.Function.Index(clapi.InfoSize)]
	if given >= needed {
		return nil
	}
	what := "the answer"
	if query := clapi.LookupQuery(call.Function.Params[name].Type.Name, int64(call.Args[name])); query != nil {
		what = query.Name
	}
	found := f.finding(infoSize, finding.Error, fmt.Sprintf("%s has %d bytes, but the size given is %d, so the call fails and writes nothing", what, needed, given))
	found.Help = "pass the whole size; shorten the answer afterwards"
	return &found
}
