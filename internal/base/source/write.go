package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile gives a file new content. It writes in place, as gofmt does, so that the file keeps its
// owner, mode, attributes and links. A copy of the old content stands beside it until that has worked.
func WriteFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (!info.Mode().IsRegular() || info.Size() == 0) {
		return os.WriteFile(path, data, 0o666) // nothing to lose
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := backUp(path, old)
	if err != nil {
		return err
	}
	if err = overwrite(file, data); err != nil && overwrite(file, old) != nil {
		return fmt.Errorf("%w; its old content is in %s", err, backup)
	}
	return errors.Join(err, os.Remove(backup))
}

// overwrite truncates last, so that the old content's room on the disk is still there to put it back.
func overwrite(file *os.File, data []byte) error {
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(data))); err != nil {
		return err
	}
	return file.Sync()
}

func backUp(path string, data []byte) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".cllint-backup-*")
	if err != nil {
		return "", err
	}
	if err := errors.Join(overwrite(file, data), file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}
