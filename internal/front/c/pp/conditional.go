package pp

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// A conditional is an #if whose #endif has not been reached.
type conditional struct {
	opening token.Range
	taken   token.Range // the directive of the branch that was taken
}

func (p *preprocessor) continueConditional(line token.Range) {
	switch {
	case len(p.conditionals) == p.base:
		p.problem(Malformed, &line[0], "'#"+line[1].Text+"' without '#if'")
	case line[1].Is("endif"):
		pop(&p.conditionals)
	default:
		p.branch(line)
	}
}

func (p *preprocessor) closeConditionals() {
	for len(p.conditionals) > p.base {
		line := pop(&p.conditionals).opening
		p.problem(Malformed, &line[0], "'#"+line[1].Text+"' without '#endif'")
	}
}

// branch takes or skips the branch that a directive starts.
func (p *preprocessor) branch(line token.Range) {
	open := &p.conditionals[len(p.conditionals)-1]
	id := p.branchID(&line[0])
	if open.taken == nil && (p.Force[id] || !p.laterIsForced() && p.test(line)) {
		open.taken = line
		p.branches[id] = true
		return
	}
	n := branchLen(p.rest)
	skipped := p.rest[:n:n]
	p.rest = p.rest[n:]
	if _, met := p.branches[id]; met || n == 0 {
		return
	}
	p.branches[id] = false
	inactive := Branch{ID: id, Conditional: p.branchID(&open.opening[0]), Span: line.Span(), Tokens: skipped}
	switch {
	case open.taken == nil:
		inactive.Never, inactive.Enable = isLiteral(line[2:]), p.definesFor(line, true)
	case line[1].Is("else"):
		inactive.Never, inactive.Enable = isLiteral(open.taken[2:]), p.definesFor(open.taken, false)
	default:
		inactive.Never = isLiteral(open.taken[2:])
	}
	p.result.Inactive = append(p.result.Inactive, inactive)
}

func (p *preprocessor) branchID(hash *token.Token) BranchID {
	return BranchID{Path: p.file.Path, Off: hash.Off}
}

// laterIsForced reports whether a later branch of the innermost conditional must be taken.
func (p *preprocessor) laterIsForced() bool {
	for rest := p.rest; len(p.Force) > 0; _, rest = splitLine(rest) {
		n := branchLen(rest)
		p.spend(n/tokensSkippedPerStep, &rest[0])
		if rest = rest[n:]; rest[0].Kind == token.EOF || rest[1].Is("endif") {
			break
		}
		if p.Force[p.branchID(&rest[0])] {
			return true
		}
	}
	return false
}

// branchLen returns the number of tokens before the directive that ends the current branch.
func branchLen(tokens []token.Token) int {
	depth := 0
	for i := range len(tokens) - 1 {
		if !startsDirective(&tokens[i]) || tokens[i+1].Flags&token.LineStart != 0 {
			continue
		}
		switch name := tokens[i+1].Text; name {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "elifdef", "elifndef", "else", "endif":
			if depth == 0 {
				return i
			}
			if name == "endif" {
				depth--
			}
		}
	}
	return len(tokens) - 1
}

// isLiteral reports whether a condition is settled whatever is defined.
func isLiteral(condition token.Range) bool {
	if len(condition) > 1 && condition[0].Text == "0" && condition[1].Kind == token.AndAnd {
		return true
	}
	return len(condition) > 0 && !slices.ContainsFunc(condition, func(t token.Token) bool {
		return t.Kind == token.Ident && t.Text != "true" && t.Text != "false"
	})
}

// test evaluates the condition of a directive, and records what was amiss.
func (p *preprocessor) test(line token.Range) bool {
	e := p.evaluate(line)
	for _, name := range e.undefined {
		if !p.undefined[name.Text] {
			p.undefined[name.Text] = true
			p.result.Undefined = append(p.result.Undefined, name)
		}
	}
	if e.unknown {
		p.problem(Undecided, &line[0], "the condition is not known")
	} else if e.malformed {
		p.problem(Malformed, &line[0], "malformed condition of '#"+line[1].Text+"'")
	}
	return e.holds
}

// definesFor returns the fewest names to define for a directive's condition to come out as wanted.
func (p *preprocessor) definesFor(line token.Range, want bool) []string {
	const most = 4
	problems := len(p.result.Problems)
	var names, best []string
	for _, name := range p.evaluate(line).undefined {
		if _, removed := p.result.macros[name.Text]; !removed && len(names) < most && !slices.Contains(names, name.Text) {
			names = append(names, name.Text)
		}
	}
	for set := uint(1); set < 1<<len(names); set++ {
		if best != nil && bits.OnesCount(set) >= len(best) {
			continue
		}
		var tried []string
		for i, name := range names {
			if set&(1<<i) != 0 {
				tried = append(tried, name)
				p.result.macros[name] = &Macro{Name: name, Body: token.Range{{Kind: token.Number, Text: "1"}}}
			}
		}
		if e := p.evaluate(line); !e.malformed && e.holds == want {
			best = tried
		}
		for _, name := range tried {
			delete(p.result.macros, name)
		}
	}
	p.result.Problems = p.result.Problems[:problems]
	return best
}

func (p *preprocessor) evaluate(line token.Range) evaluator {
	e := evaluator{p: p, rest: line[2:]}
	switch directive := line[1].Text; {
	case directive == "else":
		e.holds = true
	case strings.HasSuffix(directive, "def"):
		e.holds = e.defined() != strings.HasSuffix(directive, "ndef")
	default:
		p.testing = true
		expanded := p.expandAll(p.buffer(), e.rest)
		p.testing = false
		e.rest = expanded
		value := e.comma()
		e.malformed = e.malformed || len(e.rest) > 0
		e.holds = value.n != 0 && !e.malformed
		p.release(expanded)
	}
	return e
}
