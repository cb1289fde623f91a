package token

import "github.com/cllint/cllint/internal/base/source"

// A LimitError refuses a unit that is binary or passes a stated limit.
type LimitError struct {
	Span   source.Span
	Reason string
}

func (e *LimitError) Error() string { return e.Reason }

// CatchLimit, when deferred, turns a panic with a *LimitError into an error.
func CatchLimit(err *error) {
	switch failure := recover().(type) {
	case nil:
	case *LimitError:
		*err = failure
	default:
		panic(failure)
	}
}
