package app

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

type platform struct{ id C.cl_platform_id }

func platformIDs() []C.cl_platform_id {
	var n C.cl_uint
	C.clGetPlatformIDs(0, nil, &n)
	ids := make([]C.cl_platform_id, n)
	C.clGetPlatformIDs(n, &ids[0], nil)
	return ids
}

func (p platform) nameSize() (size C.size_t) {
	C.clGetPlatformInfo(p.id, C.CL_PLATFORM_NAME, 0, nil, &size)
	return size
}

func chosenByRanging() C.size_t {
	ids := platformIDs()
	all := make([]platform, len(ids))
	for i, id := range ids {
		all[i] = platform{id}
	}
	var chosen platform
	found := false
	for _, p := range all {
		if p.nameSize() > 5 && !found {
			chosen, found = p, true
		}
	}
	if !found {
		panic("none")
	}
	return chosen.nameSize()
}

func secondAfterRanging() (size C.size_t) {
	ids := platformIDs()
	for _, id := range ids {
		size += platform{id}.nameSize()
	}
	C.clGetPlatformInfo(ids[1], C.CL_PLATFORM_NAME, 0, nil, &size) // want list-count
	return size
}
