// Package budget bounds the work on a translation unit, and confines a failure to one function or declaration.
package budget

import (
	"fmt"
	"os"
)

// A Budget counts the work on one translation unit. The zero Budget is unspent.
type Budget struct {
	depth, steps, refusals int
	instances, evaluations int
}

// Limits that keep recursive templates and generated code from running away.
const (
	maxDepth     = 1500    // of expressions and instantiations within each other
	maxInstances = 10_000  // of templates, in a unit
	maxSteps     = 1 << 20 // for one function or declaration
	maxRefusals  = 32      // in a unit, after which each function has fewSteps
	fewSteps     = 1 << 12
)

// A Refusal is the panic that abandons one function or declaration.
type Refusal string

// Guard runs work, and returns why it failed, or "".
func (b *Budget) Guard(work func()) (reason string) {
	depth := b.depth
	if depth == 0 {
		b.steps = 0
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case Refusal:
			reason = string(fault)
			b.refusals++
		default:
			reason = fmt.Sprint("internal fault: ", fault)
			if os.Getenv("CLLINT_PANIC") != "" {
				panic(fault)
			}
		}
		b.depth = depth
	}()
	work()
	return ""
}

// Enter counts one more level of recursion, which Leave takes back.
func (b *Budget) Enter() {
	b.CountStep()
	if b.depth++; b.depth > maxDepth {
		panic(Refusal("expressions or templates are nested too deeply"))
	}
}

// Leave takes back a level that Enter counted.
func (b *Budget) Leave() { b.depth-- }

// CountStep counts a piece of work, and refuses to go on once there was too much.
func (b *Budget) CountStep() {
	b.steps++
	if b.steps > maxSteps || b.refusals > maxRefusals && b.steps > fewSteps {
		panic(Refusal("it is too large"))
	}
}

// maxKey bounds the name of an instance, which a recursive template doubles at each step.
const maxKey = 4096

// CountInstance counts an instance of a template, whose arguments key spells.
func (b *Budget) CountInstance(key string) {
	if b.instances++; b.instances > maxInstances || len(key) > maxKey {
		panic(Refusal("it needs too many instances of templates"))
	}
}

// MayEvaluate counts a call of a constexpr function, and reports whether it is to be followed.
func (b *Budget) MayEvaluate() bool {
	const deepest = 200 // below maxDepth, so that a long recursion is merely not constant
	if b.depth > deepest {
		return false
	}
	b.evaluations++
	return b.evaluations <= maxInstances
}
