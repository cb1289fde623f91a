package buildfile

import (
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A role is what a file has to do with the build.
type role uint8

const (
	none role = iota
	// A manual may tell the user how to build.
	manual
	// A script may take part in a build, but need not name all that is built.
	script
	// A recipe is the main input of a build tool.
	recipe
	// An ideProject is a recipe that also lists the files which are only shown in the editor.
	ideProject
)

func roleOf(path string) role {
	name := strings.ToLower(filepath.Base(path))
	stem, _, _ := strings.Cut(name, ".")
	is := func(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
	switch extension := filepath.Ext(name); {
	case stem == "readme" || stem == "install" || is(extension, ".md .rst"):
		return manual
	case is(extension, ".vcxproj .vcproj .pbxproj .cbp .pro .dev"):
		return ideProject
	case is(stem, "makefile gnumakefile") || is(name, "cmakelists.txt meson.build sconstruct sconscript build build.bazel build.gn android.mk"):
		return recipe
	case is(extension, ".mk .mak .make .cmake .am .ac .m4 .in .bzl .gn .gni .gyp .gradle .pri .props .targets .ninja .sh .bat .cmd .ps1 .py .lua .yml .yaml"),
		is(stem, "configure dockerfile wscript makevars make build meson_options"):
		return script
	}
	return none
}

// A file is what the words of a build file suggest.
type file struct {
	path string
	role role
	text string // without comments
	// words holds the names in the text, and folded the same in lower case.
	words, folded map[string]bool
	// wildcard is true if it picks sources by a pattern, and recursive if that may reach into folders.
	wildcard, recursive bool
	makesLibrary        func() bool // seldom asked, and slow to tell
}

const sourceExtension = `\.(c|cc|cpp|cxx|c\+\+|cu|hip|m|mm)\b`

var (
	comment = regexp.MustCompile(`(?m)(^|\s)#.*|<!--(?s:.*?)-->`)
	// headerTemplate matches the files in which "#" starts a directive.
	headerTemplate = regexp.MustCompile(`\.(h|hpp)\.\w+$`)
	// A name that is a variable as a whole is no wildcard: its values are among the words.
	wildcard  = regexp.MustCompile(`(?im)(\*\w*|\w\$[({]\w+[)}]|[)}]\w+)` + sourceExtension + `|\*\.[$\[{*]|(/|\s)\*["')]|aux_source_directory|^%\s*:\s*%`)
	recursion = regexp.MustCompile(`(?i)recurs|\*\*|\*/|\bfind\s|rwildcard`)
	library   = regexp.MustCompile(`(?i)add_library|add_module|[_ ]library\(|LIBRARIES\s*\+?=\s*lib|\s-(shared|dynamiclib)\b|\bar\)?\s+-?[cr]\w*\s|\$\(AR\)|(Dynamic|Static|Shared)_?Library|Extension\(|TEMPLATE\s*=\s*lib`)
	option    = regexp.MustCompile(`[-/]D\w`)
)

func parse(path, text string) *file {
	f := &file{path: path, role: roleOf(path), text: text, words: map[string]bool{}, folded: map[string]bool{}}
	if f.role != manual && !headerTemplate.MatchString(path) {
		f.text = comment.ReplaceAllString(text, "$1")
	}
	for _, word := range macroWords(f.text) {
		f.words[word], f.folded[strings.ToLower(word)] = true, true
	}
	f.makesLibrary = sync.OnceValue(func() bool { return f.role != manual && library.MatchString(f.text) })
	if f.role != manual {
		f.wildcard = wildcard.MatchString(f.text)
		f.recursive = f.wildcard && recursion.MatchString(f.text)
	}
	return f
}

func split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// macroWords also gives NAME for -DNAME.
func macroWords(text string) []string {
	words := split(text)
	for _, at := range option.FindAllStringIndex(text, -1) {
		words = append(words, split(text[at[0]+2 : min(at[0]+128, len(text))])[0])
	}
	return words
}

// has reports whether the file has all words of a file's or folder's name, in any case.
func (f *file) has(name string) bool {
	return !slices.ContainsFunc(split(strings.ToLower(name)), func(word string) bool { return !f.folded[word] })
}

// statements yields the lines of the text, joined where a backslash or an open parenthesis continues them.
func (f *file) statements() iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end, depth := 0, 0, 0
		for line := range strings.Lines(f.text) {
			end, depth = end+len(line), max(depth+strings.Count(line, "(")-strings.Count(line, ")"), 0)
			if depth > 0 || strings.HasSuffix(strings.TrimSpace(line), `\`) {
				continue
			}
			if !yield(f.text[start:end]) {
				return
			}
			start = end
		}
	}
}
