package pipeline

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
)

// seen holds, for each file, the units that read it.
type seen struct{ readers map[string][]*unit }

func newSeen() *seen { return &seen{map[string][]*unit{}} }

func (s *seen) add(u *unit) {
	for _, path := range u.files {
		s.readers[path] = append(s.readers[path], u)
	}
}

func (s *seen) read(path string) bool { return len(s.readers[path]) > 0 }

// active reports whether some unit has not skipped the start of a place.
func (s *seen) active(place source.Span) bool {
	return slices.ContainsFunc(s.readers[place.File], func(u *unit) bool {
		_, skipped := u.skips(place)
		return u.ir != nil && !skipped
	})
}
