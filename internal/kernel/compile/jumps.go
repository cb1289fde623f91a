package compile

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// seesWholeFunction reports whether no unknown macro or other branch may add to the current function.
func (c *checker) seesWholeFunction() bool { return c.fn != nil && !c.fn.Broken && !c.fn.Uncertain }

// jumps are the labels and gotos of a function.
type jumps struct {
	labels []*ast.Label
	gotos  []*ast.Goto
	cases  map[caseKey]bool
}

type caseKey struct {
	owner     *tree.Switch
	isDefault bool
	value     int64
}

func (c *checker) checkLabels() {
	if !c.seesWholeFunction() {
		return
	}
	defined := map[string]bool{}
	for _, label := range c.jumps.labels {
		if defined[label.Name] {
			c.forbid(label, "", "the label '%s' is defined twice", label.Name)
		}
		defined[label.Name] = true
	}
	for _, jump := range c.jumps.gotos {
		if !defined[jump.Label] {
			c.forbid(jump, "", "'%s' has no label '%s'", c.fn.Name, jump.Label)
		}
	}
}

// checkCase compares a label with those before it.
func (c *checker) checkCase(s *ast.Case, owner *tree.Switch, label *tree.Case) {
	key := caseKey{owner, label.Default, label.Low}
	if c.seesWholeFunction() && c.jumps.cases[key] {
		c.forbid(s, "", "the switch has '%s' twice", s.Source())
	}
	if c.jumps.cases == nil {
		c.jumps.cases = map[caseKey]bool{}
	}
	c.jumps.cases[key] = true
}

func (c *checker) checkReturn(s *ast.Return, value tree.Expr) {
	f := c.fn
	switch {
	case f.Result.Kind == tree.Unknown || c.uncertainty.names[f.Name]:
	case value == nil:
		if f.Result.Kind != tree.Void {
			c.forbid(s, "", "'%s' returns %s, but this 'return' has no value", f.Name, f.Result)
		}
	case f.Result.Kind != tree.Void || value.Type().Kind == tree.Void || isUntyped(value):
	case f.Kernel:
		c.reject(s, "write the result to a __global pointer", "kernel '%s' cannot return a value", f.Name)
	default:
		c.forbid(s, "", "'%s' is void, so it cannot return a value", f.Name)
	}
}

// substatement types the statement under an if, an else or a loop.
func (c *checker) substatement(s ast.Stmt) tree.Stmt {
	if _, ok := s.(*ast.DeclStmt); ok && !c.open {
		c.forbid(s, "put it in braces", "a declaration cannot be the body of a condition or a loop")
	}
	return c.statement(s)
}
