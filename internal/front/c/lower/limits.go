package lower

import (
	"fmt"
	"os"

	"github.com/cllint/cllint/internal/front/c/types"
)

// Limits that keep recursive templates and generated code from running away.
const (
	maxDepth     = 1500    // of expressions and instantiations within each other
	maxInstances = 10_000  // of templates, in a unit
	maxInstrs    = 1 << 18 // in a function
	maxSteps     = 1 << 20 // for one function or declaration
	maxRefusals  = 32      // in a unit, after which each function has fewSteps
	fewSteps     = 1 << 12
	maxTypeParts = 256 // pointers, arrays, parameters or bases in one type
)

// A refusal is the panic that abandons one function or declaration.
type refusal string

// guard runs work, and returns why it failed, or "".
func (u *unit) guard(work func()) (reason string) {
	depth := u.depth
	if depth == 0 {
		u.steps = 0
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case refusal:
			reason = string(fault)
			u.refusals++
		default:
			reason = fmt.Sprint("internal fault: ", fault)
			if os.Getenv("CLLINT_PANIC") != "" {
				panic(fault)
			}
		}
		u.depth = depth
	}()
	work()
	return ""
}

// enter counts one more level of recursion, which leave takes back.
func (u *unit) enter() {
	u.countStep()
	if u.depth++; u.depth > maxDepth {
		panic(refusal("expressions or templates are nested too deeply"))
	}
}

func (u *unit) leave() { u.depth-- }

func (u *unit) countStep() {
	u.steps++
	if u.steps > maxSteps || u.refusals > maxRefusals && u.steps > fewSteps {
		panic(refusal("it is too large"))
	}
}

// maxKey bounds the name of an instance, which a recursive template doubles at each step.
const maxKey = 4096

func (u *unit) countInstance(key string) {
	if u.instances++; u.instances > maxInstances || len(key) > maxKey {
		panic(refusal("it needs too many instances of templates"))
	}
}

// bounded returns t, unless typedefs of typedefs have made it too large to spell.
func (u *unit) bounded(t *types.Type) *types.Type {
	parts := []*types.Type{t}
	for i := 0; i < len(parts); i++ {
		if i > maxTypeParts {
			return u.Unknown
		}
		if parts = append(parts, parts[i].Params...); parts[i].Elem != nil {
			parts = append(parts, parts[i].Elem)
		}
	}
	return t
}
