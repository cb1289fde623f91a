package instrument

import (
	"fmt"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// Each pointer variable has a companion that says which object it points into,
// so that an overrun into a neighbouring object is still seen. Where the origin
// is not known, the checks look the address up among the shared objects.

const unknownOrigin = "cllint_unknown"

func originName(v *tree.Var) string { return fmt.Sprintf("cllint_origin_%d", v.Index) }
func setName(v *tree.Var) string    { return fmt.Sprintf("cllint_set_%d", v.Index) }

// hasOrigin reports whether every change of a pointer variable is seen.
func hasOrigin(v *tree.Var) bool {
	return v.Type.Kind == tree.Pointer && !v.Addressed && v.Space == tree.Private
}

// A basis is the variable that a pointer takes its origin from: another pointer,
// or if isObject is true the object itself. It is nil if there is none.
type basis struct {
	v        *tree.Var
	isObject bool
}

// provenance returns the basis of a pointer expression.
func (f *facts) provenance(e tree.Expr) basis {
	switch e := e.(type) {
	case *tree.Ref:
		if hasOrigin(e.Var) {
			return basis{v: e.Var}
		}
	case *tree.Address:
		return f.owner(e.X)
	case *tree.Decay:
		return f.owner(e.X)
	case *tree.Convert:
		if isPointer(e.X) {
			return f.provenance(e.X)
		}
	case *tree.Binary:
		if e.Op == tree.Comma {
			return f.provenance(e.Y)
		}
		return f.provenance(e.X)
	case *tree.Cond:
		if f.choices[e] == nil {
			f.choices[e] = &tree.Var{Type: e.T, Index: MostTags + len(f.choices), Assigned: true}
		}
		return basis{v: f.choices[e]}
	case *tree.Assign:
		return f.provenance(e.Target)
	case *tree.IncDec:
		return f.provenance(e.Target)
	}
	return basis{}
}

// owner is provenance for an expression that designates memory.
func (f *facts) owner(e tree.Expr) basis {
	if whole := partOf(e); whole != nil {
		return f.owner(whole)
	}
	switch e := e.(type) {
	case *tree.Ref:
		return basis{v: e.Var, isObject: true}
	case *tree.Deref:
		return f.provenance(e.X)
	case *tree.Index:
		return f.provenance(e.X)
	}
	return basis{}
}

// choice rewrites a ?: between pointers so that it also chooses their origin.
func (r *rewriter) choice(e *tree.Cond) string {
	chosen := originName(r.facts.provenance(e).v)
	r.locals = append(r.locals, "cllint_object "+chosen+" = cllint_unknown;\n")
	arm := func(pointer tree.Expr) string {
		return fmt.Sprintf("(%[1]s = %[2]s, %[3]s = %[4]s, %[1]s)", r.temporary(e.T), r.printer.Expr(pointer), chosen, r.origin(pointer))
	}
	return fmt.Sprintf("(%s) ? %s : %s", r.printer.Expr(e.Test), arm(e.Then), arm(e.Else))
}

// partOf returns the array, record or vector that e picks a part of, or nil.
func partOf(e tree.Expr) tree.Expr {
	switch e := e.(type) {
	case *tree.Member:
		return e.X
	case *tree.Swizzle:
		return e.X
	case *tree.Index:
		if !isPointer(e.X) {
			return e.X
		}
	}
	return nil
}

// isObjectless reports whether a basis stands for no object that the checks know.
func (b basis) isObjectless() bool {
	return b.v == nil || b.v.Type.Size == 0 || b.isObject && b.v.Param && b.v.Type.Kind == tree.Pointer
}

// mayBeLost reports whether a basis may stand for no known object when the kernel runs.
func (f *facts) mayBeLost(b basis) bool { return b.isObjectless() || !b.isObject && f.lost[b.v] }

// findLostOrigins fills lost, until nothing more is found. Looking an address up takes much code, which most accesses are spared.
func (f *facts) findLostOrigins(funcs []*tree.Func) {
	changed := true
	give := func(v *tree.Var, value tree.Expr) {
		if v != nil && hasOrigin(v) && value != nil && !f.lost[v] && !tree.IsNull(value) && f.mayBeLost(f.provenance(value)) {
			f.lost[v], changed = true, true
		}
	}
	for changed {
		changed = false
		for _, function := range funcs {
			tree.Inspect(function.Body, func(n tree.Node) bool {
				switch n := n.(type) {
				case *tree.Decl:
					give(n.Var, n.Var.Init)
				case *tree.Assign:
					if n.Op == tree.NoOp {
						give(tree.Root(n.Target), n.Value)
					}
				case *tree.Cond:
					if isPointer(n) {
						give(f.provenance(n).v, n.Then)
						give(f.provenance(n).v, n.Else)
					}
				case *tree.Call:
					for i, param := range n.Func.Params {
						give(param, n.Args[i])
					}
				}
				return true
			})
		}
	}
}

// origin returns the text of the object that a pointer points into. It has no effects.
func (r *rewriter) origin(pointer tree.Expr) string { return r.object(r.facts.provenance(pointer)) }

func (r *rewriter) object(b basis) string {
	v := b.v
	switch {
	case b.isObjectless():
		return unknownOrigin
	case !b.isObject:
		return originName(v)
	case r.id(v) < r.shared:
		return fmt.Sprintf("cllint->objects[%d]", r.id(v))
	}
	set := "0"
	if r.watched(v) {
		set = setName(v)
	}
	return fmt.Sprintf("cllint_variable(%s, %d, %d, 0, %s)", r.address("&"+r.printer.VarName(v), v.Space), v.Type.Size, r.id(v), set)
}

// address returns the text of a pointer as a number that compares with others into the same object.
// A device may number generic addresses differently, so all that may become generic are made so.
func (r *rewriter) address(pointer string, space tree.Space) string {
	if space == tree.Private || space == tree.Generic || space != tree.Constant && r.facts.generic {
		return "(ulong)(const volatile void *)(" + pointer + ")"
	}
	return "(ulong)(" + pointer + ")"
}
