package watch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cllint/cllint/internal/base/crash"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/trace"
)

// logBufferAt is where the file of a log has the buffer itself, if the device shares it. Its start has the copy that reads fill.
const logBufferAt = (instrument.ResultBytes/pageBytes + 1) * pageBytes

// An Observer takes what one process does. Its methods are not called at the same time.
type Observer interface {
	// Observe returns the answer, if the event is a question.
	Observe(*trace.Event) trace.Answer
	TakeLog(instrument.Log)
	// Waiting describes the oldest call that has not returned, as in "in clFinish at main.c:7". It is empty if there is none.
	Waiting() string
}

// A Process is one that has called OpenCL.
type Process struct {
	Observer Observer
	// HasThreads is true if it started any of its own.
	HasThreads bool
	// Outlived is true if it was still running when the program ended.
	Outlived bool

	pid   int
	path  string
	ring  ring
	err   error
	done  chan struct{}
	read  atomic.Uint64 // events
	mutex sync.Mutex    // guards the observer, and the ring's memory against being unmapped
}

// openProcess returns nil for a ring that is still being made.
func openProcess(path string) (*Process, error) {
	if info, err := os.Stat(path); err != nil || info.Size() != ringFileBytes {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	p := &Process{path: path, done: make(chan struct{})}
	p.pid, _ = strconv.Atoi(strings.Split(filepath.Base(path), "-")[0]) // the library names the file
	p.ring.file, p.ring.ended = file, func() bool { return !isAlive(p.pid) }
	if p.ring.memory, err = mapFile(file, ringAnswerAt); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return p, nil
}

// follow feeds the observer until the process ends or is let go. If that fails, the process goes on unwatched.
func (p *Process) follow() {
	defer close(p.done)
	var err error
	if fault := crash.Catch(func() { err = p.feed() }); fault != nil {
		err = fault
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.ring.memory.word(ringClosed).Store(1)
	p.HasThreads = p.ring.memory.word(ringThreads).Load() != 0
	p.err = errors.Join(err, p.ring.memory.unmap(), p.ring.file.Close(), os.Remove(p.path))
	p.ring.memory = nil
	files, _ := os.ReadDir(filepath.Dir(p.path)) // the ring has just been removed from it
	for _, file := range files {
		if number, isLog := strings.CutPrefix(file.Name(), filepath.Base(p.path)+"."); isLog {
			p.err = errors.Join(p.err, p.takeLog(number))
		}
	}
}

func (p *Process) feed() error {
	for reader := trace.NewReader(&p.ring); ; p.read.Add(1) {
		event, err := reader.Next()
		if err == nil {
			err = p.handle(event)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (p *Process) handle(event *trace.Event) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if event.Kind == trace.LogClosed {
		return p.takeLog(fmt.Sprint(event.Words[0]))
	}
	if answer := p.Observer.Observe(event); event.Kind.IsQuestion() {
		return p.ring.answer(answer)
	}
	return nil
}

// takeLog counts the launches in a log's copy, which are those that ran to their end.
// The buffer itself, where there is one, also has the faults of a launch that did not.
func (p *Process) takeLog(number string) error {
	path := p.path + "." + number
	data, err := os.ReadFile(path)
	if err != nil || len(data) < logBufferAt { // the process ended while it made the file
		return err
	}
	log, err := instrument.ReadLog(data)
	if live, missing := instrument.ReadLog(data[logBufferAt:]); missing == nil {
		log.Entries, log.Overflowed = live.Entries, live.Overflowed
	}
	p.Observer.TakeLog(log)
	return errors.Join(err, os.Remove(path))
}

// waiting describes the call that the process waits in. Time that goes to the watch's own work is no waiting.
func (p *Process) waiting() (call string, busy bool) {
	if !p.mutex.TryLock() {
		return "", true
	}
	defer p.mutex.Unlock()
	if p.ring.memory == nil {
		return "", false
	}
	return p.Observer.Waiting(), !p.ring.idle.Load() || p.ring.memory.word(ringBusy).Load() != 0
}

// isConnected reports whether the process still maps its ring, and so is still the one that made it.
func (p *Process) isConnected() bool {
	maps, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", p.pid)) // one that has ended has none
	return strings.Contains(string(maps), filepath.Base(p.path))
}

func (p *Process) kill() {
	if process, err := os.FindProcess(p.pid); err == nil && p.isConnected() {
		_ = process.Kill() // it may have ended by now
	}
}

// letGo ends the watch of the process, and waits until what it has sent is dealt with.
func (p *Process) letGo() error {
	p.mutex.Lock()
	if p.ring.memory != nil {
		p.Outlived = p.isConnected()
		p.ring.memory.word(ringClosed).Store(1)
	}
	p.mutex.Unlock()
	<-p.done
	return p.err
}
