package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// maxSalvageDepth bounds the scopes within which broken code is parsed again, since each level parses all below it.
const maxSalvageDepth = 32

// salvage gives a cross-reference the declarations and blocks of a statement or declaration that did not parse.
func (c *checker) salvage(tokens token.Range) {
	if c.recorder == nil || len(tokens) == 0 || c.depth > maxSalvageDepth {
		return
	}
	head, block := tokens, token.Range(nil)
	for i := 1; i < len(tokens) && block == nil; i++ {
		if tokens[i].Kind == token.LBrace && tokens[i-1].Kind != token.Assign {
			head, block = tokens[:i], tokens[i:]
		}
	}
	open := slices.IndexFunc(head, func(t token.Token) bool { return t.Kind == token.LParen })
	if c.fn == nil && (block != nil || open > 1 && !slices.ContainsFunc(head[:open], func(t token.Token) bool { return t.Kind == token.Assign })) {
		head = c.salvageFunction(head, tokens)
		defer func() { c.fn = nil }()
		defer c.leave(c.enter(tokens))
	} else if block != nil {
		defer c.leave(c.enter(tokens))
	}
	for len(head) > 0 {
		n := c.declaratorLen(head)
		if n > 1 && !c.salvageVariable(slices.Concat(head[:n], lengthsOf(head[n:]))) && head[n:].First().Kind == token.LBracket {
			c.salvageVariable(slices.Concat(head[:n], lex("[]")))
		}
		head = head[max(n, 1):]
	}
	if block != nil {
		if body := c.parseBlock(block); body != nil {
			c.block(body)
		}
	}
}

// salvageFunction enters the function whose head is broken, and returns what follows its name.
func (c *checker) salvageFunction(head, whole token.Range) token.Range {
	f := &tree.Func{Result: tree.UnknownType}
	defer func() { c.fn = f }()
	for i := 1; i+1 < len(head); i++ {
		if head[i].Kind == token.Ident && head[i+1].Kind == token.LParen && !strings.HasPrefix(head[i].Text, "__attribute") && head[i-1].Kind != token.LParen {
			f.Name, f.At = head[i].Text, head[i].Span()
			f.Kernel = slices.ContainsFunc(head[:i], func(t token.Token) bool { return t.Is("kernel") || t.Is("__kernel") })
			c.declare(f.Name, &symbol{funcs: []*tree.Func{f}}, false)
			c.recorder.function(f, &head[i], whole, true)
			return head[i+1:]
		}
	}
	return head
}

// declaratorLen returns how many tokens make a type and the name that it declares, or 0 if they start with no type.
func (c *checker) declaratorLen(tokens token.Range) int {
	isTypeWord := func(t *token.Token) bool {
		return t.Kind == token.Ident && (c.isTypeName(t.Text) || slices.Contains(typeKeywords, strings.TrimPrefix(t.Text, "__")))
	}
	n := 0
	for n < len(tokens) && (isTypeWord(&tokens[n]) || n > 0 && (tokens[n].Kind == token.Star || isTagKeyword(&tokens[n-1]))) {
		n++
	}
	if n > 0 && tokens[n:].First().Kind == token.Ident {
		n++
	}
	return n
}

// lengthsOf returns the lengths in brackets that some tokens start with.
func lengthsOf(tokens token.Range) token.Range {
	n := 0
	for tokens[n:].First().Kind == token.LBracket {
		end := slices.IndexFunc(tokens[n:], func(t token.Token) bool { return t.Kind == token.RBracket })
		if end < 0 {
			return tokens[:n+1]
		}
		n += end + 1
	}
	return tokens[:n]
}

// salvageVariable reports whether some tokens declare one.
func (c *checker) salvageVariable(tokens token.Range) bool {
	for _, decl := range c.parseDeclarations(slices.Concat(tokens, lex(";"))) {
		if v, ok := decl.(*ast.VarDecl); ok {
			return c.variable(v) != nil
		}
	}
	return false
}

var typeKeywords = []string{
	"const", "volatile", "restrict", "signed", "unsigned", "struct", "union", "enum", "static",
	"global", "local", "constant", "private", "read_only", "write_only", "read_write",
}

func isTagKeyword(t *token.Token) bool { return t.Is("struct") || t.Is("union") || t.Is("enum") }
