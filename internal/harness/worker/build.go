package worker

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

func (s *server) open() (err error) {
	if s.queue != 0 {
		return nil
	}
	s.programs = map[[2]string]uintptr{}
	properties := []uintptr{clapi.CL_CONTEXT_PLATFORM, s.device.platform, 0}
	if s.context, err = s.call("clCreateContext", properties, 1, []uintptr{s.device.handle}, nil, nil); err != nil {
		return err
	}
	s.queue, err = s.call("clCreateCommandQueue", s.context, s.device.handle, 0)
	return err
}

func (s *server) build(text, options string) (uintptr, error) {
	if err := s.open(); err != nil {
		return 0, err
	}
	key := [2]string{text, options}
	if program, ok := s.programs[key]; ok {
		return program, nil
	}
	program, err := s.createProgram(s.context, text)
	if err != nil {
		return 0, err
	}
	if err := s.do("clBuildProgram", program, 0, nil, options, nil, nil); err != nil {
		return 0, fmt.Errorf("the instrumented kernel does not build: %w: %s", err, FirstError(s.buildLog(program, s.device.handle)))
	}
	s.programs[key] = program
	return program, nil
}

// FirstError returns the line of a build log that says most: its first error, else its first line.
func FirstError(log string) string {
	for line := range strings.Lines(log) {
		if strings.Contains(strings.ToLower(line), "error") {
			// What stands before the last colon is the name of the driver's temporary file.
			return strings.TrimSpace(line[strings.LastIndex(line, ": ")+1:])
		}
	}
	first, _, _ := strings.Cut(strings.TrimSpace(log), "\n")
	return first
}

func (a api) createProgram(context uintptr, text string) (uintptr, error) {
	var pinned runtime.Pinner
	defer pinned.Unpin()
	return a.call("clCreateProgramWithSource", context, 1, []uintptr{word(text, &pinned)}, nil)
}

func (a api) buildLog(program, device uintptr) string {
	return a.text("clGetProgramBuildInfo", program, device, clapi.CL_PROGRAM_BUILD_LOG)
}

// buildOptions lets the driver find the headers that lie beside the host's source.
func buildOptions(program *clc.Program) string {
	if dir := filepath.Dir(program.From); program.From != "" && !strings.ContainsAny(dir, " \t\"") {
		return program.Options + " -I " + dir
	}
	return program.Options
}
