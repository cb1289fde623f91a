package golang

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/model"
)

var lostResult = &model.Rule{
	Doc: rule.Doc{
		ID:       "lost-result",
		Level:    finding.Warning,
		Summary:  "results are read into a copy that nobody looks at",
		What:     "A read's destination is an array or struct that was passed by value, a value receiver, or the variable of a range loop, and nothing uses it afterwards.",
		Why:      "Go copies arrays and structs. The read succeeds, and the caller's own data stays as it was.",
		Language: rule.Go,
		Bad: `func download(queue *cl.CommandQueue, buffer *cl.MemObject, found [16]uint32) error {
	_, err := queue.EnqueueReadBuffer(buffer, true, 0, 64, unsafe.Pointer(&found[0]), nil)
	return err
}`,
		Good: `func download(queue *cl.CommandQueue, buffer *cl.MemObject, found *[16]uint32) error {
	_, err := queue.EnqueueReadBuffer(buffer, true, 0, 64, unsafe.Pointer(&found[0]), nil)
	return err
}`,
		Input: rule.Source,
	},
	Event: checkUnreadCopy,
}

func checkUnreadCopy(c *model.Context, event string, args []model.Arg) {
	if event != ir.UnreadCopy {
		return
	}
	if block, _, ok := c.Block(args[0].Expr); ok {
		c.Report(finding.Finding{
			Message: fmt.Sprintf("the results are read into '%s', which is a copy that nothing looks at afterwards", block.Base.Name),
			Notes:   []finding.Step{model.Note(block.Span, "'%s' is copied here", block.Base.Name)},
			Help:    "use a pointer or a slice, so that the original is filled",
		}, block.Span)
	}
}
