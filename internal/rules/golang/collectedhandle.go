package golang

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

var collectedHandle = &model.Rule{
	Doc: rule.Doc{
		ID:      "collected-handle",
		Level:   finding.Warning,
		Summary: "the garbage collector may free what OpenCL still needs",
		What: "A kernel is launched with a buffer that the program can no longer reach, so that its finalizer may have released it; " +
			"or the Go memory of an unfinished transfer, or of a MemUseHostPtr buffer, is no longer reachable. " +
			"A later Release, deferred or not, keeps a buffer alive, and so does runtime.KeepAlive.",
		Why:      "Neither a kernel nor the driver holds a reference that the collector can see. The program works until a collection falls into the gap.",
		Spec:     "API 5.9.2",
		Language: rule.Go,
		Bad: `func run(context *cl.Context, queue *cl.CommandQueue, kernel *cl.Kernel) error {
	scratch, err := context.CreateEmptyBuffer(cl.MemReadWrite, 1024)
	if err != nil {
		return err
	}
	if err := kernel.SetArgBuffer(0, scratch); err != nil {
		return err
	}
	for i := 0; i < 1000 && err == nil; i++ {
		_, err = queue.EnqueueNDRangeKernel(kernel, nil, []int{256}, nil, nil)
	}
	return err
}`,
		Good: `func run(context *cl.Context, queue *cl.CommandQueue, kernel *cl.Kernel) error {
	scratch, err := context.CreateEmptyBuffer(cl.MemReadWrite, 1024)
	if err != nil {
		return err
	}
	defer scratch.Release()
	if err := kernel.SetArgBuffer(0, scratch); err != nil {
		return err
	}
	for i := 0; i < 1000 && err == nil; i++ {
		_, err = queue.EnqueueNDRangeKernel(kernel, nil, []int{256}, nil, nil)
	}
	return err
}`,
		Input: rule.Source,
	},
	Launch: checkBoundBuffers,
	Wait:   checkAwaitedMemory,
}

func checkBoundBuffers(c *model.Context, l *model.Launch) {
	if l.Object == nil {
		return
	}
	for _, bound := range c.State(l.Object).Args {
		if bound == nil || bound.Op == nil || bound.Object == nil {
			continue
		}
		o := bound.Object
		if state := c.State(o); state.Collected && !state.Escaped && state.Released == nil && !c.Reachable(o.Symbol) {
			c.Report(finding.Finding{
				Message: fmt.Sprintf("%s is argument %d of this launch, but the program no longer uses it, so its finalizer may have released it", o.Name(), bound.Index),
				Notes:   []finding.Step{c.CreatedNote(o), model.Note(bound.Op.Span(), "it is bound here, which does not keep it alive")},
				Help:    "keep it until after the launch, with a deferred Release or with runtime.KeepAlive",
				Created: o.Created(),
			}, o.Created())
		} else if o.HostBlock != nil && isCollectable(c, o.HostBlock) {
			c.Report(finding.Finding{
				Message: fmt.Sprintf("%s lives in Go memory that the program no longer reaches, so the collector may have reused it", o.Name()),
				Notes:   []finding.Step{c.CreatedNote(o)},
				Help:    "keep the slice as long as the buffer, or create the buffer with MemCopyHostPtr",
				Created: o.Created(),
			}, o.Created())
		}
	}
}

func checkAwaitedMemory(c *model.Context, wait *model.Op, _ []*model.Command) {
	for command := range c.Pending() {
		for _, use := range command.Host {
			if command.Op != wait && use.Block != nil && isCollectable(c, use.Block) {
				c.ReportAt(command.Op.Site, finding.Finding{
					Message: "the memory of this non-blocking transfer becomes unreachable before the transfer ends, so the collector may reuse it",
					Notes:   []finding.Step{model.Note(wait.Span(), "the program next waits here")},
					Help:    "make the transfer blocking, or keep the slice until after the wait",
				})
			}
		}
	}
}

func isCollectable(c *model.Context, base *sym.Symbol) bool {
	block, _, ok := c.Block(base.Expr())
	return ok && block.Storage == value.Collected && !block.Escaped && !c.Reachable(base)
}
