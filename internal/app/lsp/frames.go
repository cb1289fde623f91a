package lsp

import (
	"bufio"
	"bytes"
	"io"
	"strconv"

	"github.com/cllint/cllint/internal/base/source"
)

const (
	lengthHeader = "Content-Length:"
	// maxMessage leaves room for the largest file that is checked, with its escapes.
	maxMessage = 4 * source.MaxFileSize
	maxHeader  = 1024
)

// newFrames splits the input into message bodies. Unlike the reader of package jsonrpc2,
// it finds the next message again after a damaged header.
func newFrames(in io.Reader) *bufio.Scanner {
	frames := bufio.NewScanner(in)
	frames.Buffer(nil, maxMessage+maxHeader)
	frames.Split(splitFrame)
	return frames
}

func splitFrame(data []byte, _ bool) (advance int, body []byte, err error) {
	for {
		_, rest, found := bytes.Cut(data[advance:], []byte(lengthHeader))
		if !found {
			return max(advance, len(data)-len(lengthHeader)), nil, nil
		}
		start := len(data) - len(rest) - len(lengthHeader)
		header, _, complete := bytes.Cut(rest[:min(len(rest), maxHeader/2)], []byte("\r\n\r\n"))
		if !complete && len(rest) < maxHeader/2 {
			return start, nil, nil
		}
		digits, _, _ := bytes.Cut(header, []byte("\r\n"))
		length, err := strconv.Atoi(string(bytes.TrimSpace(digits)))
		if !complete || err != nil || length < 0 || length > maxMessage {
			advance = start + len(lengthHeader)
			continue
		}
		if body = rest[len(header)+len("\r\n\r\n"):]; len(body) < length {
			return start, nil, nil
		}
		return len(data) - len(body) + length, body[:length], nil
	}
}
