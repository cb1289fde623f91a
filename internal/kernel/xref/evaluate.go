package xref

import (
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// maxExpansion bounds the tokens that are expanded and typed for one question.
const maxExpansion = 2000

// Expand replaces the macros in some tokens as it would be done at the cursor. It gives up if they grow too many.
func (c Cursor) Expand(tokens token.Range) (expanded token.Range) {
	var err error
	defer token.CatchLimit(&err)
	expander := pp.NewExpander(tokens, func(name string) token.Range {
		if s := c.Lookup(name, Macro); s != nil {
			return s.Declaration
		}
		return nil
	})
	for t := expander.Next(); t.Kind != token.EOF; t = expander.Next() {
		if expanded = append(expanded, t); len(expanded) > maxExpansion {
			return nil
		}
	}
	return expanded
}

// Evaluate types some tokens as an expression at the cursor. It returns nil if they are none, or if its type is not known.
func (c Cursor) Evaluate(tokens token.Range) tree.Expr {
	expanded := c.Expand(tokens)
	if len(expanded) == 0 {
		return nil
	}
	var locals []*Symbol
	for name := range expanded.Idents() {
		if s := c.Lookup(name, ordinary...); s != nil && s.IsLocal() && !slices.Contains(locals, s) {
			locals = append(locals, s)
		}
	}
	if x := c.Compile(expanded, locals); x != nil && x.Type().Kind != tree.Unknown {
		return x
	}
	return nil
}

// IsMember reports whether the cursor follows . or ->.
func (c Cursor) IsMember() bool { return isAccess(c.Before.Last()) }

func isAccess(t *token.Token) bool { return t.Kind == token.Dot || t.Kind == token.Arrow }

// Owner returns the type whose member or component is named at the cursor, or nil.
func (c Cursor) Owner() *tree.Type {
	x := c.Evaluate(lastOperand(c.Before[:len(c.Before)-1]))
	if x == nil {
		return nil
	}
	t := x.Type()
	if isIndirect := t.Kind == tree.Pointer || t.Kind == tree.Array; isIndirect != (c.Before.Last().Kind == token.Arrow) {
		return nil
	} else if isIndirect {
		return t.Elem
	}
	return t
}

// Members yields those of a struct or union, which may be nil, and those of its anonymous members.
func (x *Index) Members(t *tree.Type) iter.Seq[*Symbol] {
	return func(yield func(*Symbol) bool) { x.members(t, yield) }
}

func (x *Index) members(t *tree.Type, yield func(*Symbol) bool) bool {
	record := x.Records[t]
	if record == nil {
		return true
	}
	for _, member := range record.Children {
		if !yield(member) {
			return false
		}
	}
	return !slices.ContainsFunc(t.Fields, func(f *tree.Field) bool { return f.Name == "" && !x.members(f.Type, yield) })
}

// lastOperand returns the postfix expression that some tokens end with.
func lastOperand(tokens token.Range) token.Range {
	start := len(tokens)
	for start > 0 {
		switch tokens[start-1].Kind {
		case token.Ident:
			if start--; !isAccess(tokens[:start].Last()) {
				return tokens[start:]
			}
			start--
		case token.RParen, token.RBracket:
			if start = Opener(tokens[:start]); start < 0 {
				return nil
			}
			// What comes before the start of a line is more likely a directive than a callee.
			if open := &tokens[start]; open.Kind == token.LParen && (open.Flags&token.LineStart != 0 || !endsCallee(tokens[:start])) {
				return tokens[start:]
			}
		default:
			return nil
		}
	}
	return nil
}

// endsCallee reports whether a parenthesis after some tokens starts the arguments of a call, or the parts of a vector literal.
func endsCallee(tokens token.Range) bool {
	last := tokens.Last()
	if last.Kind == token.RParen {
		open := Opener(tokens)
		return open >= 0 && open == len(tokens)-3 && !startsStatement(tokens[:open].Last())
	}
	return last.Kind == token.Ident && !startsStatement(last)
}

func startsStatement(t *token.Token) bool {
	return t.Kind == token.Ident && slices.Contains([]string{"if", "else", "for", "while", "do", "switch", "case", "return"}, t.Text)
}

// Opener returns the index of the bracket that the last of some tokens closes, or -1.
func Opener(tokens token.Range) int {
	closer, depth := tokens.Last().Kind, 0
	for i := len(tokens) - 1; i >= 0; i-- {
		if kind := tokens[i].Kind; kind == closer {
			depth++
		} else if kind.Closer() == closer {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// WithArguments returns the word with the arguments in parentheses that follow it, if there are any.
func (c Cursor) WithArguments() token.Range {
	tokens, depth := c.After(), 0
	if tokens[1].Kind != token.LParen {
		return tokens[:1]
	}
	for i := 1; i < min(len(tokens), maxExpansion); i++ {
		switch tokens[i].Kind {
		case token.LParen:
			depth++
		case token.RParen:
			if depth--; depth == 0 {
				return tokens[:i+1]
			}
		}
	}
	return tokens[:1]
}

// OpenCall returns the innermost parenthesis of the last statement of some tokens that is not closed, or -1,
// and the number of the argument that they end in.
func OpenCall(tokens token.Range) (open, argument int) {
	for i := len(tokens) - 1; i >= 0; i-- {
		switch tokens[i].Kind {
		case token.LParen:
			return i, argument
		case token.RParen, token.RBracket:
			i = Opener(tokens[:i+1])
		case token.LBracket:
			argument = 0
		case token.Comma:
			argument++
		case token.Semicolon, token.LBrace, token.RBrace:
			return -1, 0
		}
	}
	return -1, 0
}
