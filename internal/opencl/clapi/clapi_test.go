package clapi

import (
	"strings"
	"testing"
)

func TestTransferIsDescribed(t *testing.T) {
	f := Lookup("clEnqueueReadBuffer")
	buffer, host := f.Params[f.Named("buffer")], f.Params[f.Index(HostPointer)]
	if !f.Enqueues || !f.Status || f.Index(Blocking) != 2 || f.Index(EventOut) != 8 {
		t.Errorf("got %+v", f)
	}
	if buffer.Access != Read || buffer.Start != 3 || buffer.Length != 4 {
		t.Errorf("buffer is %+v", buffer)
	}
	if host.Access != Write || host.Length != 4 || host.Nullable {
		t.Errorf("host pointer is %+v", host)
	}
	if got := f.Params[f.Index(WaitList)].Type.String(); got != "const cl_event *" {
		t.Errorf("wait list has type %q", got)
	}
}

func TestListsHaveCounts(t *testing.T) {
	for _, f := range Functions() {
		for _, p := range f.Params {
			switch p.Role {
			case HandleList, HandlesOut, WaitList, Array:
				if p.Length < 0 || f.Params[p.Length].Role != Count {
					t.Errorf("%s: %s has no count", f.Name, p.Name)
				}
			case Handle:
				if LookupType(p.Type.Name).Kind != HandleType {
					t.Errorf("%s: %s is no handle", f.Name, p.Name)
				}
			}
		}
	}
}

func TestEveryCoreQueryHasAResult(t *testing.T) {
	asked := map[string]bool{}
	for _, f := range Functions() {
		if i := f.Index(InfoName); i >= 0 {
			asked[f.Params[i].Type.Name] = true
		}
	}
	for _, c := range Constants() {
		suffix := c.Name[strings.LastIndexByte(c.Name, '_'):]
		extension := strings.Contains("_KHR _EXT _NV _AMD _ARM _INTEL _IMG _QCOM _ALTERA _APPLE ", suffix+" ")
		if asked[c.Family] && !extension && LookupQuery(c.Family, c.Value) == nil {
			t.Errorf("%s has no result type", c.Name)
		}
	}
	if q := LookupQuery("cl_device_info", CL_DEVICE_MAX_WORK_GROUP_SIZE); q.Result.Name != "size_t" || q.Len != 1 {
		t.Errorf("got %+v", q)
	}
}

func TestTypesAndConstants(t *testing.T) {
	for name, size := range map[string]int64{"cl_float3": 16, "cl_mem_flags": 8, "cl_bool": 4, "cl_context_properties": 0} {
		if got := LookupType(name).Size; got != size {
			t.Errorf("%s has size %d, want %d", name, got, size)
		}
	}
	if c := LookupConstant("CL_MAP_WRITE"); c.Value != 2 || c.Family != "cl_map_flags" {
		t.Errorf("got %+v", c)
	}
	for status, name := range map[int64]string{0: "CL_SUCCESS", -54: "CL_INVALID_WORK_GROUP_SIZE", -1001: "CL_PLATFORM_NOT_FOUND_KHR", -9999: "error -9999"} {
		if got := ErrorName(status); got != name {
			t.Errorf("status %d is %q, want %q", status, got, name)
		}
	}
}
