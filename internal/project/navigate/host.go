package navigate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A HostLine is a call that concerns one kernel, where the user would look for it.
type HostLine struct {
	model.Link
	// At is the innermost call on the way to it that means nothing else: that of a wrapper, and not the one inside it.
	At source.Span
	// Alone is true if there is such a call. Otherwise At is the innermost call about one kernel, or else the OpenCL call.
	Alone bool
}

// A subject is what a call is about.
type subject struct {
	kernel string
	param  int
}

// HostLines returns a line for each link that has a kernel, in the order of their places.
func HostLines(links []model.Link) (lines []HostLine) {
	type key struct {
		call source.Span
		role model.Role
	}
	links = slices.DeleteFunc(slices.Clone(links), func(link model.Link) bool { return link.Kernel == nil })
	kernels, subjects := map[key]map[string]bool{}, map[key]map[subject]bool{}
	for _, link := range links {
		for _, call := range link.Calls {
			k := key{call, link.Role}
			if subjects[k] == nil {
				kernels[k], subjects[k] = map[string]bool{}, map[subject]bool{}
			}
			kernels[k][link.Kernel.Name], subjects[k][subject{link.Kernel.Name, link.Param}] = true, true
		}
	}
	for _, link := range links {
		i := slices.IndexFunc(link.Calls, func(call source.Span) bool { return len(subjects[key{call, link.Role}]) == 1 })
		line := HostLine{Link: link, Alone: i >= 0}
		if i < 0 {
			// One call may set all arguments of one kernel.
			i = slices.IndexFunc(link.Calls, func(call source.Span) bool { return len(kernels[key{call, link.Role}]) == 1 })
		}
		line.At = link.Calls[max(i, 0)]
		lines = append(lines, line)
	}
	slices.SortStableFunc(lines, func(a, b HostLine) int { return cmp.Or(source.Compare(a.At, b.At), cmp.Compare(a.Param, b.Param)) })
	return lines
}

// Is reports whether a kernel is the one of a name that is defined at a place. A column can differ between two readings of a string.
func Is(k *launch.Kernel, name string, at source.Span) bool {
	return k != nil && k.Name == name && k.Span.File == at.File && k.Span.Line == at.Line
}

// Literal returns where the name that a creation asks for is written, if that is in one piece.
func Literal(link model.Link) (source.Span, bool) {
	name := link.Name
	at := name.Span(0, len(name.Bytes))
	return at, name.Known() && at.IsValid() && at.Line == at.EndLine && int(at.EndCol-at.Col) == len(name.Bytes)
}

// Touches reports whether a place lies in a span or at its end.
func Touches(span, at source.Span) bool {
	return span.Contains(at) || span.File == at.File && span.EndLine == at.Line && span.EndCol == at.Col
}

// LinesAt returns the host lines that a place is in: their calls, the calls in their wrappers, or the names that they ask for.
func LinesAt(links []model.Link, at source.Span) []HostLine {
	return slices.DeleteFunc(HostLines(links), func(line HostLine) bool {
		name, isLiteral := Literal(line.Link)
		return !Touches(line.At, at) && !Touches(line.Calls[0], at) && (!isLiteral || !Touches(name, at))
	})
}

// Target returns the kernel or the parameter that a line means.
func (line HostLine) Target() source.Span {
	if line.Role == model.Sets {
		return line.Kernel.Params[line.Param].Span
	}
	return line.Kernel.Span
}

// A Hint tells which parameter a host sets at a place.
type Hint struct {
	// After is the call, or its argument if it sets several.
	After  source.Span
	Kernel *launch.Kernel
	Param  int
}

// Hints returns those of a file, in order. A place that sets different parameters has none.
func Hints(links []model.Link, path string) (hints []Hint) {
	differs := map[source.Span]bool{}
	first := map[source.Span]string{}
	for _, line := range HostLines(links) {
		if line.Role != model.Sets {
			continue
		}
		places := []source.Span{line.At}
		if !line.Alone {
			places = []source.Span{line.Calls[0]}
			if line.At.Contains(line.Value) && line.Value != line.At {
				places = append(places, line.Value)
			}
		}
		spelling := line.Kernel.Params[line.Param].Spelling
		for _, at := range places {
			if earlier, seen := first[at]; seen {
				differs[at] = differs[at] || earlier != spelling
			} else if at.File == path {
				first[at], hints = spelling, append(hints, Hint{at, line.Kernel, line.Param})
			}
		}
	}
	hints = slices.DeleteFunc(hints, func(h Hint) bool { return differs[h.After] })
	// One for the whole call says as much as one for its argument.
	return slices.DeleteFunc(slices.Clone(hints), func(h Hint) bool {
		return slices.ContainsFunc(hints, func(outer Hint) bool { return outer.After != h.After && outer.After.Contains(h.After) })
	})
}

// Head returns a kernel's name and parameters as its source spells them.
func Head(k *launch.Kernel, separator string) string {
	var params []string
	for _, p := range k.Params {
		params = append(params, p.Spelling)
	}
	return "__kernel void " + k.Name + "(" + strings.TrimPrefix(separator, " ") + strings.Join(params, ","+separator) + ")"
}
