package compile

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// unknownValue stands for the value of a macro that the host computes. No program declares it.
const unknownValue = "__cllint_unknown"

// lexedHeaders is shared by all programs. An entry is used only while its file's content is the same.
var lexedHeaders pp.Cache

// options are a program's build options.
type options struct {
	defines       []string
	unknownMacros []string // the macros whose value is not known
	includeDirs   []string
	preincludes   []string
	version       int  // from -cl-std; 0 if there is none
	cpp           bool // C++ for OpenCL, which is read as far as it is C
	singleReals   bool // -cl-single-precision-constant
	// strays are the words that are no option. The host is at fault, and what they were meant to say is not held against the kernel.
	strays []string
	// open is true if there may be other options than these.
	open bool
	// mayHideVersion is true if one of those may be -cl-std.
	mayHideVersion bool
}

func parseOptions(text string) options {
	var o options
	for _, word := range optionWords(text) {
		o.add(word)
	}
	return o
}

// optionWords returns each option as one word, with its value.
func optionWords(text string) (options []string) {
	words := splitOptions(text)
	for i := 0; i < len(words); i++ {
		word := words[i]
		if (word == "-D" || word == "-I" || word == "-U" || word == "-include" || word == "-x") && i+1 < len(words) {
			i++
			word += words[i]
		}
		options = append(options, word)
	}
	return options
}

func (o *options) add(word string) {
	known, _, hasHole := strings.Cut(word, source.Hole)
	if define, ok := strings.CutPrefix(known, "-D"); ok && hasHole {
		if name, _, named := strings.Cut(define, "="); named {
			o.defines = append(o.defines, name+"="+unknownValue)
			o.unknownMacros = append(o.unknownMacros, name)
		}
	}
	switch {
	case hasHole:
		o.open = true
	case strings.HasPrefix(word, "-D"):
		o.defines = append(o.defines, word[2:])
	case strings.HasPrefix(word, "-U"):
		o.defines = append(o.defines, "-"+word[2:])
	case strings.HasPrefix(word, "-I"):
		o.includeDirs = append(o.includeDirs, word[2:])
	case strings.HasPrefix(word, "-include"):
		o.preincludes = append(o.preincludes, word[len("-include"):])
	case strings.Contains(strings.ToLower(word), "clc++"):
		o.version, o.cpp = 200, true
	case strings.HasPrefix(strings.ToLower(word), "-cl-std=cl"):
		number, err := strconv.Atoi(strings.ReplaceAll(word[len("-cl-std=cl"):], ".", ""))
		o.version, o.open = number*10, o.open || err != nil
		if !slices.Contains([]int{100, 110, 120, 200, 300, 310}, o.version) {
			o.strays = append(o.strays, word)
		}
	case word == "-cl-single-precision-constant":
		o.singleReals = true
	case word == "-cl-fast-relaxed-math":
		o.defines = append(o.defines, "__FAST_RELAXED_MATH__")
	case !strings.HasPrefix(word, "-") || hasPrefix(word, "-d", "--") || strings.Contains(word, "std") || strings.Contains(word, "single"):
		o.strays = append(o.strays, word)
	}
}

// mistakes reports whether some text is part of a word that is no option.
func (o *options) mistakes(text string) bool {
	return slices.ContainsFunc(o.strays, func(word string) bool { return strings.Contains(word, text) })
}

// mayMeanToDefine reports whether a word that is no option starts like the definition of a macro.
func (o *options) mayMeanToDefine(name string) bool {
	return slices.ContainsFunc(o.strays, func(word string) bool {
		word, _, _ = strings.Cut(strings.TrimLeft(word, "-–/"), "=")
		return word == name || word == "D"+name || word == "d"+name
	})
}

var unquoter = strings.NewReplacer(`\"`, `"`, `"`, "")

// splitOptions splits at white space outside double quotes, and drops the quotes.
func splitOptions(text string) []string {
	quoted := false
	words := strings.FieldsFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return !quoted && r <= ' ' && string(r) != source.Hole
	})
	for i, word := range words {
		words[i] = unquoter.Replace(word)
	}
	return words
}

// config is given the macros that the device defines.
func (o *options) config(program clc.Program, device []string, files source.Reader) pp.Config {
	config := pp.Config{
		Lang:        token.OpenCL,
		Defines:     append(device, o.defines...),
		Constant:    constantMacro,
		Preincludes: o.preincludes,
		Headers:     program.Headers,
		Reader:      files,
		Cache:       &lexedHeaders,
	}
	if files == nil {
		return config
	}
	for _, dir := range o.includeDirs {
		if filepath.IsAbs(dir) {
			config.IncludeDirs = append(config.IncludeDirs, dir)
		}
	}
	// Relative paths start at the program's working directory, which only a search can tell.
	config.FindHeader = func(name, from string) (string, bool) {
		for _, dir := range o.includeDirs {
			if path, ok := files.Locate(filepath.Join(dir, name), program.From); ok {
				return path, true
			}
		}
		return files.Locate(name, from)
	}
	return config
}
