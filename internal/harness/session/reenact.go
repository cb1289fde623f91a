package session

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/harness/replay"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/rules"
)

// reenact makes a finding's launch or calls on a device. It returns nil if the finding has neither.
// They are what the analysis believes of the program, so a finding that rests on a guess would only confirm the guess.
func (s *session) reenact(f *finding.Finding) *finding.Confirmation {
	switch guesses := f.Assumptions.All(); {
	case f.Witness == nil && (f.Probe == nil || len(f.Probe.Calls) == 0):
		return nil
	case len(guesses) > 0:
		return notRun("only the program can settle what the finding assumes: " + guesses[0].Message)
	case s.open() != nil:
		return notRun(s.unavailable.Error())
	case f.Witness != nil:
		return s.replay(f)
	}
	return s.probe(f)
}

func (s *session) replay(f *finding.Finding) *finding.Confirmation {
	result, err := (&replay.Replayer{Client: s.client, Files: s.files}).Run(s.ctx, f.Witness, f.Rule)
	if err != nil {
		return notRun(err.Error())
	}
	input := spellInput(f.Witness, result.Twin.Kernel)
	for i := range result.Findings {
		if observed := &result.Findings[i]; shows(observed, f) {
			return confirmed(s.device.Name, fmt.Sprintf("in a replay with %s, %s", input, observed.Message))
		}
	}
	if twin.IsAboutValues(f.Rule) && !result.Twin.TestsValueAt(isPlaceOf(f)) {
		return notRun("a replay does not test this value")
	}
	if doc, _ := rules.Find(f.Rule); result.Unchecked != "" || doc.ConfirmedBy&rule.Replay == 0 {
		return notRun("the replay could not tell: " + cmp.Or(result.Unchecked, "this fault need not show in a kernel's accesses"))
	}
	return notReproduced(s.device.Name, fmt.Sprintf("kernel '%s' ran with %s, and did not show it", f.Witness.Kernel, input))
}

// spellInput spells out a launch, some of which may be an example that the analysis chose.
func spellInput(w *repro.Witness, kernel *tree.Func) string {
	sizes := func(list []int64) string { return strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", " x ") }
	text := "global size " + sizes(w.Global)
	if w.Local != nil {
		text += ", local size " + sizes(w.Local)
	}
	for i, param := range kernel.Params {
		switch arg := w.Args[i]; {
		case arg.Kind == repro.Buffer && slices.ContainsFunc(arg.Data, func(b byte) bool { return b != 0 }):
			text += fmt.Sprintf(", '%s' of %d bytes with example data", param.Name, arg.Size)
		case arg.Kind == repro.Buffer || arg.Kind == repro.LocalBytes:
			text += fmt.Sprintf(", '%s' of %d bytes", param.Name, arg.Size)
		case param.Type.IsArithmetic():
			text += fmt.Sprintf(", %s = %v", param.Name, number(arg.Data, param.Type))
		}
	}
	return text
}

func number(data []byte, t *tree.Type) any {
	var word [8]byte
	copy(word[:], data)
	switch bits := binary.LittleEndian.Uint64(word[:]); {
	case t == tree.FloatType:
		return math.Float32frombits(uint32(bits))
	case t == tree.DoubleType:
		return math.Float64frombits(bits)
	case t.Unsigned:
		return bits
	default:
		return t.Wrap(int64(bits))
	}
}

func (s *session) probe(f *finding.Finding) *finding.Confirmation {
	answer, err := s.client.Probe(s.ctx, f.Probe)
	switch {
	case err != nil:
		return notRun(err.Error())
	case answer.Status == clapi.CL_SUCCESS:
		return notReproduced(s.device.Name, "this driver accepted the same "+answer.Call+"; others need not")
	}
	evidence := "given the same arguments, " + answer.Call + " returned " + clapi.ErrorName(int64(answer.Status))
	if answer.Log != "" {
		evidence += ": " + worker.FirstError(answer.Log)
	}
	return confirmed(s.device.Name, evidence)
}
