package outline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A build is one way to answer the questions about unknown macros. It answers each when it is first asked.
type build struct {
	unit    *Unit
	answers map[string]bool
	script  []bool // the answers to give, in order; the rest are false
	asked   int
	bounds  map[string][]comparison // what the answers say of a macro's value
	taken   map[branchIn]bool
	// unset holds the macros that were used while all their definitions were switched off.
	unset map[string]bool
}

type branchIn struct {
	*branch
	*instance
}

// explore calls visit with each build that agrees with the fixed answers and differs in what visit
// asks. It reports whether it got through them within the limit.
func (u *Unit) explore(fixed map[string]bool, limit int, visit func(*build)) bool {
	var script []bool
	for range limit {
		b := &build{
			unit: u, script: script, answers: map[string]bool{},
			bounds: map[string][]comparison{}, taken: map[branchIn]bool{}, unset: map[string]bool{},
		}
		maps.Copy(b.answers, fixed)
		if err := b.run(visit); err != nil {
			return false
		}
		for script = b.script; len(script) > 0 && script[len(script)-1]; {
			script = script[:len(script)-1]
		}
		if len(script) == 0 {
			return true
		}
		script[len(script)-1] = true
	}
	return false
}

func (b *build) run(visit func(*build)) (err error) {
	defer token.CatchLimit(&err)
	visit(b)
	return nil
}

func (b *build) choose(question string) bool {
	answer, known := b.answers[question]
	if !known {
		if b.asked == len(b.script) {
			b.script = append(b.script, false)
		}
		answer, b.asked = b.script[b.asked], b.asked+1
		b.answers[question] = answer
	}
	return answer
}

// takes reports whether the build reads a branch.
func (b *build) takes(in *instance, br *branch) bool {
	key := branchIn{br, in}
	taken, known := b.taken[key]
	switch {
	case known:
		return taken
	case br == nil:
		taken = in.parent == nil || b.takes(in.parent, in.by.in)
	default:
		taken = b.takes(in, br.parent) && !b.tookAny(in, br.previous) && (br.guard || b.holds(br.line, place{in, br.line[0].Off}))
	}
	b.taken[key] = taken
	return taken
}

func (b *build) tookAny(in *instance, last *branch) bool {
	for ; last != nil; last = last.previous {
		if b.takes(in, last) {
			return true
		}
	}
	return false
}

// force takes a branch, and those around it, whatever their conditions say.
func (b *build) force(in *instance, br *branch) {
	for ; br != nil; br = br.parent {
		b.taken[branchIn{br, in}] = true
		for other := br.previous; other != nil; other = other.previous {
			b.taken[branchIn{other, in}] = false
		}
	}
	if in.parent != nil {
		b.force(in.parent, in.by.in)
	}
}

// written returns the tokens of a chunk that the build reads.
func (b *build) written(in *instance, c chunk) (tokens token.Range) {
	for i, br := range c.in {
		if b.takes(in, br) {
			tokens = append(tokens, c.tokens[i])
		}
	}
	return tokens
}

// macro returns the definition that the text or the options give a name at a place, or nil.
// If they do not settle it, the name may still be a macro.
func (b *build) macro(name string, at place) (definition token.Range, settled bool) {
	entries := at.unit.macrosNamed(name)
	for i, e := range slices.Backward(entries) {
		if comparePlaces(e.at, at) >= 0 || !b.takes(e.at.instance, e.in) {
			continue
		}
		// A hole between two definitions may be an #else.
		rival := i > 0 && e.at.holes && e.operands != nil && entries[i-1].operands != nil && entries[i-1].in == e.in
		if !rival || !b.choose(fmt.Sprintf("skip %p", e.item)) {
			return e.operands, true
		}
	}
	definition, settled = b.unit.given[name]
	return definition, settled
}

// usedMacro is macro for a name in code. A fragment may have it from the text in front, unless it only names a type,
// which a host is as likely to give with -D.
func (b *build) usedMacro(name string, at place) token.Range {
	definition, settled := b.macro(name, at)
	if settled || b.answers["defined "+name] || isKeyword(name) || b.unit.config.IsType(name) {
		return definition
	}
	if entries := at.unit.macrosNamed(name); len(entries) > 0 {
		b.unset[name] = len(entries) > 1 || entries[0].at.instance != at.instance
		return nil
	}
	if !isUpper(name) {
		return nil
	}
	lenders := slices.DeleteFunc(b.unit.lenders(name), func(u *Unit) bool { return !slices.ContainsFunc(u.macrosNamed(name), isSyntax) })
	if lender := b.chooseUnit(lenders); lender != nil {
		definition, _ = b.macro(name, lender.end())
	}
	return definition
}

func (b *build) chooseUnit(units []*Unit) *Unit {
	for i, u := range units {
		if i == len(units)-1 || b.choose(fmt.Sprintf("after %p of %d", u, len(units))) {
			return u
		}
	}
	return nil
}

// isSyntax reports whether a macro stands for more than a type or a number.
func isSyntax(e entry) bool {
	return len(e.operands) == 1 || slices.ContainsFunc(e.operands, func(t token.Token) bool {
		return t.Kind == token.Comma || t.Kind == token.Star || isKernel(&t) || isQualifier(t.Text)
	})
}

// expander expands tokens of an instance, each with the macros of its own place.
func (b *build) expander(in *instance, tokens token.Range, macro func(name string, at place) token.Range) *pp.Expander {
	var e *pp.Expander
	e = pp.NewExpander(tokens, func(name string) token.Range {
		_, off, _ := tokens[max(0, len(tokens)-e.Left()-1)].Place()
		return macro(name, place{in, off})
	})
	return e
}

func all(e *pp.Expander) (tokens token.Range) {
	for t := e.Next(); t.Kind != token.EOF; t = e.Next() {
		tokens = append(tokens, t)
	}
	return tokens
}
