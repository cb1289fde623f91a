package lower

import "github.com/cllint/cllint/internal/front/c/types"

// specificity measures how much of a type a pattern fixes, which orders templates that match alike.
func (u *unit) specificity(t *types.Type) int {
	const step, exact = 4, 16 // a level of a pattern outweighs a const, and a plain type a few levels
	score := 0
	switch {
	case t.Pack:
		return -1
	case t.Kind == types.Placeholder:
	case t.IsRef():
		return u.specificity(t.Elem)
	case !u.hasPlaceholder(t):
		score = exact
	case t.Kind == types.Class:
		score = step + u.argsSpecificity(u.classes[t.Record].args)
	default:
		score = step + u.specificity(t.Elem) + u.argsSpecificity(typeArgs(t.Params))
	}
	if t.Const {
		score++
	}
	return score
}

func (u *unit) argsSpecificity(args []*entity) int {
	score := len(args)
	for _, arg := range args {
		switch {
		case arg.kind == typeEntity:
			score += u.specificity(arg.typ)
			if arg.typ.Pack {
				score--
			}
		case arg.param == "":
			score += u.specificity(u.Int)
		}
	}
	return max(score, 0)
}
