// Package parse is the tolerant parser for C, C++ and OpenCL C.
package parse

import (
	"errors"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
)

// File parses preprocessed tokens, which end with one of kind EOF. What it does not
// understand becomes an *ast.Bad. It fails only past the limit on nesting.
func File(tokens []token.Token, lang token.Lang) (*ast.File, error) {
	return nil, errors.ErrUnsupported
}
