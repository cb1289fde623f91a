package config

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/cllint/cllint/internal/base/source"
)

// A Program is a kernel program as the host builds it.
type Program struct {
	Files   []string // in the order in which they are joined
	Options string
}

func (c *Config) addPrograms(value any) error {
	items, ok := value.([]any)
	if !ok {
		return errors.New("expected a list of tables; start each program with [[programs]]")
	}
	for i, item := range items {
		var p Program
		err := table{
			"files":   list(func(path string) error { return c.addFile(&p, path) }),
			"options": text(func(s string) error { p.Options = s; return nil }),
		}.with("files")(item)
		if err == nil && len(p.Files) == 0 {
			err = under("files", errors.New("a program needs at least one file"))
		}
		if err != nil {
			return under(strconv.Itoa(i), err)
		}
		c.Programs = append(c.Programs, p)
	}
	return nil
}

func (c *Config) addFile(p *Program, path string) error {
	switch info, err := os.Stat(c.resolve(path)); {
	case err != nil:
		return fmt.Errorf("%s: %w", path, source.Cause(err))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; list the program's files one by one", path)
	}
	p.Files = append(p.Files, c.resolve(path))
	return nil
}
