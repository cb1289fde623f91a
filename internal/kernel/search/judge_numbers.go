package search

import (
	"github.com/cllint/cllint/internal/kernel/interp"
)

// alignmentHolds reports whether an access is misaligned whatever was made up. An offset that is not known may be the one that
// aligns it, so a made-up number counts only if the work-items disagree, and a large round one does not cure that.
func (a *analyser) alignmentHolds(f *interp.Fault, in *Instance) bool {
	if f.Operand.Has(interp.Guesses) && (!f.Uneven || !a.recursWithSmallArguments(f, in, few, ones, zeroes)) {
		return false
	}
	return a.showsInAll(f, a.variants(f, in))
}

// numberHolds reports whether a wrong number, or a missing one, is so in the user's launch.
func (a *analyser) numberHolds(f *interp.Fault, in *Instance) bool {
	switch {
	case f.Kind == interp.ZeroDivisor && in.Grouping != Stated && f.Operand.Has(interp.GroupSize) && f.Operand.Has(interp.Extent):
		return false // the kernel may be meant for larger groups than any that are tried
	case in.SizeGuesses != 0 && f.At.Item.Group != [3]int64{}:
		return false // the launch may be too small to have that group
	case f.Kind == interp.WideFactor && in.SizeGuesses != 0 && in.Grouping != Stated && f.At.Item.Local != [3]int64{}:
		return false
	case (f.Kind == interp.WideFactor || f.Kind == interp.IndexOverflow) && len(in.choices.inputs) > 0:
		// Any product is too large for some input. Those that were tried say nothing of the user's.
		if a.runWithout(f, choices{shape: in.choices.shape}) != nil {
			return false
		}
	}
	return a.showsInAll(f, a.variants(f, in)) && (!f.Taint.Has(interp.Guesses) || a.recursWithSmallArguments(f, in, zeroes))
}

func (a *analyser) recursWithSmallArguments(f *interp.Fault, in *Instance, strategies ...strategy) bool {
	var variants []choices
	for _, s := range strategies {
		variants = append(variants, in.choices.withStrategy(s))
	}
	return a.recurs(f, in, variants)
}
