package model

import "slices"

// deviceList returns the devices that a call names, or nil if it names none or they are not all known.
func (op *Op) deviceList() (devices []*Object) {
	list := op.Arg("device_list", "devices")
	if list == nil || !list.Whole {
		return nil
	}
	for _, item := range list.Items {
		if item.Object == nil {
			return nil
		}
		devices = append(devices, item.Object)
	}
	return devices
}

// buildForDevices applies a build. A program keeps the executables of earlier builds for other devices.
func (s step) buildForDevices() {
	program := s.op.Object("program")
	if program == nil {
		return
	}
	before, devices := s.state(program), s.op.deviceList()
	if s.op.Value("device_list").Is(0) && program.Made != nil {
		devices = program.Made.deviceList() // a binary belongs to the devices that it was given for
	}
	s.build()
	s.change(program, func(state *State) {
		if state.BuiltFor = nil; devices != nil && (before.Unbuilt || before.BuiltFor != nil) {
			state.BuiltFor = union(before.BuiltFor, devices)
		}
	})
}

// builtFor returns the BuiltFor of an object that the call makes.
func (s step) builtFor(o *Object, unbuilt bool) []*Object {
	switch original := s.op.Object("source_kernel", "program"); {
	case o.Kind == Kernel && original != nil:
		return s.state(original).BuiltFor
	case o.Kind == Program && !unbuilt:
		return s.op.deviceList()
	}
	return nil
}

func union(a, b []*Object) []*Object {
	return slices.Concat(a, without(b, func(o *Object) bool { return slices.Contains(a, o) }))
}
