package emit

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/host/ir"
)

// Jumps are the places that break, continue, goto and switch can go to from the current point.
type Jumps struct {
	code      *Code
	lifetimes *Lifetimes

	breakTo, continueTo *Target
	cases               *[]Case
	labels              map[string]*Target
	gotos               []pendingGoto
}

// NewJumps returns the targets at the start of a function.
func NewJumps(code *Code, lifetimes *Lifetimes) *Jumps {
	return &Jumps{code: code, lifetimes: lifetimes}
}

// Reset goes back to the start of a function.
func (j *Jumps) Reset() { *j = Jumps{code: j.code, lifetimes: j.lifetimes} }

// A Target is a place that break, continue, goto or a switch jumps to.
type Target struct {
	Block Block
	live  *Cleanup
}

// A pendingGoto waits for the end of the function, when every label is known.
type pendingGoto struct {
	from *Target // the block that is to make the jump, and what is live in it
	stmt *ast.Goto
}

// A Case is a label of a switch, with the place of its code.
type Case struct {
	Target *Target
	Label  *ast.Case
}

// TargetAt returns a target at which the variables of this point are live.
func (j *Jumps) TargetAt(to Block) *Target { return &Target{Block: to, live: j.lifetimes.live} }

// Here starts a block that can be jumped to.
func (j *Jumps) Here() *Target {
	label := j.TargetAt(j.code.NewBlock())
	j.code.Start(label.Block)
	return label
}

// LeaveTo jumps from the current point to a target, which may be nil.
func (j *Jumps) LeaveTo(to *Target) {
	if to != nil {
		j.lifetimes.Transfer(j.lifetimes.live, to)
	}
}

// InLoop runs body with the targets of break and continue set.
func (j *Jumps) InLoop(breakTo, continueTo *Target, body func()) {
	outerBreak, outerContinue := j.breakTo, j.continueTo
	j.breakTo, j.continueTo = breakTo, continueTo
	body()
	j.breakTo, j.continueTo = outerBreak, outerContinue
}

// InSwitch runs body with the target of break set, and returns the cases that it holds.
func (j *Jumps) InSwitch(breakTo *Target, body func()) (cases []Case) {
	outer := j.cases
	j.cases = &cases
	j.InLoop(breakTo, j.continueTo, body)
	j.cases = outer
	return cases
}

// Break leaves the innermost loop or switch, if there is one.
func (j *Jumps) Break() { j.LeaveTo(j.breakTo) }

// Continue goes on to the next round of the innermost loop, if there is one.
func (j *Jumps) Continue() { j.LeaveTo(j.continueTo) }

// AddCase starts the code of a case of the innermost switch.
func (j *Jumps) AddCase(label *ast.Case) {
	if j.cases != nil {
		*j.cases = append(*j.cases, Case{Target: j.Here(), Label: label})
	}
}

// AddLabel starts the code behind a label.
func (j *Jumps) AddLabel(name string) {
	if j.labels == nil {
		j.labels = map[string]*Target{}
	}
	j.labels[name] = j.Here()
}

// Goto jumps to a label, which may come later.
func (j *Jumps) Goto(s *ast.Goto) {
	via := j.code.NewBlock()
	j.gotos = append(j.gotos, pendingGoto{from: j.TargetAt(via), stmt: s})
	j.code.Jump(via)
}

// ResolveGotos completes the gotos, at the end of the function.
func (j *Jumps) ResolveGotos() {
	for _, jump := range j.gotos {
		j.code.At = jump.stmt.Range
		j.code.Start(jump.from.Block)
		if label := j.labels[jump.stmt.Label]; label != nil {
			j.lifetimes.Transfer(jump.from.live, label)
		} else {
			j.code.Emit(ir.Instr{Op: ir.Abort})
		}
	}
}
