// Package watch runs a program with a library in front of its OpenCL loader, and collects the traces.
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
	"strconv"
	"strings"
	"time"

	"github.com/cllint/cllint/internal/harness/trace"
)

// A Run is a finished program and its traces. Close removes their files.
type Run struct {
	Traces []*trace.Trace // one for each process that called OpenCL
	State  *os.ProcessState
	// Hung is true if the program was ended because an OpenCL call did not return.
	Hung bool

	scratch string
}

// Close removes the run's files.
func (r *Run) Close() error { return os.RemoveAll(r.scratch) }

// Program runs a command, which must not have been started. It is ended once it has
// waited for patience in an OpenCL call with no other call being made, or when ctx is done.
func Program(ctx context.Context, command *exec.Cmd, patience time.Duration) (*Run, error) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil, errors.New("watching a program is supported only on Linux, on x86-64 and AArch64")
	}
	scratch, err := os.MkdirTemp("", "cllint-")
	if err != nil {
		return nil, err
	}
	r := &Run{scratch: scratch}
	if err := r.run(ctx, command, patience); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Run) run(ctx context.Context, command *exec.Cmd, patience time.Duration) error {
	path, err := buildLibrary(ctx, r.scratch)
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
	folder, err := filepath.Abs(r.scratch)
	if err != nil {
		return err
	}
	command.Env = append(command.Environ(),
		traceVariable+"="+folder,
		"LD_PRELOAD="+path+" "+getenv(command, "LD_PRELOAD"),
		"ASAN_OPTIONS=verify_asan_link_order=0:"+getenv(command, "ASAN_OPTIONS"))
	command.WaitDelay = time.Second // for children that keep its output open
	if err := command.Start(); err != nil {
		return fmt.Errorf("cannot run the program: %w", err)
	}
	r.supervise(ctx, command, patience)
	r.State = command.ProcessState
	return r.load()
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

// supervise waits for the program, and ends it if it hangs or ctx is done.
func (r *Run) supervise(ctx context.Context, command *exec.Cmd, patience time.Duration) {
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	clock := time.NewTicker(patience / 8)
	defer clock.Stop()
	for size, since := int64(0), time.Now(); !r.Hung && ctx.Err() == nil; {
		select {
		case <-ended:
			return
		case <-ctx.Done():
		case now := <-clock.C:
			if grown := r.recorded(); grown != size {
				size, since = grown, now
			} else if now.Sub(since) >= patience {
				since, r.Hung = now, r.waiting()
			}
		}
	}
	r.kill(command)
	<-ended
}

func (r *Run) kill(command *exec.Cmd) {
	// The processes that use OpenCL may be children of a script. Some have ended by now.
	for _, path := range r.paths() {
		pid, _ := strconv.Atoi(strings.Split(filepath.Base(path), "-")[0])
		if process, err := os.FindProcess(pid); err == nil && holds(pid, path) {
			_ = process.Kill()
		}
	}
	_ = command.Process.Kill()
}

// holds reports whether a process has a file open, and so is still the one that wrote it.
func holds(pid int, path string) bool {
	file, err := os.Stat(path)
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, descriptor := range descriptors {
		if open, _ := os.Stat(descriptor); err == nil && open != nil && os.SameFile(file, open) {
			return true
		}
	}
	return false
}

// paths returns the trace files, which are named by process id. Captured buffers have a dot in their names.
func (r *Run) paths() (paths []string) {
	entries, _ := os.ReadDir(r.scratch)
	for _, entry := range entries {
		if !entry.IsDir() && !strings.Contains(entry.Name(), ".") {
			paths = append(paths, filepath.Join(r.scratch, entry.Name()))
		}
	}
	return paths
}

func (r *Run) recorded() (size int64) {
	for _, path := range r.paths() {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return size
}

// waiting reports whether a process is in an OpenCL call. A trace that is full cannot tell.
func (r *Run) waiting() bool {
	return r.load() == nil && slices.ContainsFunc(r.Traces, func(t *trace.Trace) bool { return !t.Truncated && t.Unfinished() })
}

func (r *Run) load() error {
	r.Traces = nil
	for _, path := range r.paths() {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		r.Traces = append(r.Traces, trace.Parse(path, data))
	}
	return nil
}
