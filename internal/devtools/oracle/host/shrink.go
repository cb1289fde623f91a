package host

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A cut deletes a statement or, if it unwraps, only the lines around its body.
type cut struct {
	at      *statement
	unwraps bool
}

// Shrink deletes as much of a program as it can while the same probe disagrees.
func Shrink(ctx context.Context, dir string, d *Disagreement) (*Disagreement, error) {
	for {
		// Each try costs a compilation, so first each cut is tried alone, and then ever more of those that work together.
		var single []map[cut]bool
		for _, c := range cutsOf(d.Program.top) {
			single = append(single, map[cut]bool{c: true})
		}
		working, _, err := try(ctx, dir, d, single)
		if err != nil || len(working) == 0 {
			return d, err
		}
		together := working[:1:1]
		for _, more := range working[1:] {
			maps.Copy(more, together[len(together)-1])
			together = append(together, more)
		}
		if _, d, err = try(ctx, dir, d, together); err != nil {
			return nil, err
		}
	}
}

// try returns the sets of cuts that keep the disagreement, and what the last of them leaves.
func try(ctx context.Context, dir string, d *Disagreement, sets []map[cut]bool) (working []map[cut]bool, last *Disagreement, err error) {
	var programs []*Program
	sets = slices.DeleteFunc(sets, func(cuts map[cut]bool) bool {
		p, ok := d.Program.without(cuts)
		if ok {
			programs = append(programs, p)
		}
		return !ok
	})
	if len(programs) == 0 {
		return nil, d, nil
	}
	found, err := Compare(ctx, dir, programs, new(Tally))
	for i, other := range found {
		if other != nil && other.probe == d.probe {
			working, last = append(working, sets[i]), other
		}
	}
	return working, last, err
}

func cutsOf(list []*statement) []cut {
	var cuts []cut
	for _, s := range list {
		if !s.fixed {
			cuts = append(cuts, cut{at: s})
		}
		if s.canUnwrap() {
			cuts = append(cuts, cut{s, true})
		}
		cuts = append(cuts, cutsOf(s.body)...)
	}
	return cuts
}

var needsItsPlace = regexp.MustCompile(`\b(break|continue|else)\b`)

func (s *statement) canUnwrap() bool {
	isLoopOrIf := strings.HasPrefix(s.open.plain, "for") || strings.HasPrefix(s.open.plain, "while") || strings.HasPrefix(s.open.plain, "if")
	return isLoopOrIf && len(s.body) > 0 && !needsItsPlace.MatchString((&Program{top: s.body}).text().plain)
}

// without returns the program after some cuts, and whether it still declares all that it uses.
func (p *Program) without(cuts map[cut]bool) (*Program, bool) {
	var gone []string
	var apply func(list []*statement) []*statement
	apply = func(list []*statement) (kept []*statement) {
		for _, s := range list {
			switch {
			case cuts[cut{at: s}]:
				gone = append(gone, s.declares...)
			case cuts[cut{s, true}]:
				gone, kept = append(gone, s.declares...), append(kept, apply(s.body)...)
			default:
				smaller := *s
				smaller.body = apply(s.body)
				kept = append(kept, &smaller)
			}
		}
		return kept
	}
	smaller := &Program{Seed: p.Seed, CPP: p.CPP, top: apply(p.top)}
	both := smaller.text()
	words := strings.FieldsFunc(both.plain+both.checked, func(r rune) bool { return strings.ContainsRune(" \n()[]{},;.*&!+-:", r) })
	return smaller, !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(gone, word) })
}
