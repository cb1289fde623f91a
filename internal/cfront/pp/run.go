package pp

import (
	"errors"

	"github.com/cllint/cllint/internal/source"
)

// A Cache holds lexed headers. Its zero value is ready, and it is safe for concurrent use.
type Cache struct{}

// Run preprocesses text. Quoted includes are first looked for beside path, which may
// be empty. The error, if any, is a *LimitError.
func Run(path string, text source.Text, config Config) (*Result, error) {
	return nil, errors.ErrUnsupported
}
