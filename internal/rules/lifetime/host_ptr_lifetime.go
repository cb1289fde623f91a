package lifetime

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

var hostPtrLifetime = &model.Rule{
	Doc: rule.Doc{
		ID:      "host-ptr-lifetime",
		Level:   finding.Error,
		Summary: "host memory dies while OpenCL still needs it",
		What: "The memory under a CL_MEM_USE_HOST_PTR object is freed or goes out of scope while a command uses the object, or " +
			"before one does; or the host side of a transfer, build options, an argument's value or a wait list is dead when it is handed over. Freeing the memory just " +
			"before releasing an idle object is a warning, and so is growing a vector under it. CL_MEM_COPY_HOST_PTR memory may go as soon as the call returns. " +
			"The user data of an event callback that dies before anything has waited for the command is a warning too. " +
			"Dead source text is reported by `kernel-source`.",
		Why:      "The driver reads and writes that memory for as long as the object lives, whatever has been put there since.",
		Spec:     "API 5.2",
		Language: rule.C,
		Bad: `cl_mem weights(cl_context context) {
    float taps[3] = {0.25f, 0.5f, 0.25f};
    return clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, sizeof taps, taps, NULL);
}`,
		Good: `cl_mem weights(cl_context context) {
    float taps[3] = {0.25f, 0.5f, 0.25f};
    return clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof taps, taps, NULL);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	Dies:               checkDyingHost,
	Call:               checkOperandsAlive,
	Command:            checkCommandMemoryAlive,
	Event:              noteReserve,
	Created:            checkInitialDataAlive,
	Released:           checkLateRelease,
	End:                checkKeptObjects,
}

func checkDyingHost(c *model.Context, block value.Block) {
	for _, callback := range c.Callbacks() {
		if callback.Data == block.Base {
			checkCallbackData(c, callback, block)
		}
	}
	for _, o := range c.Hosted(block.Base) {
		if command := pendingUser(c, o); command != nil && o.Kind != model.SVM {
			notes := story(c, command.Op, "enqueued here, and nothing has waited for it")
			reportDeadHost(c, o, finding.Error, notes, "%s %s while %s may still use it through %s", hostName(o), dies(block), doer(command), o.Name())
		}
	}
}

func checkCallbackData(c *model.Context, callback *model.Callback, block value.Block) {
	// Any other test may be of a flag that the callback sets.
	if slices.ContainsFunc(c.Facts().Since(callback.Facts), func(condition sym.Expr) bool { return !condition.Only(sym.Status, sym.Handle) }) {
		return
	}
	c.Report(finding.Finding{
		Severity: finding.Warning,
		Message:  fmt.Sprintf("%s %s, but the callback that is given its address may not have run", wording.Named(block.Base.Name, "memory"), dies(block)),
		Notes:    story(c, callback.Op, "the callback is set here, and nothing has waited for its command"),
		Help:     "allocate the data, and free it in the callback",
	}, callback.Op.Span())
}

func checkOperandsAlive(c *model.Context, op *model.Op) {
	for i := range op.Operands {
		if operand := &op.Operands[i]; operand.Param == "options" || operand.Param == "arg_value" || operand.Spec.Role == clapi.WaitList {
			checkAlive(c, op, operand.Expr)
		}
	}
}

func checkCommandMemoryAlive(c *model.Context, command *model.Command) {
	for _, use := range command.Memory {
		if block, dead := deadHost(c, use.Object); dead {
			notes := []finding.Step{diedNote(block)}
			reportDeadHost(c, use.Object.Root(), finding.Error, notes, "%s uses %s, but %s under it is gone", doer(command), use.Object.Name(), hostName(use.Object))
		} else if hasOutgrown(c, use.Object) {
			reportDeadHost(c, use.Object.Root(), finding.Warning, nil, "%s uses %s, but %s under it has grown, which moves its elements", doer(command), use.Object.Name(), hostName(use.Object))
		}
	}
	for _, use := range command.Host {
		checkAlive(c, command.Op, use.Address)
	}
}

// reserved holds the blocks of the containers that have set room aside.
type reserved = map[*sym.Symbol]bool

func noteReserve(c *model.Context, name string, args []model.Arg) {
	if name == "reserve" && len(args) == 1 {
		set(model.Remember[reserved](c), args[0].Symbol(), true)
	}
}

func checkInitialDataAlive(c *model.Context, o *model.Object) {
	if o.Kind.IsMemory() {
		checkAlive(c, o.Made, o.Made.Value("host_ptr"))
	}
}

func checkLateRelease(c *model.Context, op *model.Op, o *model.Object) {
	// The order of destructors is seldom chosen, and an idle object comes to no harm.
	if block, dead := deadHost(c, o); dead && op.Site.Binding == "" {
		notes := []finding.Step{diedNote(block)}
		reportDeadHost(c, o.Root(), finding.Warning, notes, "%s is released after %s under it is gone", o.Name(), hostName(o))
	}
}

func checkKeptObjects(c *model.Context) {
	if c.Site().FromMain {
		return
	}
	for o, state := range c.Objects() {
		kept := state.Shared && state.Refs > 0 && (!state.Escaped || !c.RanUnseenCode())
		if block, dead := deadHost(c, o); dead && kept {
			c.ReportAt(o.Made.Site, finding.Finding{
				Message: fmt.Sprintf("%s outlives %s, which it was created over", described(o), hostName(o)),
				Created: o.Created(),
				Notes:   []finding.Step{diedNote(block)},
				Help:    keepOrCopy,
			}, o.Created())
		}
	}
}

const keepOrCopy = "keep the memory until the object is released and its commands are complete, or use CL_MEM_COPY_HOST_PTR"

func deadHost(c *model.Context, o *model.Object) (value.Block, bool) {
	if o.HostBlock == nil || !slices.Contains(c.Hosted(o.HostBlock), o.Root()) {
		return value.Block{}, false
	}
	block, _, ok := c.Block(o.HostPtr)
	if svm := c.Object(o.HostBlock.Expr()); svm != nil && svm != o && c.State(svm).Released != nil {
		block.Died = c.State(svm).Released.Span()
	}
	return block, ok && block.Died.IsValid()
}

// hasOutgrown reports whether the container under an object has grown since, with no room reserved.
func hasOutgrown(c *model.Context, o *model.Object) bool {
	if o.HostBlock == nil || !o.HostSize.Known() || (*model.Remember[reserved](c))[o.HostBlock] {
		return false
	}
	block, _, ok := c.Block(o.HostPtr)
	return ok && c.Facts().PositiveInputs().Holds(sym.Greater(block.Size.Expr, o.HostSize))
}

func reportDeadHost(c *model.Context, o *model.Object, level finding.Severity, notes []finding.Step, format string, args ...any) {
	c.Report(finding.Finding{
		Severity: level,
		Message:  fmt.Sprintf(format, args...),
		Created:  o.Created(),
		Notes:    append(story(c, o.Made, "created with CL_MEM_USE_HOST_PTR here"), notes...),
		Help:     keepOrCopy,
	}, o.Created())
}

func checkAlive(c *model.Context, op *model.Op, address sym.Expr) {
	block, _, ok := c.Block(address)
	if !ok || !block.Died.IsValid() {
		return
	}
	c.Reject(op, finding.Finding{
		Message: fmt.Sprintf("%s is given a pointer into %s, which is gone", op.Display(), wording.Named(block.Base.Name, "memory")),
		Notes:   []finding.Step{model.Note(block.Span, "it is allocated here"), diedNote(block)},
		Help:    "keep it alive until the call",
	}, op.Span())
}
