package model

// Kind is the kind of an OpenCL object.
type Kind uint8

// The kinds. Memory is a cl_mem that may be a buffer, an image or a pipe.
const (
	Platform Kind = iota + 1
	Device
	CLContext
	Queue
	Memory
	Buffer
	Image
	Pipe
	SVM
	Sampler
	Program
	Kernel
	Event
)

var kinds = [...]struct{ noun, handle string }{
	{"object", ""},
	Platform:  {"platform", "cl_platform_id"},
	Device:    {"device", "cl_device_id"},
	CLContext: {"context", "cl_context"},
	Queue:     {"queue", "cl_command_queue"},
	Memory:    {"memory object", "cl_mem"},
	Buffer:    {"buffer", "cl_mem"},
	Image:     {"image", "cl_mem"},
	Pipe:      {"pipe", "cl_mem"},
	SVM:       {"SVM allocation", ""},
	Sampler:   {"sampler", "cl_sampler"},
	Program:   {"program", "cl_program"},
	Kernel:    {"kernel", "cl_kernel"},
	Event:     {"event", "cl_event"},
}

func (k Kind) String() string { return kinds[k].noun }

// Handle returns the C type of the kind's handles, such as "cl_mem".
func (k Kind) Handle() string { return kinds[k].handle }

// IsMemory reports whether objects of the kind hold data.
func (k Kind) IsMemory() bool { return Memory <= k && k <= SVM }

// KindOf returns the kind of a handle type such as "cl_mem", or 0.
func KindOf(handle string) Kind {
	for k := range kinds {
		if kinds[k].handle == handle {
			return Kind(k)
		}
	}
	return 0
}
