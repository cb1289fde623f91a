package host

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A visit is what the engine knew at a probe, on one path at one time.
type visit struct {
	values [2]sym.Expr
	ranges [2]sym.Interval // of the values, for any inputs
	facts  sym.Facts
	once   bool // the probe is in main, and in no loop
}

// errBudget stands for an analysis that says itself that it ran out of budget.
var errBudget = errors.New("the program is too costly for the engine")

// analyse returns the engine's visits, by probe.
func analyse(ctx context.Context, dir string, p *Program) (map[int][]visit, error) {
	path := filepath.Join(dir, "program"+p.extension())
	if err := os.WriteFile(path, []byte(p.String()), 0o666); err != nil {
		return nil, err
	}
	visits := map[int][]visit{}
	record := func(c *model.Context, op *model.Op) {
		// Code that no path reaches is still run with nothing known, which says nothing of a run.
		if len(op.Operands) < 4 || !op.Site.FromMain {
			return
		}
		v := visit{values: [2]sym.Expr{op.Operands[2].Expr, op.Operands[3].Expr}, facts: c.Facts()}
		if op.Name == "clSetKernelArg" {
			v.values = [2]sym.Expr{sizeOf(c, v.values[1]), v.values[0]}
		}
		v.once = op.Site.Caller == nil && !op.Site.InLoop
		v.ranges = [2]sym.Interval{v.facts.Range(v.values[0]), v.facts.Range(v.values[1])}
		probe, _ := op.Operands[1].Const()
		visits[int(probe)] = append(visits[int(probe)], v)
	}
	costly := false
	event := func(_ *model.Context, name string, _ []model.Arg) { costly = costly || name == model.CostlyLoopEvent }
	result, err := pipeline.Check(ctx, []string{path}, pipeline.Options{Rules: []*model.Rule{{Call: record, Event: event}}})
	if err != nil {
		return nil, err
	}
	if costly {
		return nil, errBudget
	}
	for _, gap := range result.Coverage.Gaps {
		if strings.Contains(gap.Reason, "too large") {
			return nil, errBudget
		}
		result.Failures = append(result.Failures, errors.New(gap.Reason))
	}
	return visits, errors.Join(result.Failures...)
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
