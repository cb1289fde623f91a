// Package watch runs a program with a library in front of its OpenCL loader, and streams what that sees to observers.
package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

var errUnsupported = errors.New("watching a program is supported only on Linux, on x86-64 and AArch64")

// Options say how to watch.
type Options struct {
	// NewObserver is called for each process that calls OpenCL.
	NewObserver func() Observer
	// Timeout, unless 0, ends a program that has waited so long in an OpenCL call while no other call was made.
	Timeout time.Duration
	// Notify, if not nil, is told of a long wait.
	Notify func(message string)
	// Relay, if not nil, passes signals on to the program.
	Relay Relay
}

// A Relay stands between cllint's signals and a program.
type Relay interface {
	// Start starts the program, and Leave says that it has ended.
	Start(*exec.Cmd) error
	Leave()
}

// A Run is a finished program.
type Run struct {
	Processes []*Process
	State     *os.ProcessState
	// Hung is true if the program was ended because an OpenCL call did not return.
	Hung bool
	// Lost says why some process was not watched to its end, if one was not.
	Lost error

	options Options
	folder  string
	door    shared
	opened  uint64 // rings, as the door last said
}

// Program runs a command, which must not have been started. It is ended when ctx is done.
func Program(ctx context.Context, command *exec.Cmd, options Options) (_ *Run, err error) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil, errUnsupported
	}
	scratch, err := os.MkdirTemp("", "cllint-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	r := &Run{options: options}
	if r.folder, err = filepath.Abs(scratch); err != nil {
		return nil, err
	}
	if err := r.openDoor(); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.door.unmap()) }()
	return r, r.run(ctx, command)
}

func (r *Run) openDoor() error {
	path := filepath.Join(r.folder, doorName)
	if err := os.WriteFile(path, make([]byte, pageBytes), 0o600); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if r.door, err = mapFile(file, pageBytes); err == nil {
		r.door.word(doorPID).Store(uint64(os.Getpid()))
	}
	return errors.Join(err, file.Close())
}

func (r *Run) run(ctx context.Context, command *exec.Cmd) error {
	path, err := buildLibrary(ctx, r.folder)
	if err != nil {
		return err
	}
	// LD_PRELOAD cannot quote a space or a colon. A path with one is named by a descriptor.
	library, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = library.Close() }() // only read
	if strings.ContainsAny(path, " :") {
		path = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), library.Fd())
	}
	command.Env = append(command.Environ(),
		folderVariable+"="+r.folder,
		"PYOPENCL_NO_CACHE=1", // which would load binaries, in place of the source that twins are made from
		"LD_PRELOAD="+path+" "+getenv(command, "LD_PRELOAD"),
		"ASAN_OPTIONS=verify_asan_link_order=0:"+getenv(command, "ASAN_OPTIONS"))
	command.WaitDelay = time.Second // for children that keep its output open
	start, leave := command.Start, func() {}
	if relay := r.options.Relay; relay != nil {
		start, leave = func() error { return relay.Start(command) }, relay.Leave
	}
	if err := start(); err != nil {
		return fmt.Errorf("cannot run the program: %w", err)
	}
	r.supervise(ctx, command)
	leave()
	r.State = command.ProcessState
	r.admit()
	for _, p := range r.Processes {
		r.Lost = errors.Join(r.Lost, p.letGo())
	}
	if _, err := os.Stat(filepath.Join(r.folder, doorName)); err != nil {
		r.Lost = fmt.Errorf("its folder in %s was removed", filepath.Dir(r.folder))
	}
	if r.door.word(doorLost).Load() != 0 {
		r.Lost = errors.Join(r.Lost, fmt.Errorf("a process could not make its file in %s, or may not read its own memory", filepath.Dir(r.folder)))
	}
	return nil
}

// getenv returns a variable of the environment that a command would get.
func getenv(command *exec.Cmd, name string) string {
	for _, entry := range command.Environ() {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// admit starts to follow the processes that have made a ring since its last call.
func (r *Run) admit() {
	opened := r.door.word(doorOpened).Load()
	if opened == r.opened {
		return
	}
	r.opened = opened
	entries, err := os.ReadDir(r.folder)
	r.Lost = errors.Join(r.Lost, err)
	for _, entry := range entries {
		path := filepath.Join(r.folder, entry.Name())
		isRing := strings.Contains(entry.Name(), "-") && !strings.Contains(entry.Name(), ".")
		if !isRing || slices.ContainsFunc(r.Processes, func(p *Process) bool { return p.path == path }) {
			continue
		}
		p, err := openProcess(path)
		if r.Lost = errors.Join(r.Lost, err); p != nil {
			p.Observer = r.options.NewObserver()
			r.Processes = append(r.Processes, p)
			go p.follow()
		}
	}
}
