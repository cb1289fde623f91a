package worker

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/launch"
)

// A Launch is a kernel to build and run once.
type Launch struct {
	Source, Options, Kernel string
	Global, Local, Offset   []int64 // Local and Offset may be nil
	Args                    []Arg
	// Output is how many bytes of the last argument, a buffer, are wanted back.
	Output int64
}

// An Arg is a kernel argument. Access flags are not passed on to the driver.
type Arg struct {
	launch.ConcreteArg
	Sampler bool
	// ImageType and ChannelType are the cl_mem_object_type and cl_channel_type of an image.
	ImageType, ChannelType uint32
}

const wordSize = 8

func (s *server) launch(l *Launch) ([]byte, error) {
	program, err := s.build(l.Source, l.Options)
	if err != nil {
		return nil, err
	}
	kernel, err := s.call("clCreateKernel", program, l.Kernel)
	if err != nil {
		return nil, err
	}
	defer s.release("clReleaseKernel", kernel)
	var last uintptr
	shared := map[int]uintptr{}
	for i, arg := range l.Args {
		if last = shared[arg.Object]; last == 0 {
			if last, err = s.memory(arg); err != nil {
				return nil, err
			}
			if last != 0 {
				defer s.release("clReleaseMemObject", last)
			}
			if arg.Object != 0 {
				shared[arg.Object] = last
			}
		}
		if err := s.setArg(kernel, i, arg, last); err != nil {
			return nil, fmt.Errorf("for argument %d, %w", i, err)
		}
	}
	if err := s.do("clEnqueueNDRangeKernel", s.queue, kernel, len(l.Global), l.Offset, l.Global, l.Local, 0, nil, nil); err != nil {
		return nil, err
	}
	output := make([]byte, l.Output)
	return output, s.do("clEnqueueReadBuffer", s.queue, last, clapi.CL_TRUE, 0, len(output), output, 0, nil, nil)
}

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

// memory makes the buffer or image of an argument. For other arguments it returns 0.
func (s *server) memory(arg Arg) (uintptr, error) {
	switch arg.Kind {
	case launch.Buffer:
		return s.buffer(max(arg.Size, 1), arg.Data)
	case launch.ImageArg:
		format := []uint32{clapi.CL_RGBA, arg.ChannelType}
		width, height, depth := max(arg.Extent[0], 1), max(arg.Extent[1], 1), max(arg.Extent[2], 1)
		description := []int64{int64(arg.ImageType), width, height, depth, depth, 0, 0, 0, 0}
		pixels := make([]byte, 16*width*height*depth)
		return s.call("clCreateImage", s.context, clapi.CL_MEM_COPY_HOST_PTR, format, description, pixels)
	}
	return 0, nil
}

func (s *server) buffer(size int64, content []byte) (uintptr, error) {
	buffer, err := s.call("clCreateBuffer", s.context, clapi.CL_MEM_READ_WRITE, size, nil)
	content = content[:min(int64(len(content)), size)]
	if err == nil && int64(len(content)) < size {
		// Drivers fill slowly by single bytes.
		zeros := make([]byte, min(size&-size, 128))
		err = s.do("clEnqueueFillBuffer", s.queue, buffer, zeros, len(zeros), 0, size, 0, nil, nil)
	}
	if err == nil && len(content) > 0 {
		err = s.do("clEnqueueWriteBuffer", s.queue, buffer, clapi.CL_TRUE, 0, len(content), content, 0, nil, nil)
	}
	return buffer, err
}

func (s *server) setArg(kernel uintptr, index int, arg Arg, memory uintptr) error {
	switch {
	case arg.Sampler:
		sampler, err := s.call("clCreateSampler", s.context, clapi.CL_FALSE, clapi.CL_ADDRESS_CLAMP_TO_EDGE, clapi.CL_FILTER_NEAREST)
		if err != nil {
			return err
		}
		return s.do("clSetKernelArg", kernel, index, wordSize, &sampler)
	case arg.Kind == launch.LocalBytes:
		return s.do("clSetKernelArg", kernel, index, max(arg.Size, 1), nil)
	case arg.Kind == launch.NullBuffer || memory != 0:
		return s.do("clSetKernelArg", kernel, index, wordSize, &memory)
	}
	return s.do("clSetKernelArg", kernel, index, len(arg.Data), arg.Data)
}
