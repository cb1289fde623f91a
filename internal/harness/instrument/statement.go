package instrument

import (
	"fmt"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// largestWatched bounds the private variables whose bytes are followed.
const largestWatched = 1024

func (r *rewriter) stmt(s tree.Stmt) (string, bool) {
	if r.options.Variant == Dry {
		if text, ok := r.dryStmt(s); ok {
			return text, true
		}
	}
	switch s := s.(type) {
	case *tree.Decl:
		return r.declaration(s), true
	case *tree.Loop:
		if r.options.Replay {
			return r.limitedLoop(s), true
		}
	case *tree.Label:
		r.labels[s.Name] = true
	case *tree.Goto:
		if r.labels[s.Label] && r.options.Replay {
			return fmt.Sprintf("if (cllint_step(cllint, %t)) goto %s;\n", r.facts.meets(r.function.Body), s.Label), true
		}
	case *tree.Return:
		if r.function == r.Kernel && s.Value == nil {
			return "goto cllint_done;\n", true
		}
	}
	return "", false
}

func (r *rewriter) declaration(s *tree.Decl) string {
	v, function := s.Var, r.function
	if v.Space == tree.Constant {
		r.function = nil
	}
	text := r.printer.PlainStmt(s)
	r.function = function
	switch {
	case v.Space == tree.Local:
		text += r.register(v)
	case r.watched(v):
		text += fmt.Sprintf("uchar %s[%d] = {0};\n", setName(v), v.Type.Size)
	}
	if hasOrigin(v) && v.Init != nil {
		text += originName(v) + " = " + r.origin(v.Init) + ";\n"
	}
	return text
}

// watched reports whether reads of a private variable before its first write are looked for.
func (r *rewriter) watched(v *tree.Var) bool {
	t := v.Type
	element := t.Innermost()
	// A switch or goto may jump past the declaration, and with it past the clearing of the record.
	return r.options.Variant == Deep && r.options.Checks&UnsetCheck != 0 && v.Space == tree.Private && v.Init == nil &&
		!v.Param && !v.Static && t.Size <= largestWatched && !r.facts.jumps &&
		isData(element) && element.Kind != tree.Pointer && (t.Kind == tree.Array || r.options.Scalars)
}

func (r *rewriter) limitedLoop(s *tree.Loop) string {
	step := fmt.Sprintf("cllint_step(cllint, %t)", r.facts.meets(s))
	limited := *s
	limited.Cond = &tree.Bad{}
	if s.Cond != nil {
		step = "(" + r.printer.Expr(s.Cond) + ") && " + step
	}
	r.written[limited.Cond] = step
	return r.printer.PlainStmt(&limited)
}
