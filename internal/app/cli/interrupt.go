package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/cllint/cllint/internal/project/gocheck"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// untilInterrupt returns a context that ends at a signal to stop, so that temporary files can be removed first.
func untilInterrupt(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// interruptibleGo loads Go packages, which is the one stage of a check that has temporary
// files. A signal lets it remove them, and then cancels the check.
func interruptibleGo(overlay map[string]string, cancel context.CancelCauseFunc) func(context.Context, []string, []string) *pipeline.GoCode {
	return func(ctx context.Context, dirs, tags []string) *pipeline.GoCode {
		ctx, stop := untilInterrupt(ctx)
		defer stop()
		lowered := gocheck.Loader(overlay)(ctx, dirs, tags)
		if ctx.Err() != nil {
			cancel(context.Cause(ctx))
		}
		return lowered
	}
}
