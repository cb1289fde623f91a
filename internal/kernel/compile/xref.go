package compile

import (
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// CrossReference compiles a program, without those linked to it, for its names alone. It makes what it can
// of code that does not parse. Some branches may be taken whatever their conditions say.
func CrossReference(program clc.Program, force []pp.BranchID, files source.Reader) *xref.Index {
	c := newChecker(newLinker(files, false), program, false)
	x := &xref.Index{Before20: c.before20(), Named: map[string][]*xref.Symbol{}, Records: map[*tree.Type]*xref.Symbol{}}
	c.recorder = newRecorder(x, &c.options)
	// Its findings are dropped, so no time is spent on weighing doubt or on advice for unknown names.
	c.open, c.uncertainty.names = true, map[string]bool{}

	config := c.options.config(program, predefined(c.options.version), files)
	config.Observer, config.Force = c.recorder, map[pp.BranchID]bool{}
	for _, id := range force {
		config.Force[id] = true
	}
	text, err := pp.Run(c.home.File, program.Source, config)
	if err != nil {
		return new(xref.Index)
	}
	file, err := parse.File(slices.DeleteFunc(text.Tokens, isWideSpace), token.OpenCL)
	if err != nil {
		return new(xref.Index)
	}
	c.passedOver(file.Guessed)
	for _, decl := range file.Decls {
		c.topLevel(decl)
	}
	x.Includes, x.Inactive = text.Includes, text.Inactive
	x.Settled = len(c.unknown) == 0 && len(text.Undefined) == 0 && !slices.ContainsFunc(text.Includes, pp.Include.Missing)
	c.recorder = nil
	var mu sync.Mutex
	x.Compile = func(expression token.Range, locals []*xref.Symbol) tree.Expr {
		mu.Lock()
		defer mu.Unlock()
		return c.expression(expression, locals)
	}
	return x
}

// expression types some tokens after the end of the program, with some local symbols brought back.
func (c *checker) expression(tokens token.Range, locals []*xref.Symbol) tree.Expr {
	c.fn = &tree.Func{Result: tree.VoidType}
	defer c.leave(c.enter(nil))
	for _, s := range locals {
		meaning := &symbol{variable: s.Var, value: s.Value}
		if s.Kind == xref.Typedef {
			meaning.typ.Type = s.Type
		}
		c.declare(s.Name, meaning, false)
	}
	if body := c.parseBlock(slices.Concat(lex("{ ("), tokens, lex(") ; }"))); body != nil && len(body.Stmts) == 1 {
		if s, ok := body.Stmts[0].(*ast.ExprStmt); ok {
			return c.object(s.X)
		}
	}
	return nil
}

// parseBlock parses tokens that start with a brace, knowing which of their names are types. It may return nil.
func (c *checker) parseBlock(tokens token.Range) *ast.Block {
	decls := c.parseDeclarations(slices.Concat(lex("void f ( )"), tokens))
	if len(decls) > 0 {
		if f, ok := decls[0].(*ast.FuncDecl); ok {
			return f.Body
		}
	}
	return nil
}

func (c *checker) parseDeclarations(tokens token.Range) []ast.Decl {
	var types []string
	for name := range tokens.Idents() {
		if s := c.symbols[name]; s != nil && s.typ.Type != nil && !slices.Contains(types, "typedef int "+name+";") {
			types = append(types, "typedef int "+name+";")
		}
	}
	file, err := parse.File(slices.Concat(lex(strings.Join(types, "")), tokens, token.Range{endOfText}), token.OpenCL)
	if err != nil {
		return nil
	}
	return file.Decls[min(len(types), len(file.Decls)):]
}

var endOfText = token.Token{Flags: token.LineStart}

// lex returns the tokens of text that is written nowhere.
func lex(text string) token.Range {
	tokens := token.Lex(token.NewFile("", source.Text{Bytes: text}))
	return tokens[:len(tokens)-1]
}
