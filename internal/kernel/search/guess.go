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
	defines := func(path string) bool { m := c.named(path); return m != nil && m.Unit.Kernel(kernel) != nil }
	for len(paths) > 0 {
		path := source.Nearest(paths, from)[0]
		paths = slices.DeleteFunc(paths, func(other string) bool { return other == path })
		if !defines(path) {
			continue
		}
		if slices.ContainsFunc(paths, func(other string) bool { return isRival(other, path, from) && defines(other) }) {
			return nil
		}
		return c.named(path)
	}
	return nil
}

// named returns the module of a file that is matched to a kernel's name.
func (c *Compiler) named(path string) *Module {
	return once(c, c.guessed, path, func() *Module { return c.file(path, "") })
}

// isRival reports whether another file is as likely to be the host's as the nearest. Only the host's own folder beats those below it.
func isRival(other, nearest, host string) bool {
	top := filepath.Dir(host)
	if filepath.Dir(nearest) == top {
		return filepath.Dir(other) == top
	}
	for !source.Within(nearest, top) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	return source.Within(other, top)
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
