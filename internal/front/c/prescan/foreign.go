package prescan

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Language is one in which hosts are written, but which is not analysed.
type Language struct {
	Name       string
	extensions string // with a space on both sides of each
	comment    string // what starts a line comment
	bindings   string // the libraries for OpenCL that do not have it in their names
}

var languages = [...]Language{
	{"Python", " .py .pyw .pyx .ipynb ", "#", "pycl reikna gputools"},
	{"Rust", " .rs ", "//", "ocl ocl_core cl3 cl_sys"},
	{"Java", " .java ", "//", "jocl javacl aparapi"},
	{"Kotlin", " .kt ", "//", "jocl javacl aparapi"},
	{"Scala", " .scala ", "//", "jocl javacl aparapi scalacl"},
	{"Groovy", " .groovy ", "//", "jocl javacl"},
	{"Clojure", " .clj ", ";", "clojurecl jocl"},
	{"C#", " .cs ", "//", "cloo"},
	{"F#", " .fs .fsx ", "//", "cloo"},
	{"Visual Basic", " .vb .bas ", "'", "cloo"},
	{"Julia", " .jl ", "#", ""},
	{"Fortran", " .f .for .f77 .f90 .f95 .f03 .f08 ", "!", "cl clfortran focal"},
	{"JavaScript", " .js .mjs .cjs .jsx ", "//", "webcl nooocl"},
	{"TypeScript", " .ts .tsx ", "//", "webcl nooocl"},
	{"Ruby", " .rb ", "#", ""},
	{"Perl", " .pl .pm ", "#", ""},
	{"PHP", " .php ", "//", ""},
	{"R", " .r ", "#", "gpur"},
	{"Lua", " .lua ", "--", "cltorch"},
	{"Haskell", " .hs .hsc .chs ", "--", ""},
	{"OCaml", " .ml ", "(*", "spoc"},
	{"Ada", " .adb .ads ", "--", "cl"},
	{"Pascal", " .pas .pp .dpr .lpr ", "//", "cl"},
	{"Swift", " .swift ", "//", ""},
	{"D", " .d ", "//", "cl4d"},
	{"Zig", " .zig ", "//", ""},
	{"Nim", " .nim ", "#", "nimcl"},
	{"Dart", " .dart ", "//", ""},
	{"Erlang", " .erl ", "%", ""},
	{"Elixir", " .ex .exs ", "#", ""},
	{"Lisp", " .lisp .lsp .scm .rkt ", ";", ""},
}

// Unnamed stands for a language that the name of a file does not tell.
var Unnamed = &Language{Name: "a language other than C, C++ and Go", comment: "#"}

// LanguageOf returns the language of a file, by its extension or its "#!" line, or nil.
func LanguageOf(path, text string) *Language {
	extension := " " + strings.ToLower(filepath.Ext(path)) + " "
	interpreter, _, _ := strings.Cut(text, "\n")
	isScript := strings.HasPrefix(interpreter, "#!")
	for i := range languages {
		l := &languages[i]
		if strings.Contains(l.extensions, extension) || isScript && l.comment == "#" && len(l.Name) > 3 && strings.Contains(interpreter, strings.ToLower(l.Name)) {
			return l
		}
	}
	return nil
}

// FirstUse returns the first line that imports a binding, calls OpenCL or holds a kernel, or 0.
func (l *Language) FirstUse(text string) int32 {
	lower := strings.ToLower(text)
	if !MayNameOpenCL(text) && !strings.Contains(lower, "opencl") &&
		!slices.ContainsFunc(strings.Fields(l.bindings), func(name string) bool { return strings.Contains(lower, name) }) {
		return 0
	}
	number, closer := int32(0), ""
	ofOpenCL := sync.OnceValue(func() bool { return isOpenCLC(text) })
	for line := range strings.Lines(text) {
		number++
		var code, quoted string
		code, quoted, closer = l.split(line, closer)
		if l.imports(code, quoted) || l.calls(code) || quotedKernel(quoted, ofOpenCL) >= 0 {
			return number
		}
	}
	return 0
}

// split sets the code of a line apart from its strings, and drops its comments.
// The closer ends a string or comment that is open from line to line, or is empty.
func (l *Language) split(line, closer string) (code, quoted, stillOpen string) {
	var inCode, inQuotes strings.Builder
	for line != "" {
		if closer != "" {
			inside, rest, closed := strings.Cut(line, closer)
			if closer != "*/" {
				inQuotes.WriteString(inside + " ")
			}
			if line = rest; closed || len(closer) == 1 {
				closer = ""
			}
			continue
		}
		switch start := line[:min(len(line), 3)]; {
		case strings.HasPrefix(line, l.comment):
			line = ""
		case strings.HasPrefix(line, "/*") && l.comment == "//":
			closer, line = "*/", line[2:]
		case start == `"""` || start == "'''":
			closer, line = start, line[3:]
		case line[0] == '"' || line[0] == '\'' && strings.Contains(line[1:], "'"):
			closer, line = line[:1], line[1:]
		default:
			inCode.WriteByte(line[0])
			line = line[1:]
		}
	}
	if len(closer) == 1 {
		closer = ""
	}
	return inCode.String(), inQuotes.String(), closer
}

// loading matches code that brings in a library. The second group holds the name of a function that takes it as a string.
var loading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:pub\s+|global\s+|\(:?)?(import|cimport|from|use|uses|using|require|open|with|extern\s+crate)(?:\s+[^\s=]|\s*$)` +
		`|\b(require|library|cdll|windll|loadlibrary|dlopen|dllimport|import_module|cinclude)\s*\(`)
})

func (l *Language) imports(code, quoted string) bool {
	code = strings.ToLower(code)
	match := loading().FindStringSubmatch(code)
	switch {
	case match == nil || match[1] == "with" && l.Name != "Ada":
		// Rust needs no import.
		crate, _, qualified := strings.Cut(code, "::")
		words := strings.FieldsFunc(crate, isNoWordPart)
		return l.Name == "Rust" && qualified && len(words) > 0 && l.isBinding(words[len(words)-1])
	case match[1] == "from":
		code, _, _ = strings.Cut(code, " import")
	}
	// A module of the project's own is a gap in its own right.
	if strings.HasPrefix(quoted, ".") || strings.Contains(code, " .") || strings.Contains(code, "crate::") || strings.Contains(code, "super::") {
		return false
	}
	return slices.ContainsFunc(strings.FieldsFunc(code+" "+strings.ToLower(quoted), isNoWordPart), l.isBinding)
}

func isNoWordPart(r rune) bool { return r > 'z' || !isWordByte(byte(r)) }

// isBinding takes "pyopencl" and "opencl3", but not a module of the project's own such as "opencl_tests".
func (l *Language) isBinding(word string) bool {
	switch strings.TrimPrefix(strings.TrimPrefix(word, "py"), "lib") {
	case "opencl", "opencl3", "opencl4j", "opencl4py", "opencl_sys", "opencl_ruby_ffi", "opencl_jll", "openclnet", "opencldotnet":
		return true
	}
	return slices.Contains(strings.Fields(l.bindings), word)
}

func (l *Language) calls(code string) bool {
	if l.Name == "Fortran" { // which ignores case
		return slices.ContainsFunc(strings.FieldsFunc(code, isNoWordPart), func(word string) bool {
			return strings.HasPrefix(strings.ToLower(word), "cl") &&
				slices.ContainsFunc(clapi.Functions(), func(f clapi.Function) bool { return strings.EqualFold(f.Name, word) })
		})
	}
	return firstCallName(code, func(rest string) bool { return l != Unnamed || strings.HasPrefix(strings.TrimSpace(rest), "(") }) >= 0
}
