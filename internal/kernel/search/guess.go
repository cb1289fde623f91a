package search

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cllint/cllint/internal/opencl/launch"
)

// A guess asks for the file that defines a kernel, nearest to a folder.
type guess struct{ kernel, folder string }

// Guess implements launch.Compiler. Of several files that define the kernel, one must be nearer than the rest.
func (c *Compiler) Guess(kernel, from string) (launch.Module, bool) {
	g := guess{kernel: kernel, folder: filepath.Dir(from)}
	if m := once(c, c.guesses, g, func() *Module { return c.nearest(g) }); m != nil {
		return m, true
	}
	return nil, false
}

func (c *Compiler) nearest(g guess) *Module {
	byNearness := map[int][]string{}
	for _, path := range c.config.Files {
		n := nearness(filepath.Dir(path), g.folder)
		byNearness[n] = append(byNearness[n], path)
	}
	for _, n := range slices.Backward(slices.Sorted(maps.Keys(byNearness))) {
		var found *Module
		for _, path := range byNearness[n] {
			if m := c.definer(path, g.kernel); m != nil && found != nil {
				return nil
			} else if m != nil {
				found = m
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// definer returns the module of a file if that defines a kernel, or nil.
func (c *Compiler) definer(path, kernel string) *Module {
	if content, err := c.config.Reader.Read(path); err != nil || !mentions(content, kernel) {
		return nil
	}
	m := once(c, c.guessed, path, func() *Module { return c.file(path, "") })
	if m == nil || m.Unit.Kernel(kernel) == nil {
		return nil
	}
	return m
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

// nearness grows with the parents that two folders share, and is greatest if they are one.
func nearness(a, b string) int {
	dirA, dirB := a+string(filepath.Separator), b+string(filepath.Separator)
	shared := 0
	for i := 0; i < min(len(dirA), len(dirB)) && dirA[i] == dirB[i]; i++ {
		if dirA[i] == filepath.Separator {
			shared += 2
		}
	}
	if dirA == dirB {
		shared++
	}
	return shared
}
