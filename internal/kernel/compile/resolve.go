package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A rank says how well an argument fits a parameter, in the order that compilers use to choose an overload.
type rank uint8

const (
	exact rank = iota
	promotion
	conversion
	splat        // of a scalar to a vector
	fromVoid     // of a pointer
	otherPointee // which draws a warning
	noFit
)

// An operand is an argument as one device types it.
type operand struct {
	t    *tree.Type
	zero bool // it is a constant that may stand for a null pointer or event
}

func (p parameter) rank(x operand) rank {
	from, to := x.t, p.t
	switch {
	case p.spaces != "":
		return p.pointerRank(x)
	case tree.Same(from, to), from.Kind == tree.Image && from.Name == to.Name:
		return exact
	case from.IsArithmetic() && to.Kind == tree.Vector:
		return splat
	case tree.Same(promoted(from), to), tree.Same(from, tree.FloatType) && tree.Same(to, tree.DoubleType):
		return promotion
	case from.IsArithmetic() && to.IsArithmetic(), from.IsInteger() && to.Kind == tree.Sampler, x.zero && to.Kind == tree.Event:
		return conversion
	}
	return noFit
}

func (p parameter) pointerRank(x operand) rank {
	switch t := x.t; {
	case x.zero:
		return conversion
	case t.Kind != tree.Pointer, t.Target.Space != tree.Generic && !strings.Contains(p.spaces, t.Target.Space.String()[:1]):
		return noFit
	case tree.Same(t.Elem, p.t):
		return exact
	case t.Elem.Kind == tree.Void:
		return fromVoid
	}
	return otherPointee
}

// An outcome is what becomes of a call of an overloaded function.
type outcome uint8

const (
	resolved outcome = iota
	ambiguous
	unmatched
)

// maxOperands is more than any candidate has.
const maxOperands = 6

// resolve looks for the candidate that fits no argument worse than any other candidate does, and some better.
func resolve(candidates []candidate, operands []operand, doubles bool) outcome {
	var fits [][maxOperands]rank
	for _, params := range candidates {
		if len(params) != len(operands) || !doubles && slices.ContainsFunc(params, isDoubleParameter) {
			continue
		}
		var ranks [maxOperands]rank
		worst := exact
		for i := 0; i < len(params) && worst != noFit; i++ {
			ranks[i] = params[i].rank(operands[i])
			worst = max(worst, ranks[i])
		}
		if worst == exact {
			return resolved
		} else if worst != noFit {
			fits = append(fits, ranks)
		}
	}
	if len(fits) == 0 {
		return unmatched
	}
	// A candidate that needs a pointer to another type counts only if all do.
	illFormed := func(ranks [maxOperands]rank) bool { return slices.Contains(ranks[:], otherPointee) }
	if sound := slices.DeleteFunc(slices.Clone(fits), illFormed); len(sound) > 0 {
		fits = sound
	}
	best := fits[0]
	for _, ranks := range fits {
		for i := range best {
			best[i] = min(best[i], ranks[i])
		}
	}
	if i := slices.Index(fits, best); i >= 0 && !slices.Contains(fits[i+1:], best) {
		return resolved
	}
	return ambiguous
}

func isDoubleParameter(p parameter) bool { return isDouble(p.t) }

func isDouble(t *tree.Type) bool { return tree.Same(t.Scalar(), tree.DoubleType) }

// A device is one of the ways in which devices differ for the choice of an overload.
type device struct {
	floatLiterals bool // a literal without a suffix is a float
	doubles       bool
	shortSizes    bool // size_t has 32 bits
}

// ownDevice is the device that the tree is typed for.
func (c *checker) ownDevice() device {
	return device{floatLiterals: c.options.singleReals, doubles: true}
}

func (d device) typeOf(x tree.Expr) *tree.Type {
	t := x.Type()
	switch {
	case d.floatLiterals && len(doubleLiterals(x)) > 0:
		return tree.FloatType
	case d.shortSizes && t.Kind == tree.Int && strings.HasSuffix(t.Name, "_t"):
		return tree.IntOf(tree.IntType.Size, t.Unsigned)
	}
	return t
}

func (d device) resolve(candidates []candidate, args []tree.Expr) outcome {
	operands := make([]operand, len(args))
	for i, arg := range args {
		operands[i] = operand{t: d.typeOf(arg), zero: tree.IsNull(arg)}
		if !d.doubles && isDouble(operands[i].t) {
			return unmatched
		}
	}
	return resolve(candidates, operands, d.doubles)
}
