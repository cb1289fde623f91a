package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

var kernelBounds = rule.Doc{
	ID:      "kernel-bounds",
	Level:   finding.Error,
	Summary: "a work-item indexes outside a buffer, an array or an image",
	What: "With the sizes and arguments of a launch, some work-item reads or writes outside a global, constant, local or private object. " +
		"The finding names that work-item. Without a launch, only the kernel's own arrays are checked. An index that comes from the " +
		"content of a buffer is left alone, unless the kernel bounds it. It is a warning if the index leaves a row or member but stays in the object.",
	Why:      "Most devices raise no error: the kernel reads rubbish, or damages other data.",
	Spec:     "OpenCL C 6.11",
	Language: rule.Kernel,
	Bad: `// cllint:launch global(1024) local(64) out[1000] n=1000
__kernel void clear(__global float *out, int n) {
    out[get_global_id(0)] = 0;
}`,
	Good: `// cllint:launch global(1024) local(64) out[1000] n=1000
__kernel void clear(__global float *out, int n) {
    if (get_global_id(0) < n) out[get_global_id(0)] = 0;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findBounds(a *search.Analysis) []finding.Finding {
	word := func(f search.Fault) finding.Finding {
		out := finding.Finding{Span: f.At.Node.Span(), Help: boundsHelp(a, f)}
		out.Message = fmt.Sprintf("%s%s %s %s", given(f), actor(f, f.At), verb(f.At), overstep(a, f))
		if f.Kind == interp.OutOfRow {
			out.Severity = finding.Warning // no other object is harmed
		}
		out.Follows = overflowBehind(a, f)
		if f.Memory.Param >= 0 {
			out.Via = a.Launch.Span
		}
		if f.Kind == interp.OutOfBounds && f.Memory.Param >= 0 {
			arg := a.Launch.Args[f.Memory.Param]
			out.Notes = append(out.Notes, note(arg.Created, "%s is created here", holder(a, f.Memory)))
			if !arg.Created.IsValid() {
				out.Notes = append(out.Notes, note(arg.Span, "'%s' is set here", f.Memory.Var.Name))
			}
		}
		return out
	}
	return describe(a, word, sameOverrun, interp.OutOfBounds, interp.OutOfRow, interp.OutOfImage)
}

// sameOverrun allows for one missing guard that sends a work-item past the end of all its buffers.
func sameOverrun(f, g search.Fault) bool {
	pastBuffer := func(f search.Fault) bool { return f.Memory.Param >= 0 && f.Offset >= 0 }
	together := f.At.Item == g.At.Item || sameLine(f.At.Node.Span(), g.At.Node.Span())
	return sameMemory(f, g) || pastBuffer(f) && pastBuffer(g) && together
}

// overstep says what is accessed, and why it is not there.
func overstep(a *search.Analysis, f search.Fault) string {
	m := f.Memory
	switch {
	case f.Kind == interp.OutOfRow:
		row := f.At.Node.(*tree.Index).X
		return fmt.Sprintf("element %d of '%s', which has %d", f.Index, tree.Format(row), f.Length)
	case f.Kind == interp.OutOfImage:
		dims := m.Var.Type.Dims
		return fmt.Sprintf("pixel %s of '%s', but %s has %s pixels",
			position(f.Pixel, dims), m.Var.Name, holder(a, m), search.Sizes(f.Instance.Args[m.Param].Extent, dims))
	case m.Param >= 0 && a.Launch.Args[m.Param].Kind == launch.NullBuffer:
		return fmt.Sprintf("%s, but '%s' is NULL", element(m, f.Offset), m.Var.Name)
	case f.Offset < 0:
		return fmt.Sprintf("%s, before the start of %s", element(m, f.Offset), holder(a, m))
	}
	size := max(m.Elem.Size, 1)
	holds := count(m.Size/size, m.Elem)
	if m.Size%size != 0 {
		holds = fmt.Sprintf("%d bytes, which is %s", m.Size, holds)
	}
	if m.Param < 0 && m.Var.Type.Kind != tree.Array {
		return fmt.Sprintf("at byte %d of '%s', which has %d bytes", max(f.Offset, m.Size), m.Var.Name, m.Size)
	}
	return fmt.Sprintf("%s, but %s holds %s", element(m, max(f.Offset, m.Size)), holder(a, m), holds)
}

// holder names memory as the host knows it, if the host has a name for it.
func holder(a *search.Analysis, m interp.Memory) string {
	if m.Param >= 0 && a.Launch.Args[m.Param].Name != "" && m.Space != tree.Local {
		return "'" + a.Launch.Args[m.Param].Name + "'"
	}
	return "'" + m.Var.Name + "'"
}

func boundsHelp(a *search.Analysis, f search.Fault) string {
	m, in := f.Memory, f.Instance
	if f.Kind != interp.OutOfBounds || m.Param < 0 || f.Offset < 0 || m.Size == 0 {
		return ""
	}
	elements := m.Size / max(m.Elem.Size, 1)
	roundedUp := in.Dims == 1 && in.Grouping == search.Stated && in.Global[0]-elements < in.Local[0]
	switch {
	case m.Elem.Size > 1 && (m.Size == in.Items() || m.Space == tree.Local && m.Size == in.GroupItems()):
		return fmt.Sprintf("the size of %s looks like a number of elements, but OpenCL takes bytes", holder(a, m))
	case roundedUp && m.Space != tree.Local && f.At.Item.Global[0] == elements:
		return "the global size is rounded up, so the kernel must leave out the work-items past the end"
	}
	return ""
}
