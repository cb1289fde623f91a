package worker

import (
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"runtime"

	"github.com/cllint/cllint/internal/base/repro"
)

const (
	// roleArgument is the child's only argument. Unlike a variable of the environment, no process inherits it.
	roleArgument = "--cllint-worker"
	// replyMark starts a reply's line. Drivers print to the same stream.
	replyMark = "cllint-reply "
)

// A request asks for the devices if it asks for nothing else.
type request struct {
	Device  int
	Launch  *Launch
	Probe   *repro.Probe
	Profile bool
}

type reply struct {
	Error   string
	Devices []Device
	Output  []byte
	Answer  Answer
}

// A worker is taken over before its main function runs, so that no program has to arrange for it.
func init() {
	if len(os.Args) == 2 && os.Args[1] == roleArgument {
		serve()
	}
}

// serve answers requests until the parent closes the pipe or dies, and then exits.
func serve() {
	runtime.LockOSThread()
	requests := make(chan request)
	go func() {
		// Reading goes on while a kernel hangs, so that the worker never outlives its parent.
		for decoder := gob.NewDecoder(os.Stdin); ; {
			var next request
			if decoder.Decode(&next) != nil {
				os.Exit(0)
			}
			requests <- next
		}
	}()
	var s server
	for next := range requests {
		answer, err := s.answer(next)
		if err != nil {
			answer.Error = err.Error()
		}
		text, _ := json.Marshal(answer) // of plain data
		fmt.Printf("\n%s%s\n", replyMark, text)
	}
}

// A server is the state of a worker, which serves one device.
type server struct {
	api
	devices        []Device
	device         Device
	context, queue uintptr
	programs       map[[2]string]uintptr // by text and options
}

func (s *server) answer(r request) (answer reply, err error) {
	if s.devices == nil {
		if s.loader, err = openLoader(); err != nil {
			return answer, fmt.Errorf("no OpenCL loader was found: %w", err)
		}
		if s.devices, err = s.api.devices(); err != nil {
			return answer, err
		}
	}
	s.device = s.devices[min(r.Device, len(s.devices)-1)]
	switch {
	case r.Launch != nil:
		answer.Output, err = s.launch(r.Launch)
	case r.Probe != nil:
		answer.Answer, err = s.probe(r.Probe)
	case r.Profile:
		answer.Output, err = s.profile()
	default:
		answer.Devices = s.devices
	}
	return answer, err
}
