package host

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A visit is what the engine knew at a probe, on one path at one time.
type visit struct {
	values [2]sym.Expr
	ranges [2]sym.Interval // of the values, for any inputs
	facts  sym.Facts
	once   bool // the probe is in main, in no loop, and rests on no guess about a loop
}

// errBudget stands for an analysis that says itself that it ran out of budget.
var errBudget = errors.New("the program is too costly for the engine")

// An analysis is what the engine made of a program.
type analysis struct {
	visits map[int][]visit // by probe
	// partial is true if some rounds of a loop were not run, so that a probe may see what no visit stands for.
	partial bool
}

func analyse(ctx context.Context, dir string, p *Program) (*analysis, error) {
	path := filepath.Join(dir, "program"+p.extension())
	if err := os.WriteFile(path, []byte(p.String()), 0o666); err != nil {
		return nil, err
	}
	a := &analysis{visits: map[int][]visit{}}
	record := func(c *model.Context, op *model.Op) {
		// Code that no path reaches is still run with nothing known, which says nothing of a run.
		if len(op.Operands) < 4 || !op.Site.FromMain {
			return
		}
		v := visit{values: [2]sym.Expr{op.Operands[2].Expr, op.Operands[3].Expr}, facts: c.Facts()}
		if op.Name == "clSetKernelArg" {
			v.values = [2]sym.Expr{sizeOf(c, v.values[1]), v.values[0]}
		}
		assumed := op.Site.Weigh(op.Site.Assumed.With(op.Operands[2].Assumed).With(op.Operands[3].Assumed))
		v.once = op.Site.Caller == nil && !op.Site.InLoop && !assumed.Has(evidence.LaterRounds)
		v.ranges = [2]sym.Interval{v.facts.Range(v.values[0]), v.facts.Range(v.values[1])}
		probe, _ := op.Operands[1].Const()
		a.visits[int(probe)] = append(a.visits[int(probe)], v)
	}
	event := func(_ *model.Context, name string, _ []model.Arg) {
		a.partial = a.partial || name == model.CostlyLoopEvent
	}
	result, err := pipeline.Check(ctx, []string{path}, pipeline.Options{Rules: []*model.Rule{{Call: record, Event: event}}})
	if err != nil {
		return nil, err
	}
	for _, gap := range result.Coverage.Gaps {
		if strings.Contains(gap.Reason, "too large") {
			return nil, errBudget
		}
		result.Failures = append(result.Failures, errors.New(gap.Reason))
	}
	return a, errors.Join(result.Failures...)
}

// sizeOf returns what the engine says of the size of a block, which is 0 for NULL.
func sizeOf(c *model.Context, address sym.Expr) sym.Expr {
	if block, _, ok := c.Block(address); ok {
		return block.Size.Expr
	}
	if address.Is(0) {
		return address
	}
	return c.Symbol(sym.Opaque, "").Expr()
}
