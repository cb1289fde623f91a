package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A program with a window makes its GL objects in one entry point and uses them in another, so no path has both.
// What calls come between is unknown, but a use is wrong in any order if nothing ever acquires.
type glProgram struct {
	acquires  bool
	creations map[source.Span]*model.Object
	arguments []glArgument
	uses      []glUse
	// launches are those whose kernel may have got arguments elsewhere, by its name.
	launches map[string]looseLaunch
}

type glUse struct {
	object *model.Object
	op     *model.Op
	doer   string
}

type glArgument struct {
	kernel string
	index  int
	object *model.Object
}

type looseLaunch struct {
	command *model.Command
	state   *model.State // of the kernel
}

func noteGLObject(c *model.Context, o *model.Object) {
	if o.FromGL() && !c.InRun() {
		set(&model.Remember[glProgram](c).creations, o.Created(), o)
	}
}

func noteGLArgument(c *model.Context, kernel *model.Object, b *model.Binding) {
	if o := b.Object; o != nil && kernel.KernelName != "" && (o.FromGL() || len(o.Origins) > 0) && !c.InRun() {
		all := model.Remember[glProgram](c)
		all.arguments = append(all.arguments, glArgument{kernel: kernel.KernelName, index: b.Index, object: o})
	}
}

func noteFrameUses(c *model.Context, command *model.Command) {
	if c.InRun() {
		return
	}
	all := model.Remember[glProgram](c)
	if all.acquires = all.acquires || command.Op.AcquiresGL(); all.acquires {
		return
	}
	for _, use := range command.Memory {
		if o := use.Object; len(o.Origins) > 0 && !c.State(o).Escaped && !isIdleArgument(command, use) {
			all.uses = append(all.uses, glUse{object: o, op: command.Op, doer: doer(command)})
		}
	}
	if l := command.Launch; l != nil && l.Object.Made == nil {
		set(&all.launches, l.Object.KernelName, looseLaunch{command: command, state: c.State(l.Object)})
	}
}

func reportNeverAcquired(c *model.Context) {
	all := model.Remember[glProgram](c)
	if all.acquires || len(all.creations) == 0 {
		return
	}
	for _, argument := range all.arguments {
		if l, ok := all.launches[argument.kernel]; ok && l.state.Arg(argument.index) == nil {
			all.uses = append(all.uses, glUse{object: argument.object, op: l.command.Op, doer: doer(l.command)})
		}
	}
	for _, use := range all.uses {
		o, basis := use.object, use.object.OriginBasis()
		if slices.ContainsFunc(o.Origins, func(origin model.Origin) bool { return all.creations[origin.Calls[0]] == nil }) {
			continue
		}
		if o.Made == nil {
			o = all.creations[o.Origins[0].Calls[0]]
		}
		c.ReportAt(use.op.Site, finding.Finding{
			Message:     fmt.Sprintf("%s uses %s, but nothing in the program acquires it from OpenGL", use.doer, described(o)),
			Created:     o.Created(),
			Notes:       []finding.Step{model.Note(o.Created(), "%s is created here", o.Name())},
			Assumptions: basis.With(evidence.Assume(evidence.Caller, use.op.Span(), "no code that is not seen acquires %s", o.Name())),
			Help:        acquireFirst,
		}, use.op.Span(), o.Created())
	}
}
