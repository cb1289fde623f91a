package navigate

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/xref"
	"github.com/cllint/cllint/internal/opencl/framework"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A NameString is a string in a host that is being typed.
type NameString struct {
	// Content is what it holds between its quotes, as far as that can be a name.
	Content source.Span
	// Call is the line on which the call starts that asks for a kernel by it, or 0 if no such call is written around it.
	Call int32
}

// NameStringAt returns the string that a place is in, if all that it has before the place can start a kernel's name.
// It goes by the text alone, which need not parse.
func (p *Project) NameStringAt(at source.Span) (NameString, bool) {
	const reach = 2000
	content := p.text(at.File)
	off, ok := source.FileText(at.File, content).Offset(at)
	start, end := source.WordAround(content, off)
	if !ok || start == 0 || content[start-1] != '"' {
		return NameString{}, false
	}
	from := strings.LastIndexByte(content[:max(start-reach, 0)], '\n') + 1
	tokens := token.Range(token.Lex(token.NewFile("", source.Text{Bytes: content[from:start] + `"`})))
	if tokens = tokens[:len(tokens)-1]; tokens.Last().Text != `""` {
		return NameString{}, false // the quote closes a string, or is in a comment
	}
	s := NameString{Content: source.Span{File: at.File, Line: at.Line, Col: at.Col - int32(off-start), EndLine: at.Line, EndCol: at.Col + int32(end-off)}}
	if callee := p.creationAround(tokens[:len(tokens)-1]); callee != nil {
		s.Call = at.Line - int32(strings.Count(content[from+int(callee.Off):off], "\n"))
	}
	return s, true
}

// creationAround returns the name of the call whose argument some tokens end in, if that argument names a kernel.
func (p *Project) creationAround(tokens token.Range) *token.Token {
	open, argument := xref.OpenCall(tokens)
	if open < 0 {
		return nil
	}
	callee := tokens[:open]
	if name := callee.Last().Text; (name == "CString" || name == "string") && argument == 0 {
		return p.creationAround(callee)
	}
	if position, ok := p.namePosition(callee); ok && position == argument {
		return callee.Last()
	}
	return nil
}

// namePosition returns which argument is a kernel's name, if some tokens end in what makes a kernel.
func (p *Project) namePosition(callee token.Range) (int, bool) {
	name := callee.Last().Text
	for _, f := range p.Config.Functions {
		if parts := framework.Parts(f.Name); f.Returns != nil && parts[len(parts)-1] == name {
			return int(f.Returns.Name) - 1, true
		}
	}
	switch {
	case strings.HasSuffix(name, "clCreateKernel") || p.Config.Wrappers[name] == "clCreateKernel":
		return 1, true
	case name == "CreateKernel" && callee[:len(callee)-1].Last().Kind == token.Dot: // a method of a program in Go
		return 0, true
	}
	// A class of the C++ bindings, perhaps with template arguments, and perhaps with the name of a variable.
	for range 2 {
		if class := withoutTemplateArguments(callee).Last().Text; class == "Kernel" || class == "KernelFunctor" || class == "make_kernel" {
			return 1, true
		}
		if callee.Last().Kind != token.Ident {
			break
		}
		callee = callee[:len(callee)-1]
	}
	return 0, false
}

func withoutTemplateArguments(tokens token.Range) token.Range {
	depth := 0
	for i := len(tokens) - 1; i >= 0; i-- {
		depth += map[token.Kind]int{token.Greater: 1, token.Shr: 2, token.Less: -1}[tokens[i].Kind]
		if depth <= 0 && i == len(tokens)-1 {
			break
		} else if depth <= 0 {
			return tokens[:i]
		}
	}
	return tokens
}

// Asks reports whether the check has seen a kernel being asked for with a string that starts on that one's line and column.
func (p *Project) Asks(s NameString) bool { return len(p.creationsOf(s)) > 0 }

func (p *Project) creationsOf(s NameString) []model.Link {
	return slices.DeleteFunc(slices.Clone(p.Checked.Navigation.Links), func(link model.Link) bool {
		name, call := link.Name.Span(0, 1), link.Calls[0]
		isHere := name.File == s.Content.File && name.Line == s.Content.Line && name.Col == s.Content.Col
		return link.Role != model.Creates || !isHere && (call.File != s.Content.File || call.Line > s.Call || s.Call > call.EndLine)
	})
}

// KernelsFor returns those that a string may name: the kernels of its call's program or, if these are not known, all of the project.
func (p *Project) KernelsFor(s NameString) (kernels []*launch.Kernel) {
	add := func(k *launch.Kernel) {
		if !slices.ContainsFunc(kernels, func(other *launch.Kernel) bool { return other.Name == k.Name }) {
			kernels = append(kernels, k)
		}
	}
	links := p.creationsOf(s)
	isOpen := len(links) == 0
	for _, link := range links {
		if isOpen = isOpen || link.Program == nil || !link.Program.Complete; link.Program != nil {
			for _, k := range link.Program.Kernels {
				add(k)
			}
		}
	}
	for _, k := range p.Checked.Navigation.Kernels {
		if isOpen {
			add(&launch.Kernel{Name: k.Name, Span: k.Span, Uncertain: true})
		}
	}
	return kernels
}
