// Package prescan skims a C or C++ file as it is written, at little more than the cost of
// reading it. It finds the OpenCL call sites, which coverage is measured against, and
// which functions the file defines and calls, which decides whether it is analysed at all.
package prescan

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A File is what skimming found.
type File struct {
	Funcs    []*Func
	Includes []string // the names in quotes
	Angled   []string // and those in angle brackets
	Globals  []string // variables that other files can name
	// Typed is true if it names any OpenCL type or constant.
	Typed bool
	CPP   bool // it uses syntax that C lacks
	// Bindings is true if it names the C++ bindings, their namespace or their header.
	Bindings bool
	// NamesCall is true if a string is the name of an OpenCL function, and Refers if the code names one, or its type, without a call.
	NamesCall, Refers bool
	// Kernel is where it first has OpenCL C, and QuotedKernel where a string first has. Either may be invalid.
	Kernel, QuotedKernel source.Span
	// Extension is its first call of an extension's function that the API table lacks, if there is one.
	Extension Site
}

// A Func is the definition of a function or macro. One without a name holds the code outside all others.
type Func struct {
	Name   string // without its class or namespace
	Macro  bool
	Static bool
	// Bindings is true if it names something in the namespace of the C++ bindings.
	Bindings bool
	// Pastes is true for a macro that puts "cl" before its argument, as in cl##name.
	Pastes bool
	// Typed is true if its head or body names an OpenCL type or constant.
	Typed bool
	Uses  []string // what it may call, construct or expand, and the IncludeName of what it includes
	Sites []Site
}

// A Site is a place that looks like an OpenCL call.
type Site struct {
	Name  string // as spelled
	Span  source.Span
	Form  Form
	API   string // for a Pointer, the function that it holds
	Macro string // for an Argument, the macro that gets it
}

// Form is how a site is spelled.
type Form uint8

// The forms.
const (
	Direct   Form = iota // clFinish(q), table->clFinish(q), or a declared wrapper
	Prefixed             // my_clFinish(q): a pointer to the call, unless the project defines it
	Argument             // CALL(clFinish, q): a call, if that is what the macro makes of it
	Method               // queue.enqueueTask(k): a call, if the object is of the C++ bindings
	Pointer              // api->finish(q), where that is loaded from clFinish: a call, unless the project defines it
)

// IsLaunch reports whether the site runs a kernel.
func (s Site) IsLaunch() bool {
	name := cmp.Or(s.API, s.Name)
	return strings.HasSuffix(name, "nqueueNDRangeKernel") || strings.HasSuffix(name, "nqueueTask")
}

// Skim outlines the text of the file at path. Calls of the wrappers count as OpenCL calls.
func Skim(path, text string, wrappers map[string]string) *File {
	return SkimWithPointers(path, text, wrappers, nil)
}

// SkimWithPointers also counts the calls through pointers, given what tells the function that one holds at a place.
func SkimWithPointers(path, text string, wrappers map[string]string, pointers func(string, source.Span) *clapi.Function) *File {
	s := skimmer{lexer: lexer{text: text}, path: path, wrappers: wrappers, pointers: pointers, file: new(File), line: 1}
	s.ofOpenCL = sync.OnceValue(func() bool { return isOpenCLC(text) })
	s.outside = s.begin(Func{})
	s.run()
	s.file.NamesCall = s.namesCall
	if s.firstKernel > 0 {
		s.line, s.counted, s.lineStart = 1, 0, 0
		s.file.QuotedKernel = s.spanOf(lexeme{text: "kernel", off: s.firstKernel})
	}
	return s.file
}

// IncludeName returns what stands for an included file among the names of functions.
func IncludeName(path string) string { return "#" + path[strings.LastIndexAny(path, `/\`)+1:] }

// IsCall reports whether an identifier names an OpenCL call, in any form.
func IsCall(name string) bool {
	return clapi.Lookup(name) != nil || isPrefixed(name) || clapi.IsMethod(name)
}

// isExtension reports whether a name has the form of those that extensions of OpenCL give their functions.
func isExtension(name string) bool {
	vendor := name[len(strings.TrimRight(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")):]
	return len(name) > 2 && name[:2] == "cl" && name[2]-'A' < 26 &&
		slices.Contains([]string{"KHR", "EXT", "AMD", "APPLE", "ARM", "IMG", "INTEL", "NV", "QCOM"}, vendor)
}

func isPrefixed(name string) bool {
	for i := 1; i+len("clFlush") <= len(name); i++ {
		if name[i] == 'c' && name[i+1] == 'l' && name[i+2]-'A' < 26 && clapi.Lookup(name[i:]) != nil {
			return true
		}
	}
	return false
}

// site records a name as an OpenCL call if it is one. Before are the two lexemes that precede it.
func (s *skimmer) site(f *Func, name lexeme, before [2]lexeme, after string) {
	site := Site{Name: name.text}
	switch previous := before[1]; {
	case after == "," && previous.text == "(" && before[0].word && clapi.Lookup(name.text) != nil:
		site.Form, site.Macro = Argument, before[0].text
	case after != "(":
		return
	case previous.word && !slices.Contains([]string{"return", "else", "do"}, previous.text), previous.text == "*" && before[0].word:
		return // a declaration
	case clapi.Lookup(name.text) != nil || s.wrappers[name.text] != "":
		site.Form = Direct
	case isPrefixed(name.text):
		site.Form = Prefixed
	case (previous.text == "." || previous.text == ">") && clapi.IsMethod(name.text):
		site.Form = Method
	case isExtension(name.text):
		if !s.file.Extension.Span.IsValid() {
			s.file.Extension = Site{Name: name.text, Span: s.spanOf(name)}
		}
		return
	case s.pointers != nil && (f != s.outside || !s.head.initialisers):
		api := s.pointers(name.text, s.spanOf(name))
		if api == nil || len(api.Params) != s.countArguments() {
			return
		}
		site.Form, site.API = Pointer, api.Name
	default:
		return
	}
	site.Span = s.spanOf(name)
	f.Sites = append(f.Sites, site)
}

// countArguments counts those of the call whose parenthesis has just been read, or comes next.
func (s *skimmer) countArguments() int {
	ahead, count, depth := s.lexer, 0, 1
	if s.text[s.off-1] != '(' {
		ahead.next()
	}
	for next := ahead.next().text; next != "" && next != ";"; next = ahead.next().text {
		switch next {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth == 0 {
			// Numbers and strings are no lexemes.
			if strings.TrimSpace(s.text[s.off:ahead.off-1]) != "" {
				count++
			}
			break
		}
		if next == "," && depth == 1 {
			count++
		}
	}
	return count
}

// spanOf must be asked in the order of the text.
func (s *skimmer) spanOf(name lexeme) source.Span {
	passed := s.text[s.counted:name.off]
	if end := strings.LastIndexByte(passed, '\n'); end >= 0 {
		s.line, s.lineStart = s.line+int32(strings.Count(passed, "\n")), s.counted+end+1
	}
	s.counted = name.off
	col := int32(name.off-s.lineStart) + 1
	return source.Span{File: s.path, Line: s.line, Col: col, EndLine: s.line, EndCol: col + int32(len(name.text))}
}
