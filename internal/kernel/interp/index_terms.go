package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// indexSlices says which expressions the address of each access grows with. A remainder, a mask or a
// shift to the right ends a slice: what goes into those may be a hash, which is meant to wrap.
type indexSlices struct {
	terms map[tree.Expr][]tree.Expr // by access
	all   map[tree.Expr]bool
	// definitions is keyed by *tree.Var, and by *tree.Func for its result.
	definitions map[any][]tree.Expr
}

// indexes reports whether the address of some access grows with e.
func (k *Kernel) indexes(e tree.Expr) bool { return k.indexSlices().all[e] }

// indexTerms returns the expressions that the address of an access grows with.
func (k *Kernel) indexTerms(access tree.Expr) []tree.Expr { return k.indexSlices().terms[access] }

// IndexTerms returns the expressions that the address of some access in the functions grows with.
func IndexTerms(funcs []*tree.Func) map[tree.Expr]bool { return sliceIndices(funcs).all }

func sliceIndices(funcs []*tree.Func) *indexSlices {
	s := &indexSlices{terms: map[tree.Expr][]tree.Expr{}, all: map[tree.Expr]bool{}, definitions: map[any][]tree.Expr{}}
	var accesses []tree.Expr
	for _, f := range funcs {
		if f.Body == nil {
			continue
		}
		tree.Inspect(f.Body, func(n tree.Node) bool {
			s.define(f, n)
			if e, ok := n.(tree.Expr); ok && addressParts(e) != nil {
				accesses = append(accesses, e)
			}
			return true
		})
	}
	for _, access := range accesses {
		seen := map[any]bool{}
		for _, part := range addressParts(access) {
			s.follow(access, part, seen)
		}
	}
	return s
}

func (s *indexSlices) define(f *tree.Func, n tree.Node) {
	add := func(to any, from tree.Expr) {
		if from != nil {
			s.definitions[to] = append(s.definitions[to], from)
		}
	}
	switch n := n.(type) {
	case *tree.Decl:
		add(n.Var, n.Var.Init)
	case *tree.Assign:
		if ref, ok := n.Target.(*tree.Ref); ok {
			add(ref.Var, n)
		}
	case *tree.Return:
		add(f, n.Value)
	case *tree.Call:
		for i, arg := range n.Args[:min(len(n.Args), len(n.Func.Params))] {
			add(n.Func.Params[i], arg)
		}
	}
}

// addressParts returns the pointers and indices that say where an access goes, or nil if e is none.
func addressParts(e tree.Expr) []tree.Expr {
	call, ok := e.(*tree.BuiltinCall)
	if !ok {
		return placeOperands(e)
	}
	switch call.Family {
	case tree.VectorLoad, tree.VectorStore:
		return call.Args[len(call.Args)-2:]
	case tree.Atomic, tree.AtomicLoad, tree.AtomicStore:
		return call.Args[:1]
	}
	return nil
}

func (s *indexSlices) follow(access, e tree.Expr, seen map[any]bool) {
	operands := growsWith(e)
	if operands != nil {
		s.terms[access], s.all[e] = append(s.terms[access], e), true
	} else if holder := holderOf(e); holder != nil && !seen[holder] {
		seen[holder] = true
		operands = s.definitions[holder]
		if slices.ContainsFunc(operands, mayReduce) {
			return
		}
	}
	for _, operand := range operands {
		s.follow(access, operand, seen)
	}
}

// holderOf returns the key of the definitions that give e its value, or nil.
func holderOf(e tree.Expr) any {
	switch e := e.(type) {
	case *tree.Ref:
		if !inMemory(e.Var) {
			return e.Var
		}
	case *tree.Call:
		return e.Func
	}
	return nil
}

// growsWith returns the operands that the value of e grows with.
func growsWith(e tree.Expr) []tree.Expr {
	scaled := func(op tree.Op, x, y tree.Expr) []tree.Expr {
		switch op {
		case tree.NoOp:
			return []tree.Expr{y}
		case tree.Add, tree.Sub, tree.Mul:
			return []tree.Expr{x, y}
		case tree.Shl, tree.Div:
			return []tree.Expr{x}
		}
		return nil
	}
	switch e := e.(type) {
	case *tree.Binary:
		return scaled(e.Op, e.X, e.Y)
	case *tree.Assign:
		return scaled(e.Op, e.Target, e.Value)
	case *tree.Convert:
		if e.T.Size >= 4 && e.T.Kind != tree.Float {
			return []tree.Expr{e.X}
		}
	case *tree.Address:
		return addressParts(e.X)
	case *tree.BuiltinCall:
		if isMul24(e) {
			return e.Args
		}
	}
	return nil
}

// mayReduce reports whether a definition makes something of the old value that does not grow with it, as h %= n does.
func mayReduce(e tree.Expr) (reduces bool) {
	assignment, ok := e.(*tree.Assign)
	if !ok {
		return false
	}
	tree.Inspect(e, func(n tree.Node) bool {
		part, ok := n.(tree.Expr)
		if _, isRef := n.(*tree.Ref); !ok || isRef || growsWith(part) != nil {
			return true
		}
		reduces = reduces || mentions(part, tree.Root(assignment.Target))
		return false
	})
	return reduces
}

func isMul24(call *tree.BuiltinCall) bool { return call.Name == "mul24" || call.Name == "mad24" }
