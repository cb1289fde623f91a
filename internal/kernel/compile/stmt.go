package compile

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

func place(n ast.Node) tree.Place { return tree.Place{At: n.Span()} }

func (c *checker) statements(stmts []ast.Stmt) []tree.Stmt {
	list := make([]tree.Stmt, 0, len(stmts))
	for _, s := range stmts {
		decls, ok := s.(*ast.DeclStmt)
		if !ok {
			list = append(list, c.statement(s))
			continue
		}
		for _, d := range decls.Decls {
			if made := c.declaration(d); made != nil {
				list = append(list, made)
			}
		}
	}
	return list
}

func (c *checker) block(s ast.Stmt) *tree.Block {
	stmts := []ast.Stmt{s}
	if block, ok := s.(*ast.Block); ok {
		stmts = block.Stmts
		c.recorder.block(block)
	}
	defer c.leave(c.enter(s.Tokens()))
	return &tree.Block{Place: place(s), List: c.statements(stmts)}
}

func (c *checker) statement(s ast.Stmt) tree.Stmt {
	switch s := s.(type) {
	case nil:
		return nil
	case *ast.Block, *ast.DeclStmt:
		return c.block(s)
	case *ast.Empty:
		return &tree.Block{Place: place(s)}
	case *ast.ExprStmt:
		return c.exprStmt(s)
	case *ast.If:
		return &tree.If{Place: place(s), Cond: c.condition(s.Cond), Then: c.substatement(s.Then), Else: c.substatement(s.Else)}
	case *ast.While:
		return &tree.Loop{Place: place(s), Cond: c.condition(s.Cond), Body: c.loopBody(s.Body)}
	case *ast.Do:
		return &tree.Loop{Place: place(s), Body: c.loopBody(s.Body), Cond: c.condition(s.Cond), TestLast: true}
	case *ast.For:
		return c.forLoop(s)
	case *ast.Switch:
		return c.switchStmt(s)
	case *ast.Case:
		return c.caseLabel(s)
	case *ast.Label:
		c.jumps.labels = append(c.jumps.labels, s)
		return &tree.Label{Place: place(s), Name: s.Name}
	case *ast.Goto:
		c.jumps.gotos = append(c.jumps.gotos, s)
		return &tree.Goto{Place: place(s), Label: s.Label}
	case *ast.Break:
		return c.jump(s, c.loops+len(c.switches) > 0, &tree.Break{Place: place(s)})
	case *ast.Continue:
		return c.jump(s, c.loops > 0, &tree.Continue{Place: place(s)})
	case *ast.Return:
		return c.returnStmt(s)
	case *ast.MacroLoop:
		c.value(s.Head)
		c.loopBody(s.Body)
	case *ast.Bad:
		c.unreadable(s)
		c.salvage(s.Range)
	default:
		c.gap(finding.KernelNotUnderstood, s.Span(), "the kernel statement that starts with '%s' is not analysed", s.First().Text)
	}
	return c.badStmt(s)
}

func (c *checker) badStmt(s ast.Stmt) tree.Stmt {
	c.cannotType(s.Span())
	return &tree.BadStmt{Place: place(s)}
}

func (c *checker) exprStmt(s *ast.ExprStmt) tree.Stmt {
	x := c.value(s.X)
	if bad, ok := x.(*tree.Bad); ok && bad.Name != "" && c.open && !isVendorName(bad.Name) {
		// The name may be a macro that declares, returns or holds a barrier.
		return &tree.Block{Place: place(s), List: []tree.Stmt{&tree.ExprStmt{Place: place(s), X: x}, c.badStmt(s)}}
	}
	return &tree.ExprStmt{Place: place(s), X: x}
}

func (c *checker) condition(e ast.Expr) tree.Expr {
	if e == nil {
		return nil
	}
	value := c.value(e)
	if t := value.Type(); t.Kind == tree.Vector || t.IsRecord() {
		help := ""
		if t.Kind == tree.Vector {
			help = "reduce it with any() or all()"
		}
		c.reject(e, help, "the condition '%s' is %s, not a scalar", e.Source(), t)
		return c.inert(e, value)
	} else if hasNoOperators(t) {
		c.forbid(e, "", "the condition '%s' is %s, not a scalar", e.Source(), t)
	}
	return value
}

func (c *checker) loopBody(s ast.Stmt) tree.Stmt {
	c.loops++
	defer func() { c.loops-- }()
	return c.substatement(s)
}

func (c *checker) forLoop(s *ast.For) tree.Stmt {
	defer c.leave(c.enter(s.Range))
	loop := &tree.Loop{Place: place(s)}
	if _, empty := s.Init.(*ast.Empty); s.Init != nil && !empty {
		loop.Init = c.statements([]ast.Stmt{s.Init})
	}
	loop.Cond = c.condition(s.Cond)
	if s.Post != nil {
		loop.Post = c.value(s.Post)
	}
	loop.Body = c.loopBody(s.Body)
	return loop
}

func (c *checker) switchStmt(s *ast.Switch) tree.Stmt {
	tag := c.value(s.Cond)
	if t := tag.Type(); !t.IsInteger() && t.Kind != tree.Unknown {
		c.forbid(s.Cond, "", "the switch is on '%s', which is %s, not an integer", s.Cond.Source(), t)
	}
	made := &tree.Switch{Place: place(s), Tag: c.convert(tag, promoted(tag.Type()))}
	c.switches = append(c.switches, made)
	made.Body = c.block(s.Body)
	c.switches = c.switches[:len(c.switches)-1]
	if slices.Contains(made.Cases, nil) {
		return c.badStmt(s)
	}
	return made
}

// caseLabel adds a case to its switch, or nil if its value is not known.
func (c *checker) caseLabel(s *ast.Case) tree.Stmt {
	if len(c.switches) == 0 {
		if c.seesWholeFunction() {
			c.forbid(s, "", "'%s' is not inside a switch", s.First().Text)
		}
		return c.badStmt(s)
	}
	owner := c.switches[len(c.switches)-1]
	label := &tree.Case{Place: place(s), Default: s.Value == nil}
	known := true
	if s.Value != nil {
		label.Low, known = c.integerConstant(s.Value)
		label.Low = owner.Tag.Type().Wrap(label.Low)
		label.High = label.Low
	}
	if s.Upto != nil && known {
		label.High, known = tree.IntValue(c.value(s.Upto))
	}
	if !known {
		owner.Cases = append(owner.Cases, nil)
		return c.badStmt(s)
	}
	c.checkCase(s, owner, label)
	owner.Cases = append(owner.Cases, label)
	return label
}

func (c *checker) jump(s ast.Stmt, enclosed bool, made tree.Stmt) tree.Stmt {
	if enclosed {
		return made
	}
	if c.seesWholeFunction() {
		c.reject(s, "a work-item ends with 'return'", "'%s' is not inside a loop", s.First().Text)
	}
	return c.badStmt(s)
}

func (c *checker) returnStmt(s *ast.Return) tree.Stmt {
	made := &tree.Return{Place: place(s)}
	var value tree.Expr
	if s.X != nil {
		value = c.value(s.X)
		made.Value = c.assignable(s.X, value, c.fn.Result)
	}
	c.checkReturn(s, value)
	return made
}
