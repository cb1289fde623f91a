package fix

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/cllint/cllint/internal/base/source"
)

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
	// Root may write to any file, but the mode still says that it is not meant to change.
	const anyWrite = 0o222
	if info, err := os.Stat(path); err == nil && info.Mode()&anyWrite == 0 {
		return "", errors.New("it is read-only")
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stored, err := io.ReadAll(file)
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
