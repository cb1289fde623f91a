package engine

// Budgets count instructions.
const (
	entryBudget = 600_000
	// summaryBudget is for one call of a function that has no OpenCL in reach.
	summaryBudget = 8_000
	// A cheapCall of such a function can be made any number of times.
	cheapCall = 400
	// With each runBudgetUnit that earlier entry points spent, less is allowed for a repeated call.
	runBudgetUnit = 40_000
	// Past the runBudget, only entry points that lead to new OpenCL code are run.
	runBudget    = 30_000_000
	maxDepth     = 48
	maxRecursion = 2
)

func (m *machine) mayEnter(p *plan) bool {
	if p.fn.IsModel() {
		return m.frame.depth < 2*maxDepth && p.active < 2*maxRecursion+maxDepth/4
	}
	// Once the budget runs low, it goes to functions that have not had their turn.
	rationed := m.steps > entryBudget/2 && p.entered
	// Many entry points that all lead into one expensive function cannot each have it run.
	rationed = rationed || p.calls >= 4 && p.spent/p.calls > entryBudget/(1+m.spentBefore/runBudgetUnit)
	return !p.costly && !rationed && p.active < maxRecursion && m.frame.depth < maxDepth && len(p.fn.Blocks) > 0
}

// spent reports whether the budget is used up, or the run was cancelled.
func (m *machine) spent() bool {
	if m.ticks++; m.ticks%1024 == 0 && m.ctx.Err() != nil {
		m.limit = 0
	}
	return m.steps > m.limit
}
