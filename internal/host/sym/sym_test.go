package sym

import (
	"testing"

	"pgregory.net/rapid"
)

func input(pool *Pool, name string) Expr {
	s := pool.New(Input, name)
	s.Min = 0
	return s.Expr()
}

func roundUp(n, group Expr) Expr { return Mul(Div(Sub(Add(n, group), Const(1)), group), group) }

func TestStringPutsAPositiveTermFirst(t *testing.T) {
	n := input(new(Pool), "n")
	for want, e := range map[string]Expr{"128 - n": Sub(Const(128), n), "4 * n - 8": Sub(Scale(n, 4), Const(8))} {
		if got := e.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDecide(t *testing.T) {
	var pool Pool
	n, m, group, i := input(&pool, "n"), input(&pool, "m"), input(&pool, "group"), input(&pool, "i")
	var none Facts
	padded := Select(Rem(n, group), Sub(Add(n, group), Rem(n, group)), n)
	for name, c := range map[string]struct {
		facts     Facts
		condition Expr
		want      Truth
	}{
		"bytes against elements":  {none.PositiveInputs(), Less(n, Scale(n, 4)), True},
		"which may both be zero":  {none, Less(n, Scale(n, 4)), Undecided},
		"rounded up covers":       {none, LessEq(n, roundUp(n, Const(64))), True},
		"by a symbolic group":     {none.PositiveInputs(), LessEq(n, roundUp(n, group)), True},
		"rounded up divides":      {none, Rem(roundUp(n, group), group), False},
		"rounded by a mask":       {none, Rem(And(Add(n, Const(63)), Const(^63)), Const(16)), False},
		"padded under a test":     {none, Rem(padded, group), False},
		"min is no more":          {none, LessEq(Min(n, m), n), True},
		"an index below a count":  {none.Assume(Less(i, n)), LessEq(Add(Scale(i, 4), Const(4)), Scale(n, 4)), True},
		"parts of an or":          {none.Assume(Not(Or(n, m))), n, False},
		"a flag gives its reason": {none.Assume(Select(Less(n, m), Const(5), Const(0))), Less(n, m), True},
		"unrelated":               {none, Less(n, m), Undecided},
	} {
		if got := c.facts.Decide(c.condition); got != c.want {
			t.Errorf("%s: %v is %v, want %v", name, c.condition, got, c.want)
		}
	}
}

func TestJoinTellsPathsApart(t *testing.T) {
	var pool Pool
	a, b := Less(input(&pool, "a"), Const(5)), Less(input(&pool, "b"), Const(5))
	var none Facts
	otherwise := Join(none.Assume(Not(a)), none.Assume(a).Assume(Not(b)))
	j := Join(none.Assume(a).Assume(b), otherwise.Facts)
	joined, first, ok := j.Facts, j.First, j.Distinct
	if !ok || !none.Assume(first).Holds(Both(a, b)) || len(joined.Conditions()) != 0 {
		t.Errorf("got %v, %v, with %v left", first, ok, joined.Conditions())
	}
}

func TestExampleObeysFacts(t *testing.T) {
	var pool Pool
	n := input(&pool, "n")
	excess := Greater(roundUp(n, Const(64)), n)
	if in, ok := (Facts{}).Example(excess); !ok || in.Describe(n) != "n = 1000" {
		t.Errorf("got %v, %v", in, ok)
	}
	if in, ok := (Facts{}).Assume(Not(Rem(n, Const(128)))).Example(excess); ok {
		t.Errorf("a multiple of 128 needs no padding, but got %v", in)
	}
	if in, ok := (Facts{}).Example(Greater(pool.New(Opaque, "x").Expr(), n)); ok {
		t.Errorf("an opaque value proves nothing, but got %v", in)
	}
}

// A random expression must have the value that plain arithmetic gives it, within its range.
func TestAgainstArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pool Pool
		type known struct {
			Expr
			value int64
		}
		in := Assignment{}
		var facts Facts
		var made []known
		for range 3 {
			n := rapid.Int64Range(0, 200).Draw(t, "input")
			e := input(&pool, "x")
			in[e.Symbol()] = n
			made = append(made, known{e, n}, known{Const(n%9 + 1), n%9 + 1})
		}
		for range 6 {
			a, b := rapid.SampledFrom(made).Draw(t, "a"), rapid.SampledFrom(made).Draw(t, "b")
			operation := rapid.SampledFrom([]func(a, b Expr) Expr{Add, Sub, Mul, Div, Rem, Min, Max, Less, Eq, Or}).Draw(t, "op")
			want, ok := operation(Const(a.value), Const(b.value)).Const()
			if !ok || want < 0 || want > 1<<20 {
				continue
			}
			e := operation(a.Expr, b.Expr)
			if got, ok := in.Eval(e); !ok || got != want || !facts.Range(e).Contains(want) {
				t.Fatalf("%v is %d in %v, want %d", e, got, facts.Range(e), want)
			}
			if e.IsCondition() {
				facts = facts.Assume(Eq(e, Const(want)))
			}
			made = append(made, known{e, want})
		}
	})
}

func TestForgetKeepsThePastThatPathsShare(t *testing.T) {
	var pool Pool
	side, round := Less(input(&pool, "side"), Const(5)), Less(input(&pool, "round"), Const(5))
	var none Facts
	head := none.Assume(side)
	after := head.Assume(round).Forget(none.Assume(Not(side)), round.Equal)
	if own := after.Since(head); len(own) != 0 || !after.Holds(side) {
		t.Errorf("the path differs from its own head in %v", own)
	}
}
