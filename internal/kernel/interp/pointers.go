package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// pointsTo says which memory a pointer may lead to, at any time. Memory is named by its
// root: the variable itself, or the kernel parameter that brings it.
type pointsTo struct {
	// targets is keyed by *tree.Var, by *tree.Func for its result, and by nil for all pointers that are kept in memory.
	targets map[any][]*tree.Var
}

type flow struct {
	to   any
	from tree.Expr
}

func solvePointers(funcs []*tree.Func) *pointsTo {
	p := &pointsTo{targets: map[any][]*tree.Var{}}
	for _, param := range funcs[0].Params {
		if refers(param.Type) {
			key := holder(param)
			p.targets[key] = append(p.targets[key], param)
		}
	}
	var flows []flow
	for _, f := range funcs {
		if f.Body != nil {
			flows = appendFlows(flows, f)
		}
	}
	for changed := true; changed; {
		changed = false
		for _, f := range flows {
			old := p.targets[f.to]
			if now := p.pointees(slices.Clip(old), f.from); len(now) > len(old) {
				p.targets[f.to], changed = now, true
			}
		}
	}
	return p
}

// refers reports whether a value of the type may lead to memory.
func refers(t *tree.Type) bool {
	return t.Kind == tree.Pointer || t.Kind == tree.Image || t.Kind == tree.Pipe || t.Kind == tree.Unknown
}

func holder(v *tree.Var) any {
	if v.Addressed {
		return nil
	}
	return v
}

func appendFlows(flows []flow, f *tree.Func) []flow {
	add := func(to any, from tree.Expr) {
		if from != nil && refers(from.Type()) {
			flows = append(flows, flow{to: to, from: from})
		}
	}
	tree.Inspect(f.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Decl:
			add(holder(n.Var), n.Var.Init)
		case *tree.Assign:
			if ref, ok := n.Target.(*tree.Ref); ok {
				add(holder(ref.Var), n.Value)
			} else {
				add(nil, n.Value)
			}
		case *tree.Return:
			add(f, n.Value)
		case *tree.Call:
			for i, arg := range n.Args[:min(len(n.Args), len(n.Func.Params))] {
				add(holder(n.Func.Params[i]), arg)
			}
		case *tree.Literal:
			for _, item := range n.Items {
				add(nil, item.Value)
			}
		case *tree.Convert:
			if !refers(n.T) {
				add(nil, n.X)
			}
		}
		return true
	})
	return flows
}

// pointees adds the roots that the value of e may lead to.
func (p *pointsTo) pointees(roots []*tree.Var, e tree.Expr) []*tree.Var {
	switch e := e.(type) {
	case *tree.Ref:
		return union(roots, p.targets[holder(e.Var)]...)
	case *tree.Address:
		return p.objects(roots, e.X)
	case *tree.Decay:
		return p.objects(roots, e.X)
	case *tree.IntLit:
		return roots
	case *tree.Convert:
		if _, null := e.X.(*tree.IntLit); null || refers(e.X.Type()) {
			return p.pointees(roots, e.X)
		}
	case *tree.Binary:
		if e.Op == tree.Comma {
			return p.pointees(roots, e.Y)
		}
		return p.pointees(roots, e.X)
	case *tree.Assign:
		return p.pointees(roots, e.Target)
	case *tree.IncDec:
		return p.pointees(roots, e.Target)
	case *tree.Cond:
		return p.pointees(p.pointees(roots, e.Then), e.Else)
	case *tree.Call:
		return union(roots, p.targets[e.Func]...)
	case *tree.BuiltinCall:
		return p.reachable(roots, e.Args)
	case *tree.Bad:
		return p.reachable(roots, e.Parts)
	}
	return union(roots, p.targets[nil]...)
}

// objects adds the roots that the object e may be a part of.
func (p *pointsTo) objects(roots []*tree.Var, e tree.Expr) []*tree.Var {
	switch e := e.(type) {
	case *tree.Ref:
		return union(roots, e.Var)
	case *tree.Deref:
		return p.pointees(roots, e.X)
	case *tree.Index:
		if e.X.Type().Kind == tree.Pointer {
			return p.pointees(roots, e.X)
		}
		return p.objects(roots, e.X)
	case *tree.Member:
		return p.objects(roots, e.X)
	case *tree.Swizzle:
		return p.objects(roots, e.X)
	case *tree.Bad:
		return p.reachable(roots, e.Parts)
	}
	return roots
}

// reachable adds the roots that code which is not seen can get at through its operands.
func (p *pointsTo) reachable(roots []*tree.Var, operands []tree.Expr) []*tree.Var {
	for _, e := range operands {
		if t := e.Type(); refers(t) {
			roots = p.pointees(roots, e)
		} else if isAggregate(t) {
			roots = union(p.objects(roots, e), p.targets[nil]...)
		}
	}
	return roots
}

func union(vars []*tree.Var, more ...*tree.Var) []*tree.Var {
	for _, v := range more {
		if !slices.Contains(vars, v) {
			vars = append(vars, v)
		}
	}
	return vars
}
