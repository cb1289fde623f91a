package mutation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
)

// spellingRewrites change how kernels are spelled.
func spellingRewrites() []Rewrite {
	inKernels := func(name string, change func(statement) string) Rewrite {
		return Rewrite{name, func(p Program) Program {
			return p.editKernels(func(text string) string { return restructure(text, change) })
		}}
	}
	return []Rewrite{
		inKernels("compound", respellCompound),
		inKernels("pointer", func(s statement) string { return s.replaced(s.expressions(), indexToPointer) }),
		inKernels("temporary", indexToTemporary),
		inKernels("swap-operands", func(s statement) string { return s.replaced(s.expressions(), swapOperands) }),
		inKernels("ternary", respellChoice),
		{"underscores", func(p Program) Program { return p.editKernels(toggleUnderscores) }},
	}
}

// expressions returns those of the statement itself, and not of the statements in it.
func (s statement) expressions() []code {
	left, operator, right := s.assignment()
	switch {
	case s.keyword == "for":
		return s.head.split(";")[1:]
	case s.keyword != "":
		return []code{s.head}
	case s.at(0) == "return":
		return []code{s.cut(1, s.len()-1)}
	case operator != "" && s.declares():
		return []code{right}
	case operator != "":
		return []code{left, right}
	case s.declares():
		return nil
	}
	return []code{s.cut(0, s.len()-1)}
}

// respellCompound turns "x += y" into "x = x + (y)" and "x++" into "x += 1".
func respellCompound(s statement) string {
	if left, operator, right := s.assignment(); len(operator) > 1 && left.changesNothing() {
		return fmt.Sprintf("%s = %[1]s %s (%s);", left, strings.TrimSuffix(operator, "="), right)
	}
	step := s.cut(0, max(s.len()-1, 0))
	if clauses := s.head.split(";"); s.keyword == "for" {
		step = clauses[len(clauses)-1]
	}
	i := step.find("++", "--")
	if step.len() != 2 || i < 0 {
		return s.String()
	}
	return s.replaced([]code{step}, func(code) string { return fmt.Sprintf("%s %c= 1", step.at(1-i), step.at(i)[0]) })
}

func indexToPointer(e code) string {
	var elements []code
	for i := 0; i < e.len(); i++ {
		if e.isName(i) && e.at(i+1) == "[" && e.at(i-1) != "." && e.at(i-1) != "->" {
			elements = append(elements, e.cut(i, e.after(i+1)))
			i = e.after(i+1) - 1
		}
	}
	return e.replaced(elements, func(element code) string {
		return fmt.Sprintf("(*(%s + (%s)))", element.at(0), indexToPointer(element.inside(1)))
	})
}

func indexToTemporary(s statement) string {
	left, operator, right := s.assignment()
	if operator == "" || left.at(1) != "[" || !right.changesNothing() {
		return s.String()
	}
	return fmt.Sprintf("{ const long at_ = %s; %s[at_] %s }", left.inside(1), left.at(0), s.from(left.after(1)))
}

var (
	mirrored = map[string]string{"+": "+", "*": "*", "&": "&", "|": "|", "^": "^", "==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
	castType = regexp.MustCompile(`^(?:unsigned|size_t|u?(?:char|short|int|long)\d*|(?:float|double|half)\d*|.*\*)$`)
)

// swapOperands mirrors each operator that allows it.
func swapOperands(e code) string {
	if e.find("?", ",") >= 0 || !e.changesNothing() {
		return e.String()
	}
	top, groups := -1, []code(nil)
	for i, operand := 0, false; i < e.len(); i = e.after(i) {
		precedence := e.tokens[i].Kind.Precedence()
		if operand && precedence > 0 && (top < 0 || precedence <= e.tokens[top].Kind.Precedence()) {
			top = i
		}
		operand = precedence == 0 && e.tokens[i].Kind != token.Not && e.tokens[i].Kind != token.Tilde
		if e.at(i) == "(" || e.at(i) == "[" {
			if operand = e.isName(i-1) || !castType.MatchString(e.inside(i).String()); operand {
				groups = append(groups, e.inside(i).split(",")...)
			}
		}
	}
	if top < 0 {
		return e.replaced(groups, swapOperands)
	}
	left, right := swapOperands(e.cut(0, top)), swapOperands(e.from(top+1))
	if mirror, ok := mirrored[e.at(top)]; ok {
		return fmt.Sprintf("(%s) %s (%s)", right, mirror, left)
	}
	return fmt.Sprintf("(%s) %s (%s)", left, e.at(top), right)
}

// respellChoice turns "x = c ? a : b" into an if, and an if that only sets a variable into that.
func respellChoice(s statement) string {
	if s.isPlainIf() && len(s.parts) == 1 {
		if left, operator, right := firstStatement(s.parts[0]).assignment(); operator == "=" && left.len() == 1 {
			return fmt.Sprintf("%s = (%s) ? (%s) : %[1]s;", left, s.head, right)
		}
	}
	left, operator, right := s.assignment()
	question, colon := right.find("?"), right.find(":")
	if question < 0 || len(right.split("?")) > 2 {
		return s.String()
	}
	choice := func(target string) string {
		return fmt.Sprintf("{ if (%s) %s %s %s; else %[2]s %[3]s %[5]s; }",
			right.cut(0, question), target, operator, right.cut(question+1, colon), right.from(colon+1))
	}
	if !s.declares() {
		return choice(left.String())
	}
	return strings.TrimPrefix(left.String(), "const ") + "; " + choice(left.at(left.len()-1))
}

func toggleUnderscores(text string) string {
	return replaceNames(text, func(name string) string {
		bare, long := strings.CutPrefix(name, "__")
		switch {
		case !slices.Contains([]string{"kernel", "global", "local", "constant", "private", "read_only", "write_only"}, bare):
			return name
		case long:
			return bare
		}
		return "__" + name
	})
}
