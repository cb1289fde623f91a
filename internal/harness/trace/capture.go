package trace

import (
	"bytes"
	"errors"
	"fmt"
	"os"
)

// Captured returns what the buffer in one argument held just before a sampled launch.
func (t *Trace) Captured(launch *Call, index int) ([]byte, error) {
	content, err := os.ReadFile(fmt.Sprintf("%s.%d.%d", t.Path, launch.Serial, index))
	if err != nil {
		return nil, errors.New("it is too large, or is no buffer")
	}
	if bytes.HasSuffix(content, []byte(UnreadMark[:min(len(content), len(UnreadMark))])) {
		return nil, errors.New("the host may not read it, or the launch never started")
	}
	return content, nil
}
