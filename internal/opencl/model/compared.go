package model

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A Comparison says how far a kernel that the host uses was set against it.
type Comparison struct {
	Name string
	Span source.Span
	// Stage is how far it got. Obstacle is empty once that is Compared.
	Stage    Stage
	Obstacle string
	// Setters are the lines that set its arguments.
	Setters map[Setter]bool
}

// A Setter is a call that sets an argument.
type Setter struct {
	Call  source.Span
	Index int
}

// A Stage is a step on the way to comparing a kernel with its host. The later ones are greater.
type Stage uint8

// The stages.
const (
	Created  Stage = iota + 1 // the host asks for the kernel
	Bound                     // it sets arguments
	Launched                  // it launches the kernel
	Shared                    // it is one of several that a handle can be, and the arguments suit another
	Listed                    // its parameters are known, and it is not sure that all which sets them was followed
	Matched                   // the arguments suit it, and not only other kernels that the handle can be
	Compared                  // the number, sizes and types of its arguments were all compared
)

const unlaunched = "no launch with its arguments was traced to it; declare the functions that set them and launch it under [functions]"

// Comparisons ends the session, and returns one for each kernel that the host was seen to use.
func (s *Session) Comparisons() []Comparison {
	best := map[kernelKey]Comparison{}
	reach := func(kernel *launch.Kernel, stage Stage, obstacle string) {
		if key := (kernelKey{kernel.Name, kernel.Span}); stage > best[key].Stage {
			best[key] = Comparison{Name: kernel.Name, Span: kernel.Span, Stage: stage, Obstacle: obstacle}
		}
	}
	for _, o := range slices.Concat(slices.Collect(maps.Values(s.kernels))...) {
		for _, c := range o.Candidates {
			reach(c.Kernel, Created, "it is created, but no call that sets its arguments or launches it was traced to it; declare the functions that do under [functions]")
		}
	}
	blamed := map[source.Span]bool{}
	for _, f := range s.Findings() {
		blamed[f.Kernel] = blamed[f.Kernel] || !f.Assumptions.Has(evidence.Independent)
	}
	for _, u := range s.usages {
		if reach(u.kernel, Bound, unlaunched); blamed[u.kernel.Span] {
			reach(u.kernel, Compared, "")
		}
	}
	for _, group := range s.groups() {
		counted := sync.OnceValue(func() bool { return s.isCounted(group) })
		for _, d := range group {
			for _, c := range d.Object.Candidates {
				if best[kernelKey{c.Kernel.Name, c.Kernel.Span}].Stage < Compared {
					stage, obstacle := s.compare(d, c, counted)
					reach(c.Kernel, stage, obstacle)
				}
			}
		}
	}
	for key, u := range s.usages {
		comparison := best[key]
		comparison.Setters = s.settersOf(u)
		best[key] = comparison
	}
	return slices.SortedFunc(maps.Values(best), func(a, b Comparison) int { return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Name, b.Name)) })
}

func (s *Session) settersOf(u *usage) map[Setter]bool {
	setters := map[Setter]bool{}
	for index, bindings := range u.bindings {
		for _, b := range bindings {
			setters[Setter{s.outside(b.Op.Site).Span, index}] = true
		}
	}
	return setters
}

func (s *Session) compare(d *Dispatch, c Candidate, counted func() bool) (stage Stage, obstacle string) {
	if len(d.Object.AllSignatures()) == 0 {
		if len(c.Kernel.Signatures()) > 0 {
			return Launched, "its handle can also be a kernel whose parameters are not known; give the macros that they need as options under [kernels]"
		}
		return Launched, "its parameters depend on text or macros that are not known; give them under [[programs]], or as options under [kernels]"
	}
	stage, obstacle = Shared, fmt.Sprintf("the arguments at %s do not suit it, but the handle there can also be a kernel that they suit", place(d.Op.Span()))
	suiting := d.State.Signatures(-1)
	for _, signature := range suiting {
		if signature.Of.Kernel != c.Kernel || slices.ContainsFunc(d.State.Args, func(b *Binding) bool { return b != nil && b.Misfits[signature.Kernel] }) {
			continue
		}
		u := s.usageOf(c.Kernel)
		unset, sure := s.unset(d, signature, len(signature.Params))
		if !sure {
			at := cmp.Or(s.unfollowed(u), d.Op.Span())
			return Listed, fmt.Sprintf("code that was not followed may set its arguments, near %s; declare such functions under [functions]", place(at))
		}
		if len(unset) > 0 {
			continue
		}
		if stage, obstacle = Matched, u.uncompared(d, signature); obstacle != "" {
			continue
		}
		if i := slices.IndexFunc(suiting, func(other Signature) bool { return other.Name != signature.Name }); i >= 0 {
			obstacle = fmt.Sprintf("its handle at %s can also be '%s', so only what is wrong for both would be reported; no setting tells them apart", place(d.Op.Span()), suiting[i].Name)
			continue
		}
		if d.IsSettled() || counted() {
			return Compared, ""
		}
		obstacle = fmt.Sprintf("it is not known how many arguments it has at %s, since that code serves several kernels or was followed in part", place(d.Op.Span()))
	}
	return stage, obstacle
}

// isCounted reports whether one more parameter would be noticed at some dispatches that are not settled.
func (s *Session) isCounted(group []*Dispatch) bool {
	_, omissions := s.omissionsOf(group, 1)
	return omissions != nil && !slices.ContainsFunc(group, (*Dispatch).IsSettled)
}

// uncompared says which argument could not be set against its parameter, or returns "".
func (u *usage) uncompared(d *Dispatch, signature Signature) string {
	for i, param := range signature.Params {
		if param.Class == launch.UnknownClass || param.Class == launch.ByValue && param.Type.Size == 0 {
			return fmt.Sprintf("the type of its parameter '%s' is not known; give the macros that it needs as options under [kernels]", param.Name)
		}
		isSized := func(b *Binding) bool {
			if b == nil || b.Op == nil {
				return false
			}
			_, known := b.Size.Const()
			return known || param.Class == launch.LocalPointer
		}
		if !isSized(d.State.Arg(i)) && !slices.ContainsFunc(u.bindings[i], isSized) {
			return fmt.Sprintf("the size of the host's argument for '%s' is not known; give the headers that declare its type with -I", param.Name)
		}
	}
	return ""
}

func place(span source.Span) string { return fmt.Sprintf("%s:%d", filepath.Base(span.File), span.Line) }
