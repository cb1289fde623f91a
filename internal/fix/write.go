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
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, before, changed[path]))
	}
	return diff.String()
}

// Write stores the changes, each file in the encoding it has.
func Write(changed map[string]string, originals source.Reader) error {
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		before, _ := originals.Read(path) // Apply has read it
		if err := rewrite(path, before, changed[path]); err != nil {
			return fmt.Errorf("cannot fix %s: %w", path, err)
		}
	}
	return nil
}

func rewrite(path, before, after string) error {
	stored, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// Whichever encoding gives back the stored bytes is the file's, and will lose nothing.
	for _, encode := range []func(string) (string, error){
		encoding.Nop.NewEncoder().String,
		func(text string) (string, error) { return "\uFEFF" + text, nil },
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
	} {
		if again, err := encode(before); err == nil && again == string(stored) {
			data, err := encode(after)
			if err != nil {
				return err
			}
			return source.WriteFile(path, []byte(data))
		}
	}
	return errors.New("it changed while it was checked, or its encoding is damaged")
}
