package prescan

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/loader"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

type skimmer struct {
	lexer
	path     string
	wrappers map[string]string
	pointers func(name string, at source.Span) *clapi.Function // may be nil
	file     *File
	outside  *Func

	nesting
	declared     string    // the function declared last, whose body may yet follow in the old style
	conditionals []nesting // as it was at each open #if

	// Positions are worked out only for sites, by counting on from the last one.
	line               int32
	counted, lineStart int
}

// nesting is where in the file's structure the skimmer is.
type nesting struct {
	body   *Func // the function whose braces are open, if any
	braces int   // open within body
	head   head
}

// A head is what has been seen of a declaration outside any function.
type head struct {
	parens                 int
	function               string // the name before the parameters
	typed                  bool
	method                 bool // of Objective-C
	static, external       bool
	assigned, initialisers bool
}

// A window holds the latest lexemes. The one that is judged is the last but one.
type window struct {
	earliest lexeme
	before   [2]lexeme
	name     lexeme
}

func (w *window) push(next lexeme) {
	w.earliest, w.before[0], w.before[1], w.name = w.before[0], w.before[1], w.name, next
}

func (s *skimmer) begin(f Func) *Func {
	s.file.Funcs = append(s.file.Funcs, &f)
	return &f
}

func (s *skimmer) run() {
	var w window
	for next := s.next(); next.text != ""; next = s.next() {
		if next.text == "#" {
			w.name.word = false // it stands before the directive's own sites, so it cannot be one
			s.readDirective()
			continue
		}
		if next.word && isTypeOrConstant(next.text) {
			s.file.Typed, s.head.typed = true, true
			if s.body != nil {
				s.body.Typed = true
			}
		}
		if next.word && !s.file.Kernel.IsValid() && (next.text == "__global" || startsKernel(next.text, s.text[s.off:], s.ofOpenCL)) {
			ahead := *s // the window may yet hold a site
			s.file.Kernel = ahead.spanOf(next)
		}
		if w.name.word && next.text != "(" && len(w.name.text) >= len("clFlush") && !s.file.Refers {
			s.file.Refers = loader.TypeOf(w.name.text) != nil
		}
		if s.body != nil {
			s.use(s.body, &w, next.text)
			s.inBody(next.text)
		} else {
			s.inDeclaration(&w, next)
		}
		w.push(next)
	}
}

// use judges the window's name, now that what follows it is known.
func (s *skimmer) use(f *Func, w *window, after string) {
	name := w.name.text
	if !w.name.word {
		s.file.CPP = s.file.CPP || name == ":" && after == ":" && w.before[1].word
		return
	}
	if after == ")" && (w.before[1].text == ">" || w.before[1].text == "." || w.before[1].text == "*" && isDereference(w)) && s.peek() == "(" {
		after = "(" // (table->call)(arguments) or (*call)(arguments)
	}
	if after == "(" || after == "," {
		s.site(f, w.name, w.before, after)
	}
	if name == "cl" && (after == ":" || w.before[1].text == "namespace") {
		s.file.Bindings, f.Bindings = true, true
	}
	// Classes and macros are used without parentheses, and mostly start with a capital.
	if after == "(" && !isControl(name) || name[0]-'A' < 26 {
		f.Uses = append(f.Uses, name)
	}
}

// isDereference tells "(*name)" in an expression from the same in a declaration, which follows a type.
func isDereference(w *window) bool {
	return w.before[0].text == "(" && (w.earliest.text == "return" || !w.earliest.word && w.earliest.text != "*")
}

func isTypeOrConstant(name string) bool {
	return len(name) > 3 && name[2] == '_' && (name[:2] == "cl" && clapi.LookupType(name) != nil || name[:2] == "CL" && clapi.LookupConstant(name) != nil)
}

func isControl(name string) bool {
	switch name {
	case "if", "for", "while", "switch", "return", "sizeof", "catch":
		return true
	}
	return false
}

func (s *skimmer) inBody(text string) {
	switch text {
	case "{":
		s.braces++
	case "}":
		if s.braces--; s.braces == 0 {
			if s.body != s.outside {
				s.head = head{}
			}
			s.body = nil
		}
	}
}

func (s *skimmer) inDeclaration(w *window, next lexeme) {
	h := &s.head
	if h.assigned || h.initialisers || w.name.text == "cl" || w.before[1].text == ";" && h.parens == 0 || isStatement(w, next) {
		s.use(s.outside, w, next.text)
	}
	switch text := next.text; {
	case text == "(" && h.parens == 0 && !h.assigned && (w.name.text == "-" || w.name.text == "+") && w.before[1].text != "operator":
		*h = head{function: "-", method: true}
	case h.method && text != "{" && (text != ";" || s.peek() == "{"):
	case text == "(":
		if h.parens == 0 && w.name.word && !h.initialisers && !isAttribute(w.name.text) {
			h.function = w.name.text
		}
		h.parens++
	case text == ")":
		h.parens = max(h.parens-1, 0)
	case text == "{" && h.parens == 0:
		s.open(w.name)
	case text == "}" && h.parens == 0:
		*h = head{}
	case h.parens > 0 && text != ";":
	case next.word:
		h.static = h.static || text == "static"
		h.external = h.external || text == "extern" || text == "typedef"
		s.file.CPP = s.file.CPP || text == "namespace" || text == "template" || text == "class"
		if text == "operator" {
			h.function = text
		}
	case text == ":":
		h.initialisers = h.initialisers || w.name.text == ")" || w.name.text == "noexcept"
	case text == "=" || text == ";" || text == "[" || text == ",":
		if w.name.word && h.function == "" && !h.static && !h.external && !h.assigned {
			s.file.Globals = append(s.file.Globals, w.name.text)
		}
		h.assigned = h.assigned || text == "=" && h.function == ""
		if text == ";" {
			s.declared, *h = cmp.Or(h.function, s.declared), head{}
		}
	}
}

// isStatement recognises a call outside any function, as in a file that is included into one.
func isStatement(w *window, next lexeme) bool {
	previous := w.before[1].text
	return next.text == "(" && (previous == "" || len(previous) == 1 && strings.Contains("({}!", previous)) && clapi.Lookup(w.name.text) != nil
}

func isAttribute(name string) bool {
	return name == "noexcept" || name == "throw" || name == "decltype" || name == "__attribute__" || name == "__declspec" || name == "alignas"
}

// open handles a brace outside functions: a body, an initialiser, or a scope of more declarations.
func (s *skimmer) open(previous lexeme) {
	switch h := s.head; {
	case h.assigned || h.initialisers && previous.word:
		s.body, s.braces = s.outside, 1
	case h.function != "" || previous.text == ";":
		s.body, s.braces = s.begin(Func{Name: cmp.Or(h.function, s.declared), Static: h.static, Typed: h.typed}), 1
	default:
		s.head = head{}
	}
}

func (s *skimmer) readDirective() {
	s.directive = true
	name := s.next().text
	rest, _, _ := strings.Cut(s.text[s.off:], "\n")
	switch name {
	case "define":
		s.readMacro()
	case "include", "import":
		s.readInclude(strings.TrimSpace(rest))
		s.file.Bindings = s.file.Bindings || strings.Contains(rest, "cl.hpp") || strings.Contains(rest, "cl2.hpp")
	case "if", "ifdef", "ifndef":
		s.conditionals = append(s.conditionals, s.nesting)
	case "elif", "else", "endif":
		if last := len(s.conditionals) - 1; last >= 0 && name == "endif" {
			s.conditionals = s.conditionals[:last]
		} else if last >= 0 {
			s.nesting = s.conditionals[last] // each branch may open the same braces
		}
	}
	for s.next().text != "" {
	}
	s.directive = false
	if condition, _, _ := strings.Cut(rest, "/"); name == "if" && strings.TrimSpace(condition) == "0" {
		s.skipBranch()
	}
}

func (s *skimmer) readInclude(operand string) {
	list, closer := &s.file.Includes, `"`
	if strings.HasPrefix(operand, "<") {
		list, closer = &s.file.Angled, ">"
	} else if !strings.HasPrefix(operand, closer) {
		return
	}
	if name, _, closed := strings.Cut(operand[1:], closer); closed {
		user := cmp.Or(s.body, s.outside)
		*list, user.Uses = append(*list, name), append(user.Uses, IncludeName(name))
	}
}

func (s *skimmer) readMacro() {
	macro := s.begin(Func{Name: s.next().text, Macro: true})
	var w window
	for more := true; more; {
		next := s.next()
		s.use(macro, &w, next.text)
		macro.Pastes = macro.Pastes || w.name.text == "cl" && next.text == "#"
		w.push(next)
		more = next.text != ""
	}
}

// skipBranch passes over "#if 0", which is a comment in all but name, up to the directive that ends it.
func (s *skimmer) skipBranch() {
	depth := 0
	for next := s.next(); next.text != ""; next = s.next() {
		if next.text != "#" {
			continue
		}
		switch name := s.next().text; {
		case name == "if" || name == "ifdef" || name == "ifndef":
			depth++
		case depth == 0 && (name == "endif" || name == "else" || name == "elif"):
			s.off = next.off
			return
		case name == "endif":
			depth--
		}
	}
}
