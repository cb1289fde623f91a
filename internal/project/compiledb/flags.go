package compiledb

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
)

// Flags are what a command says about the meaning of its file.
type Flags struct {
	Defines []string // NAME or NAME=VALUE, or -NAME for -U, in order
	// QuoteDirs are searched for "name", and then IncludeDirs, which also serve <name>.
	// The folders of the system's headers are left out.
	QuoteDirs, IncludeDirs []string
	Preincludes            []string
	Language               Language
	Target                 *target.ABI // nil for this machine
	// Ignored says which flags could not be obeyed, and why.
	Ignored []string
}

// Language is what a file is compiled as.
type Language uint8

// The languages.
const (
	ByExtension Language = iota
	C
	CPP
)

// A command is an entry that is being parsed.
type command struct {
	*entry
	layout *layout
	read   func(path string) (string, error)

	program       string // as it was started
	compiler      string // its name, in lower case
	msvc          bool   // it takes the options of cl.exe
	responseFiles int

	flags                 Flags
	machine               machine
	standard              string
	systemDirs, lastDirs  []string
	macroFiles, codeFiles []string
	fileSeen              bool // -x bears only on the files that follow it
}

// An option takes a value, in the same word or the next. It has the meaning of another's name.
type option struct{ spelling, meaning string }

// A spelling comes before those that it starts with. Those without a meaning only hide their values.
var (
	gccOptions = []option{
		{"-D", "-D"}, {"--define-macro", "-D"}, {"-U", "-U"}, {"--undefine-macro", "-U"},
		{"-I", "-I"}, {"--include-directory-after", "-idirafter"}, {"--include-directory", "-I"}, {"--include-path", "-I"},
		{"-iquote", "-iquote"}, {"-isystem-after", "-idirafter"}, {"-isystem", "-isystem"}, {"-cxx-isystem", "-isystem"}, {"-idirafter", "-idirafter"},
		{"-include-pch", ""}, {"-include", "-include"}, {"--include", "-include"}, {"--pre-include", "-include"},
		{"-imacros", "-imacros"}, {"--imacros", "-imacros"},
		{"-x", "-x"}, {"--language", "-x"}, {"-std=", "-std"}, {"--std", "-std"},
		{"--target", "-target"}, {"-target-", ""}, {"-target", "-target"}, {"-triple", "-target"}, {"-arch", "-arch"},
		{"-o", ""}, {"-MF", ""}, {"-MT", ""}, {"-MQ", ""}, {"-Xlinker", ""}, {"-Xassembler", ""}, {"-Xarch_device", ""}, {"-mllvm", ""},
	}
	// These start with / or -.
	msvcOptions = []option{
		{"D", "-D"}, {"U", "-U"}, {"I", "-I"}, {"external:I", "-isystem"}, {"imsvc", "-isystem"}, {"FI", "-include"}, {"std:", "-std"},
	}
)

func (c *command) parse() *Flags {
	for words := unwrap(c.words()); len(words) > 0; {
		meaning, value, rest := c.cutOption(words)
		if len(rest) == len(words) {
			c.plainWord(words[0])
			rest = words[1:]
		}
		c.apply(meaning, value)
		words = rest
	}
	f := &c.flags
	if f.Language == ByExtension && strings.Contains(c.compiler, "++") {
		f.Language = CPP
	}
	f.Defines = slices.Concat(c.predefined(), f.Defines)
	// A folder that is also named as the system's is searched in that place only.
	userDirs := slices.DeleteFunc(f.IncludeDirs, func(dir string) bool { return slices.Contains(c.systemDirs, dir) })
	f.IncludeDirs = slices.Concat(userDirs, c.systemDirs, c.lastDirs)
	for _, name := range slices.Concat(c.macroFiles, c.codeFiles) {
		f.Preincludes = append(f.Preincludes, c.findPreinclude(name))
	}
	f.Target = c.target()
	return f
}

// cutOption takes an option with its value from the start of words, if one is there.
func (c *command) cutOption(words []string) (meaning, value string, rest []string) {
	word, options := words[0], gccOptions
	if c.msvc && len(word) > 1 && (word[0] == '/' || word[0] == '-') && !c.isInput(word) &&
		slices.ContainsFunc(msvcOptions, func(o option) bool { return strings.HasPrefix(word[1:], o.spelling) }) {
		word, options = word[1:], msvcOptions
	}
	for _, o := range options {
		switch value, ok := strings.CutPrefix(word, o.spelling); {
		case !ok:
		case value == "" && len(words) > 1:
			return o.meaning, words[1], words[2:]
		default:
			return o.meaning, strings.TrimPrefix(value, "="), words[1:]
		}
	}
	return "", "", words
}

func (c *command) isInput(word string) bool { return join(c.Directory, word) == c.File }

func (c *command) apply(meaning, value string) {
	f := &c.flags
	switch meaning {
	case "-D":
		if c.msvc && !strings.Contains(value, "=") {
			value = strings.Replace(value, "#", "=", 1)
		}
		if c.compiler == "nvcc" {
			f.Defines = append(f.Defines, strings.Split(value, ",")...)
		} else {
			f.Defines = append(f.Defines, value)
		}
	case "-U":
		f.Defines = append(f.Defines, "-"+value)
	case "-iquote":
		c.addFolder(&f.QuoteDirs, value)
	case "-I":
		c.addFolder(&f.IncludeDirs, value)
	case "-isystem":
		c.addFolder(&c.systemDirs, value)
	case "-idirafter":
		c.addFolder(&c.lastDirs, value)
	case "-imacros":
		c.macroFiles = append(c.macroFiles, value)
	case "-include":
		c.codeFiles = append(c.codeFiles, value)
	case "-x":
		if !c.fileSeen {
			f.Language = languageNamed(value)
		}
	case "-std":
		c.standard = value
	case "-target":
		c.machine.triple = value
	case "-arch":
		c.machine.arch = cmp.Or(target.ArchNamed(value), c.machine.arch) // to nvcc it names a GPU
	}
}

// plainWord takes an option that has no value, or a file.
func (c *command) plainWord(word string) {
	if c.isInput(word) {
		c.fileSeen = true
		return
	}
	if c.msvc && strings.HasPrefix(word, "/") {
		word = "-" + word[1:]
	}
	switch {
	case word == "-m32" || word == "-m64":
		c.machine.bits = word[2:]
	case word == "-funsigned-char" || word == "-fno-signed-char" || word == "-J":
		c.machine.char = "unsigned"
	case word == "-fsigned-char" || word == "-fno-unsigned-char":
		c.machine.char = "signed"
	case word == "-ansi":
		c.standard = "c89"
	case !c.msvc:
	case word == "-TP" || strings.HasPrefix(word, "-Tp"):
		c.flags.Language = CPP
	case word == "-TC" || strings.HasPrefix(word, "-Tc"):
		c.flags.Language = C
	case word == "-MDd" || word == "-MTd":
		c.flags.Defines = append(c.flags.Defines, "_DEBUG")
	}
}

func languageNamed(name string) Language {
	switch strings.TrimSuffix(name, "-header") {
	case "c", "objective-c":
		return C
	case "c++", "objective-c++", "cuda", "cu", "hip":
		return CPP
	}
	return ByExtension
}

func (c *command) locate(name string) string { return c.layout.locate(join(c.Directory, name)) }

func (c *command) addFolder(folders *[]string, name string) {
	dir := c.locate(name)
	ofSystem := source.Within(dir, "/usr") || source.Within(dir, "/opt")
	if filepath.IsAbs(dir) && (!ofSystem || source.Within(dir, c.layout.root)) {
		*folders = append(*folders, dir)
	}
}

// findPreinclude looks in the compiler's working folder, and then as for #include "name".
func (c *command) findPreinclude(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if here := c.locate(name); exists(here) || path.IsAbs(name) || isWindowsPath(name) {
		return here
	}
	for _, dir := range slices.Concat(c.flags.QuoteDirs, c.flags.IncludeDirs) {
		if found := filepath.Join(dir, name); exists(found) {
			return found
		}
	}
	return name
}

func (c *command) ignore(format string, args ...any) {
	c.flags.Ignored = append(c.flags.Ignored, fmt.Sprintf(format, args...))
}
