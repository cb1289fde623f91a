package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/front/c/token"
)

var (
	errBinary   = errors.New("it holds zero bytes, so it is binary, or UTF-16 without a byte order mark")
	errLineEnds = errors.New("its lines end in CR alone; save it with LF or CRLF")
)

// binaryWithin is how many bytes at its start tell whether a file is binary, as in git.
const binaryWithin = 8000

func (c *check) readText(path string) (string, error) {
	text, err := c.files.Read(path)
	switch head := text[:min(len(text), binaryWithin)]; {
	case strings.Contains(strings.TrimRight(head, "\x00"), "\x00"):
		return "", errBinary
	case strings.Count(head, "\r") > 2*strings.Count(head, "\n")+1:
		return "", errLineEnds
	}
	return text, err
}

// refuse records that a file is not checked, if err says so. One odd file in a tree is
// a gap; it fails the check if the user asked for that very file, or can mend it.
func (c *check) refuse(path string, err error, named bool) bool {
	if err == nil {
		return false
	}
	gap := fileGap(path, "not checked: "+source.Cause(err).Error())
	if limit, ok := errors.AsType[*token.LimitError](err); ok && limit.Span.File == path {
		gap.Span = limit.Span
	}
	if text, _ := c.files.Read(path); prescan.MayNameOpenCL(text) {
		c.addGaps(gap)
	} else {
		c.addInputGap(gap)
	}
	if named || errors.Is(err, fs.ErrPermission) {
		c.failures = append(c.failures, fmt.Errorf("%s: %w", source.Relative(path, absolute(".")), source.Cause(err)))
	}
	return true
}
