// Package twin gives a watched process the twins of its kernels, and turns what they record into findings.
package twin

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
)

// A Host is what is known of the process from its calls.
type Host interface {
	// Program returns the text and options of a program's last build, if it was made from source.
	Program(handle uint64) (clc.Program, bool)
	// IsUnwritten reports whether it is certain that nothing has put data into a buffer.
	IsUnwritten(handle uint64) bool
	SiteOf(*trace.Event) *model.Site
	// Relocate moves the places in text that no file holds to the call that handed it over.
	Relocate(finding.Finding) finding.Finding
}

// A Server serves one process. It is not safe for concurrent use.
type Server struct {
	builds
	choice Choice

	twins   []*instrument.Program // by number, from 1
	numbers map[twinKey]int
	callers map[int]*caller
	result  Result
	gapped  map[finding.Gap]bool
}

// A twinKey lets a program that is built again and again have one twin.
type twinKey struct {
	text   [sha256.Size]byte
	kernel source.Span
}

// NewServer returns a server for a process.
func NewServer(host Host, choice Choice) *Server {
	return &Server{
		builds: newBuilds(host), choice: choice,
		twins: []*instrument.Program{nil}, numbers: map[twinKey]int{}, callers: map[int]*caller{},
		result: Result{Kernels: map[string]*Kernel{}}, gapped: map[finding.Gap]bool{},
	}
}

// Observe takes the events about twins, and returns the answer to a question.
func (s *Server) Observe(event *trace.Event) trace.Answer {
	switch w := event.Words; event.Kind {
	case trace.Caller:
		s.callers[int(w[1])] = &caller{site: s.host.SiteOf(event)}
	case trace.Unchecked:
		s.noteUnchecked(s.host.SiteOf(event), event.Texts[0], event.Texts[1], event.Texts[2])
	case trace.Built:
		s.noteBuilt(w[0], w[1] != 0, w[2:], event.Texts[0])
	case trace.Plan:
		return s.plan(w[0], w[1], w[2], int(w[3]), event.Texts[0], event.Texts[1:])
	case trace.Source:
		return s.source(w[0], w[1], event.Texts[0], instrument.Options{
			ShortLocal: w[2]&trace.OnCPU == 0, Variant: instrument.Variant(w[3]), Group: [3]int64(signed(w[4:7])),
		})
	case trace.Shadow:
		return s.shadow(w)
	}
	return trace.Answer{}
}

func refuse(reason string) trace.Answer { return trace.Answer{Kind: trace.No, Text: reason} }

// plan says which twins a kernel has. Macros holds what the driver wrote for the last answer, if that asked for any.
func (s *Server) plan(handle, device, traits uint64, params int, name string, macros []string) trace.Answer {
	switch {
	case !s.choice.takes(name):
		return refuse("")
	case traits&trace.Narrow != 0:
		return refuse("its device's addresses do not have 64 bits")
	}
	u, err := s.unit(handle, device, macros)
	switch {
	case err != nil:
		return refuse(err.Error())
	case len(u.Unasked) > 0:
		return trace.Answer{Kind: trace.AskMacros, Text: macroSource(u.Unasked), Data: []byte(u.options)}
	case u.Inexact != "":
		return refuse(u.Inexact)
	}
	dry, err := instrument.Kernel(u.Unit, name, instrument.Options{Variant: instrument.Dry, Checks: s.choice.checks()})
	if err != nil {
		s.kernel(name).outlasting = errors.Is(err, instrument.ErrOutlasts)
		return refuse(err.Error())
	}
	if len(dry.Kernel.Params) != params {
		return refuse(fmt.Sprintf("the driver gives it %d parameters, and cllint %d", params, len(dry.Kernel.Params)))
	}
	s.kernel(name) // so that Result.Kernels has it
	answer := trace.Answer{Kind: trace.Yes, Data: classes(dry)}
	if dry.Barriers() > 0 {
		answer.Words[0] |= trace.HasDry
	}
	if s.choice.checks()&instrument.DeepChecks != 0 {
		answer.Words[0] |= trace.HasDeep
	}
	if s.choice.EveryLaunch {
		answer.Words[0] |= trace.EveryLaunch
	}
	return answer
}

func classes(twin *instrument.Program) []byte {
	all := make([]byte, len(twin.Kernel.Params))
	for _, v := range twin.Memories {
		if all[v.Index] = trace.MemoryClass; v.Type.Target.Space == tree.Local {
			all[v.Index] = trace.LocalClass
		}
	}
	return all
}

func (s *Server) source(handle, device uint64, name string, options instrument.Options) trace.Answer {
	u, err := s.unit(handle, device, nil)
	if err != nil {
		return refuse(err.Error())
	}
	options.Checks, options.Rows, options.Scalars = s.choice.checks(), s.choice.suspects(name, rules.KernelBounds), s.choice.suspects(name, "uninit-local")
	options.BuildOptions = u.options
	twin, err := instrument.Kernel(u.Unit, name, options)
	if err != nil {
		return refuse(err.Error())
	}
	text, key := twin.Source, twinKey{text: sha256.Sum256([]byte(twin.Source)), kernel: twin.Kernel.At}
	if s.numbers[key] == 0 {
		if len(s.twins) == instrument.MostTags {
			return refuse("the program has built too many kernels")
		}
		twin.Source = "" // it is large, and not needed again
		s.numbers[key], s.twins = len(s.twins), append(s.twins, twin)
	}
	return trace.Answer{Kind: trace.Yes, Words: [2]uint64{uint64(s.numbers[key]), uint64(twin.Barriers())}, Text: text, Data: []byte(u.options)}
}

// twin returns nil for a number that no twin has.
func (s *Server) twin(number int) *instrument.Program {
	if number < 0 || number >= len(s.twins) {
		return nil
	}
	return s.twins[number]
}
