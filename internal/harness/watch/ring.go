package watch

import (
	"io"
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/cllint/cllint/internal/harness/trace"
)

// The door is a file that all processes of a run map. These are its words.
const (
	doorName = "door"

	doorPID    = 0 // cllint's
	doorOpened = 1 // how many rings there are
	doorLost   = 2 // how many processes could not make one
)

// A ring is a file that one process streams its trace through. These are the words of its
// header, of which the first two count bytes and have a cache line each.
const (
	ringHead    = 0
	ringTail    = 16
	ringClosed  = 32 // cllint reads no more
	ringAnswers = 33 // how many it has given
	ringBusy    = 34 // how many threads wait for the watch's own work
	ringThreads = 35 // the program has started one

	pageBytes     = 4096
	ringDataAt    = pageBytes
	ringBytes     = 1 << 20
	ringAnswerAt  = ringDataAt + ringBytes
	ringFileBytes = ringAnswerAt + 64<<20
)

// The pauses between two looks at a ring that is empty.
const (
	shortestPause = 50 * time.Microsecond
	longestPause  = 4 * time.Millisecond
)

// shared is a file's memory, which another process changes too.
type shared []byte

func (s shared) word(index int) *atomic.Uint64 { return (*atomic.Uint64)(unsafe.Pointer(&s[8*index])) }

// A ring is the reading side of one.
type ring struct {
	file   *os.File
	memory shared
	// ended tells whether nothing more will be written.
	ended func() bool
	// idle is true while all that was written has been dealt with.
	idle atomic.Bool
}

// Read waits for the process to write, and returns io.EOF once it has ended.
func (r *ring) Read(into []byte) (int, error) {
	tail := r.memory.word(ringTail)
	for pause := shortestPause; ; pause = min(pause+pause/4, longestPause) {
		ended := pause == longestPause && r.ended()
		at, waiting := tail.Load()%ringBytes, r.memory.word(ringHead).Load()-tail.Load()
		r.idle.Store(waiting == 0)
		switch {
		case waiting > ringBytes:
			return 0, trace.ErrCorrupt
		case waiting > 0:
			n := copy(into, r.memory[ringDataAt+at:][:min(waiting, ringBytes-at)])
			tail.Add(uint64(n))
			return n, nil
		case ended || r.memory.word(ringClosed).Load() != 0:
			return 0, io.EOF
		}
		time.Sleep(pause)
	}
}

// answer writes through the file, so that a full disk is an error and no SIGBUS.
func (r *ring) answer(a trace.Answer) error {
	data := a.Encode()
	if len(data) > ringFileBytes-ringAnswerAt {
		data = trace.Answer{Text: "its text is too long"}.Encode()
	}
	if _, err := r.file.WriteAt(data, ringAnswerAt); err != nil {
		return err
	}
	r.memory.word(ringAnswers).Add(1)
	return nil
}
