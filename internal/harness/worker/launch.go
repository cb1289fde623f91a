package worker

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Launch is a kernel to build and run once.
type Launch struct {
	Source, Options, Kernel string
	Global, Local, Offset   []int64 // Local and Offset may be nil
	Args                    []Arg
	// Output is how many bytes of a buffer are wanted back: of the last argument, or of the one so many places Before it.
	Output int64
	Before int
}

// An Arg is a kernel argument. Access flags are not passed on to the driver.
type Arg struct {
	repro.Arg
	Sampler bool
	// ImageType and ChannelType are the cl_mem_object_type and cl_channel_type of an image.
	ImageType, ChannelType uint32
}

const (
	wordSize = 8
	// PixelBytes is the size of a pixel in the images of a launch, which have four channels of 32 bits.
	PixelBytes = 16
	// longestPattern is the most bytes that clEnqueueFillBuffer repeats.
	longestPattern = 128
)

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
	memories, err := s.memories(l.Args)
	defer s.releaseAll(memories)
	if err != nil {
		return nil, err
	}
	for i, arg := range l.Args {
		if err := s.setArg(kernel, i, arg, memories[i]); err != nil {
			return nil, fmt.Errorf("for argument %d, %w", i, err)
		}
	}
	if err := s.do("clEnqueueNDRangeKernel", s.queue, kernel, len(l.Global), l.Offset, l.Global, l.Local, 0, nil, nil); err != nil {
		return nil, err
	}
	output := make([]byte, l.Output)
	return output, s.do("clEnqueueReadBuffer", s.queue, memories[len(memories)-1-l.Before], clapi.CL_TRUE, 0, len(output), output, 0, nil, nil)
}

// memories returns the buffer or image of each argument, as far as it got. Arguments that name one object share it.
func (s *server) memories(args []Arg) ([]uintptr, error) {
	var all []uintptr
	for i, arg := range args {
		if first := slices.IndexFunc(args[:i], func(a Arg) bool { return a.Object == arg.Object }); arg.Object != 0 && first >= 0 {
			all = append(all, all[first])
			continue
		}
		memory, err := s.memory(arg)
		all = append(all, memory)
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

func (s *server) releaseAll(memories []uintptr) {
	for i, memory := range memories {
		if memory != 0 && !slices.Contains(memories[:i], memory) {
			s.release("clReleaseMemObject", memory)
		}
	}
}

// memory makes the buffer or image of an argument. For other arguments it returns 0.
func (s *server) memory(arg Arg) (uintptr, error) {
	switch arg.Kind {
	case repro.Buffer:
		return s.buffer(max(arg.Size, 1), arg.Data)
	case repro.ImageArg:
		format := []uint32{clapi.CL_RGBA, arg.ChannelType}
		width, height, depth := max(arg.Extent[0], 1), max(arg.Extent[1], 1), max(arg.Extent[2], 1)
		// A cl_image_desc: type, extent, array size, and zeroes for the pitches, levels and buffer.
		description := []int64{int64(arg.ImageType), width, height, depth, depth, 0, 0, 0, 0}
		pixels := make([]byte, PixelBytes*width*height*depth)
		return s.call("clCreateImage", s.context, clapi.CL_MEM_COPY_HOST_PTR, format, description, pixels)
	}
	return 0, nil
}

func (s *server) buffer(size int64, content []byte) (uintptr, error) {
	buffer, err := s.call("clCreateBuffer", s.context, clapi.CL_MEM_READ_WRITE, size, nil)
	content = content[:min(int64(len(content)), size)]
	if err == nil && int64(len(content)) < size {
		// Drivers fill slowly by single bytes.
		zeros := make([]byte, min(size&-size, longestPattern))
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
	case arg.Kind == repro.LocalBytes:
		return s.do("clSetKernelArg", kernel, index, max(arg.Size, 1), nil)
	case arg.Kind == repro.NullBuffer || memory != 0:
		return s.do("clSetKernelArg", kernel, index, wordSize, &memory)
	}
	return s.do("clSetKernelArg", kernel, index, len(arg.Data), arg.Data)
}
