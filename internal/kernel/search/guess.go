package search

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A guess asks for the file that defines a kernel, nearest to a folder.
type guess struct{ kernel, folder string }

// Guess implements launch.Compiler. Of several files that define the kernel, one must be nearer than the rest.
func (c *Compiler) Guess(kernel, from string) (launch.Module, bool) {
	g := guess{kernel: kernel, folder: filepath.Dir(from)}
	if m := once(c, c.guesses, g, func() *Module { return c.nearest(kernel, from) }); m != nil {
		return m, true
	}
	return nil, false
}

func (c *Compiler) nearest(kernel, from string) *Module {
	paths := slices.DeleteFunc(slices.Clone(c.config.Files), func(path string) bool {
		content, err := c.config.Reader.Read(path)
		return err != nil || !mentions(content, kernel)
	})
	for len(paths) > 0 {
		var found []*Module
		nearest := source.Nearest(paths, from)
		for _, path := range nearest {
			m := once(c, c.guessed, path, func() *Module { return c.file(path, "") })
			if m != nil && m.Unit.Kernel(kernel) != nil {
				found = append(found, m)
			}
			if len(found) > 1 {
				return nil
			}
		}
		if len(found) == 1 {
			return found[0]
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(nearest, path) })
	}
	return nil
}

// mentions reports whether a text holds a name as a whole word.
func mentions(text, name string) bool {
	isWordByte := func(i int) bool {
		return 0 <= i && i < len(text) && (text[i] == '_' || unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	for from := 0; name != ""; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			break
		}
		if from += i + len(name); !isWordByte(from-len(name)-1) && !isWordByte(from) {
			return true
		}
	}
	return false
}
