package source

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// WriteFile replaces a file's content in one step, so that a failure loses nothing.
// The file keeps its mode, and a symbolic link stays a link.
func WriteFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // nothing to lose, and /dev/stdout must not be replaced
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}
