package fix

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/cllint/cllint/internal/source"
)

// Diff returns the changes as a unified diff with paths relative to dir.
func Diff(changed map[string]string, originals source.Reader, dir string) string {
	var diff strings.Builder
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		before, _ := originals.Read(path) // Apply has read it
		name := source.Relative(path, dir)
		diff.WriteString(udiff.Unified(label("a/"+name), label("b/"+name), before, changed[path]))
	}
	return diff.String()
}

// label spells a file's name as patch and git apply read it: one with a space, a quote or
// a control character is quoted, with octal escapes.
func label(name string) string {
	var escaped strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b == '\x7f' || b == '"' || b == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	if strings.ContainsAny(escaped.String(), ` \`) {
		return `"` + escaped.String() + `"`
	}
	return name
}

// Write stores the changes, each file in the encoding it has. If a file is read-only or has
// changed since it was read, none is written, as one fix may span several.
func Write(changed map[string]string, originals source.Reader) error {
	paths, contents := slices.Sorted(maps.Keys(changed)), map[string]string{}
	for _, path := range paths {
		before, _ := originals.Read(path) // Apply has read it
		content, err := replacement(path, before, changed[path])
		if err != nil {
			return fmt.Errorf("cannot fix %s: %w; no file was changed", path, err)
		}
		contents[path] = content
	}
	for _, path := range paths {
		if err := source.WriteFile(path, []byte(contents[path])); err != nil {
			return fmt.Errorf("cannot fix %s: %w", path, err)
		}
	}
	return nil
}

// replacement returns the bytes that make a file hold after, if it holds before and may be changed.
func replacement(path, before, after string) (string, error) {
	// A file is replaced by renaming another, which its own mode would not prevent.
	const anyWrite = 0o222
	if info, err := os.Stat(path); err == nil && info.Mode()&anyWrite == 0 {
		return "", errors.New("it is read-only")
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	// Whichever encoding gives back the stored bytes is the file's, and will lose nothing.
	for _, encode := range []func(string) (string, error){
		encoding.Nop.NewEncoder().String,
		func(text string) (string, error) { return "\uFEFF" + text, nil },
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	} {
		if again, err := encode(before); err == nil && again == string(stored) {
			return encode(after)
		}
	}
	return "", errors.New("it changed while it was checked, or its encoding is damaged")
}
