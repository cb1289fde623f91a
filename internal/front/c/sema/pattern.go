package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/types"
)

// isPattern reports whether an argument holds a placeholder.
func (cs *Classes) isPattern(arg *Entity) bool {
	return arg.param != "" || arg.Kind == TypeEntity && cs.hasPlaceholder(arg.Type)
}

func (cs *Classes) hasPlaceholder(t *types.Type) bool {
	switch {
	case t.Kind == types.Placeholder || t.LenOf != "":
		return true
	case t.Kind == types.Class:
		c := cs.declaredClass(t.Record)
		return c != nil && c.pattern
	}
	return t.Elem != nil && cs.hasPlaceholder(t.Elem) || slices.ContainsFunc(t.Params, cs.hasPlaceholder)
}

// specificity measures how much of a type a pattern fixes, which orders templates that match alike.
func (cs *Classes) specificity(t *types.Type) int {
	const step, exact = 4, 16 // a level of a pattern outweighs a const, and a plain type a few levels
	score := 0
	switch {
	case t.Pack:
		return -1
	case t.Kind == types.Placeholder:
	case t.IsRef():
		return cs.specificity(t.Elem)
	case !cs.hasPlaceholder(t):
		score = exact
	case t.Kind == types.Class:
		score = step + cs.argsSpecificity(cs.declaredClass(t.Record).args)
	default:
		score = step + cs.specificity(t.Elem) + cs.argsSpecificity(typeArgs(t.Params))
	}
	if t.Const {
		score++
	}
	return score
}

func (cs *Classes) argsSpecificity(args []*Entity) int {
	score := len(args)
	for _, arg := range args {
		switch {
		case arg.Kind == TypeEntity:
			score += cs.specificity(arg.Type)
			if arg.Type.Pack {
				score--
			}
		case arg.param == "":
			score += cs.specificity(cs.Int)
		}
	}
	return max(score, 0)
}
