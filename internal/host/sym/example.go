package sym

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An Assignment gives numbers to inputs and loop rounds.
type Assignment map[*Symbol]int64

// Eval returns the value of e. It fails if that depends on a symbol without a number.
func (in Assignment) Eval(e Expr) (int64, bool) {
	sum := e.k
	for _, t := range e.terms() {
		value := t.coefficient
		for _, a := range t.atoms {
			factor, ok := in.evalAtom(a)
			if !ok {
				return 0, false
			}
			if value = mulBound(value, factor); unbounded(value) {
				return 0, false
			}
		}
		sum += value
	}
	return sum, true
}

func (in Assignment) evalAtom(a *atom) (int64, bool) {
	switch a.op {
	case opSymbol:
		n, ok := in[a.symbol]
		return n, ok
	case opSelect:
		if condition, ok := in.Eval(a.args[0]); !ok {
			return 0, false
		} else if condition == 0 {
			return in.Eval(a.args[2])
		}
		return in.Eval(a.args[1])
	}
	numbers, args := make([]int64, len(a.args)), make([]Expr, len(a.args))
	for i, arg := range a.args {
		n, ok := in.Eval(arg)
		if !ok {
			return 0, false
		}
		numbers[i], args[i] = n, Const(n)
	}
	if a.op == opApply {
		return a.function.Eval(numbers)
	}
	return a.redo(args).Const()
}

// Describe writes the numbers of the named symbols that the expressions use, as "n = 1000, group = 64".
func (in Assignment) Describe(exprs ...Expr) string {
	var parts []string
	for _, s := range symbolsOf(exprs) {
		if n, ok := in[s]; ok && s.Name != "" && s.Kind == Input {
			parts = append(parts, fmt.Sprintf("%s = %d", s.Name, n))
		}
	}
	return strings.Join(parts, ", ")
}

func symbolsOf(exprs []Expr) []*Symbol {
	var symbols []*Symbol
	for _, e := range exprs {
		symbols = append(symbols, e.Symbols()...)
	}
	return distinct(symbols)
}

// Example looks for inputs that the facts allow and that make a condition true.
// They also give numbers to the symbols of the further expressions. An input is
// 0 or less only if it must be, and opaque symbols get no number.
func (f Facts) Example(condition Expr, also ...Expr) (Assignment, bool) {
	if f.Decide(condition) == False {
		return nil, false
	}
	search := f.newSearch(append([]Expr{condition}, also...))
	for attempt := range search.attempts() {
		if in, ok := search.try(attempt); ok {
			if n, ok := in.Eval(condition); ok && n != 0 {
				return in, true
			}
		}
	}
	return nil, false
}

// Sample returns up to limit different assignments that the facts allow to the
// inputs of the expressions, awkward sizes first. With no inputs there is one, which is empty.
func (f Facts) Sample(limit int, exprs ...Expr) []Assignment {
	var samples []Assignment
	search := f.newSearch(exprs)
	for attempt := 0; attempt < search.attempts() && len(samples) < limit; attempt++ {
		in, ok := search.try(attempt)
		if ok && !slices.ContainsFunc(samples, func(old Assignment) bool { return maps.Equal(old, in) }) {
			samples = append(samples, in)
		}
	}
	return samples
}

// A search assigns symbols oldest first, checking each condition once its symbols have numbers.
type search struct {
	symbols    []*Symbol
	candidates [][]int64
	checks     [][]Expr
	fixed      Assignment
}

func (f Facts) newSearch(exprs []Expr) *search {
	s := &search{fixed: Assignment{}}
	conditions := f.related(exprs)
	var hints []int64
	for _, condition := range conditions {
		condition.anyAtom(func(a *atom) bool {
			hints = append(hints, a.hints()...)
			return false
		})
	}
	for _, symbol := range symbolsOf(slices.Concat(exprs, conditions)) {
		r := f.Range(symbol.Expr())
		switch {
		case r.Min == r.Max:
			s.fixed[symbol] = r.Min
		case symbol.Kind == Input || symbol.Kind == Round:
			s.symbols = append(s.symbols, symbol)
			s.candidates = append(s.candidates, candidates(symbol, r, hints))
		}
	}
	s.checks = make([][]Expr, len(s.symbols))
	for _, condition := range conditions {
		for i, symbol := range slices.Backward(s.symbols) {
			if condition.Mentions(symbol) {
				s.checks[i] = append(s.checks[i], condition)
				break
			}
		}
	}
	return s
}

// related returns the conditions that bear on the inputs of the expressions, directly or through other inputs.
func (f Facts) related(exprs []Expr) []Expr {
	wanted := map[*Symbol]bool{}
	want := func(s *Symbol) bool {
		if s.Kind == Input || s.Kind == Round {
			wanted[s] = true
		}
		return false
	}
	for _, e := range exprs {
		e.Any(want)
	}
	if len(wanted) == 0 {
		return nil
	}
	var related []Expr
	for rest, before := f.inputConditions(), -1; len(related) > before; {
		before = len(related)
		rest = slices.DeleteFunc(rest, func(condition Expr) bool {
			bears := condition.Any(func(s *Symbol) bool { return wanted[s] })
			if bears {
				related = append(related, condition)
				condition.Any(want)
			}
			return bears
		})
	}
	return related
}

// hints are numbers that may satisfy a condition in which the atom appears.
func (a *atom) hints() []int64 {
	switch {
	case a.isCondition():
		return []int64{-a.args[0].k}
	case a.op == opRem && a.args[1].p == nil:
		return []int64{a.args[1].k, 3 * a.args[1].k}
	}
	return nil
}

func candidates(s *Symbol, r Interval, hints []int64) []int64 {
	ordinary := []int64{1000, 100, 37, 1024, 7, 64, 300, 3, 16, 2, 1, 4096}
	if len(s.Typical) > 0 {
		ordinary = nil
	}
	if s.Kind == Round {
		ordinary = []int64{r.Min, r.Max, r.Min + 1}
	}
	var list []int64
	for _, n := range slices.Concat(s.Typical, ordinary, hints, []int64{r.Min, r.Min + 1}) {
		plausible := (n > 0 || s.Kind == Round) && n < 1<<31 || slices.Contains(s.Typical, n)
		if plausible && r.Contains(n) && !slices.Contains(list, n) {
			list = append(list, n)
		}
	}
	if len(list) == 0 {
		list = append(list, r.Max)
	}
	return list
}

func (s *search) attempts() int {
	if len(s.symbols) == 0 {
		return 1
	}
	return min(24*len(s.symbols), 96)
}

func (s *search) try(attempt int) (Assignment, bool) {
	in := maps.Clone(s.fixed)
	for i, symbol := range s.symbols {
		// Early attempts step through the lists, with neighbours apart so that width is not height.
		start := attempt
		if len(symbol.Typical) == 0 {
			start += i
		}
		if attempt >= 12 {
			start = int(mix(uint64(attempt), uint64(i)) % 1024)
		}
		if !s.assign(in, i, start) {
			return nil, false
		}
	}
	return in, true
}

func (s *search) assign(in Assignment, i, start int) bool {
	fits := func(n int64) bool {
		in[s.symbols[i]] = n
		return !slices.ContainsFunc(s.checks[i], func(condition Expr) bool {
			truth, ok := in.Eval(condition)
			return ok && truth == 0
		})
	}
	for step := range s.candidates[i] {
		if fits(s.candidates[i][(start+step)%len(s.candidates[i])]) {
			return true
		}
	}
	// A condition may tie this input to an earlier one.
	return slices.ContainsFunc(s.symbols[:i], func(earlier *Symbol) bool { return fits(in[earlier]) })
}
