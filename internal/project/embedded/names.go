package embedded

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// words splits a name at punctuation and at the humps of camel case, and folds its case.
func words(name string) []string {
	var spaced strings.Builder
	before := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(before) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		before = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// key is equal for the spellings of one name: box-blur, box_blur and BoxBlur.
func key(name string) string { return strings.Join(words(name), "") }

// isSourceWord reports whether a word says that a variable holds a program's text.
func isSourceWord(word string) bool {
	return slices.Contains([]string{"cl", "ocl", "opencl", "clh", "source", "src", "code"}, word)
}

// isTextWord reports whether a word is one that generators add to the name of a kernel file.
func isTextWord(word string) bool {
	return isSourceWord(word) || slices.Contains([]string{
		"open", "kernel", "kernels", "program", "text", "str", "string", "data", "bytes", "hex", "embedded", "generated", "gen",
	}, word)
}

func allTextWords(parts []string) bool {
	return !slices.ContainsFunc(parts, func(word string) bool { return !isTextWord(word) })
}

// cutLength returns the name of a text, given that of its length.
func cutLength(name string) (string, bool) {
	for _, suffix := range []string{"len", "length", "size"} {
		if parts := words(name); len(parts) > 1 && parts[len(parts)-1] == suffix && len(name) > len(suffix) {
			return strings.TrimRight(name[:len(name)-len(suffix)], "_"), true
		}
	}
	return name, false
}

// stems returns the keys that a variable's name may be derived from, the longest first, each with the word before it.
func stems(name string) (found []stemInName) {
	parts := words(name)
	for length := len(parts); length > 0; length-- {
		for start := 0; start+length <= len(parts); start++ {
			own, before := parts[start:start+length], parts[:start]
			// In "blur_kernel_source" the stem is not "kernel".
			if allTextWords(parts[start+length:]) && (!allTextWords(own) || allTextWords(before)) {
				found = append(found, stemInName{key: strings.Join(own, ""), before: before})
			}
		}
	}
	return found
}

type stemInName struct {
	key    string
	before []string
}

// fits reports whether the word before the stem is a prefix or the file's folder, and not part of another file's name.
func (s stemInName) fits(path string) bool {
	const longestPrefix = 3
	if len(s.before) == 0 {
		return true
	}
	last := s.before[len(s.before)-1]
	return isTextWord(last) || len(s.before) == 1 && len(last) <= longestPrefix || strings.HasSuffix(key(filepath.Dir(path)), last)
}

// derivedFrom returns the length of a file's stem if a variable's name is derived from it, or else 0.
func derivedFrom(name, path string) int {
	own, _, _ := strings.Cut(filepath.Base(path), ".")
	parts := words(own)
	for _, s := range stems(name) {
		for n := len(parts); n > 0 && (n == len(parts) || isTextWord(parts[n])); n-- {
			if s.key == strings.Join(parts[:n], "") && s.fits(path) {
				return len(s.key)
			}
		}
	}
	return 0
}
