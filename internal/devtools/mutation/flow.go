package mutation

import (
	"fmt"
	"slices"
)

// flowRewrites change the control flow of hosts and kernels.
func flowRewrites() []Rewrite {
	everywhere := func(name string, change func(statement) string) Rewrite {
		edit := func(text string) string { return restructure(text, change) }
		return Rewrite{name, func(p Program) Program { return p.editHosts(edit).editKernels(edit) }}
	}
	return []Rewrite{
		everywhere("swap-branches", swapBranches),
		everywhere("while", forToWhile),
		everywhere("break", testInBody),
		everywhere("nest", nestAfterGuard),
		everywhere("flag", testToVariable),
		everywhere("do-once", doOnce),
	}
}

// isPlainIf leaves out an if that declares a variable in its test.
func (s statement) isPlainIf() bool { return s.keyword == "if" && s.head.find("=", ";") < 0 }

// orElse returns the else branch of an if, which may be empty.
func (s statement) orElse() code {
	if len(s.parts) < 2 {
		return code{}
	}
	return s.parts[1]
}

func swapBranches(s statement) string {
	if !s.isPlainIf() {
		return s.String()
	}
	return fmt.Sprintf("if (!(%s)) {\n%s\n} else {\n%s\n}", s.head, s.orElse(), s.parts[0])
}

func forToWhile(s statement) string {
	clauses := s.head.split(";")
	if s.keyword != "for" || len(clauses) != 3 || clauses[1].len() == 0 || s.has("continue") {
		return s.String()
	}
	return fmt.Sprintf("{\n%s;\nwhile (%s) {\n%s\n%s;\n}\n}", clauses[0], clauses[1], s.parts[0], clauses[2])
}

// testInBody makes a loop endless, and leaves it with a break.
func testInBody(s statement) string {
	clauses := s.head.split(";")
	if s.keyword == "while" {
		clauses = []code{{}, s.head, {}}
	}
	if len(clauses) != 3 || clauses[1].len() == 0 {
		return s.String()
	}
	return fmt.Sprintf("for (%s;; %s) {\nif (!(%s)) break;\n%s\n}", clauses[0], clauses[2], clauses[1], s.parts[0])
}

// nestAfterGuard moves what follows an early exit into the other branch of its test.
func nestAfterGuard(s statement) string {
	if s.keyword != "{" || slices.ContainsFunc(s.parts, func(c code) bool { return firstStatement(c).keyword == ":" }) {
		return s.String()
	}
	var rest string
	for _, part := range slices.Backward(s.parts) {
		if guard := firstStatement(part); guard.isPlainIf() && len(guard.parts) == 1 && exits(guard.parts[0]) && rest != "" {
			rest = fmt.Sprintf("if (!(%s)) {\n%s} else %s\n", guard.head, rest, guard.parts[0])
		} else {
			rest = part.String() + "\n" + rest
		}
	}
	return "{\n" + rest + "}"
}

func exits(c code) bool {
	if s := firstStatement(c); s.keyword == "{" && len(s.parts) > 0 {
		return exits(s.parts[len(s.parts)-1])
	}
	return slices.Contains([]string{"return", "continue", "break", "goto", "throw", "exit"}, c.at(0))
}

func testToVariable(s statement) string {
	if !s.isPlainIf() {
		return s.String()
	}
	return fmt.Sprintf("{\nconst int holds_ = !!(%s);\nif (holds_) %s\n}", s.head, s.from(s.after(1)))
}

// doOnce wraps statements as a macro would.
func doOnce(s statement) string {
	if s.keyword == "{" || s.keyword == ":" || s.keyword == "" && s.declares() || s.has("break", "continue") {
		return s.String()
	}
	return fmt.Sprintf("do { %s } while (0);", s)
}
