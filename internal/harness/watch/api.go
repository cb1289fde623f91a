package watch

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

const (
	// traceVariable tells the library the folder for its traces.
	traceVariable = "CLLINT_TRACE"
	// traceLimit bounds the bytes of a process's trace. It holds some 100,000 calls.
	traceLimit = 32 << 20
)

// apiHeader returns the library's api.h: the numbers that it shares with cllint, its
// table of functions, and a definition of each that leads to dispatch.
func apiHeader() string {
	var out strings.Builder
	fmt.Fprintf(&out, "#define TRACE_VARIABLE %q\n#define UNREAD_MARK %q\n", traceVariable, trace.UnreadMark)
	writeNumbers(&out)
	for i, f := range clapi.Functions() {
		fmt.Fprintf(&out, "#define ID_%s %d\n", f.Name, i)
	}
	out.WriteString("static const struct function functions[] = {\n")
	for _, f := range clapi.Functions() {
		fmt.Fprintf(&out, "{%q, %t, %t, %t, %d, {", f.Name, f.Status, f.Waits, f.Ownership == clapi.Creates, len(f.Params))
		for _, p := range f.Params {
			element := int64(0)
			if p.Type.Pointers > 0 {
				element = sizeOf(clapi.Type{Name: p.Type.Name, Pointers: p.Type.Pointers - 1})
			}
			fmt.Fprintf(&out, "{%d, %d, %d, %d, %d}, ", p.Role, p.Access, sizeOf(p.Type), element, p.Length)
		}
		out.WriteString("}},\n")
	}
	out.WriteString("};\n")
	for _, f := range clapi.Functions() {
		var params, args []string
		for _, p := range f.Params {
			params, args = append(params, "word "+p.Name), append(args, p.Name)
		}
		fmt.Fprintf(&out, "EXPORT word %[1]s(%[2]s) { return dispatch(ID_%[1]s, (word[MAX_PARAMS]){%[3]s}, (word)__builtin_return_address(0)); }\n",
			f.Name, strings.Join(params, ", "), strings.Join(args, ", "))
	}
	return out.String()
}

func sizeOf(t clapi.Type) int64 {
	if typedef := clapi.LookupType(t.Name); t.Pointers == 0 && typedef != nil && typedef.Size > 0 {
		return typedef.Size
	}
	return 8
}

func writeNumbers(out *strings.Builder) {
	for _, n := range []struct {
		name  string
		value any
	}{
		{"TRACE_LIMIT", traceLimit}, {"ACCESS_READ", clapi.Read}, {"ACCESS_WRITE", clapi.Write},

		{"RECORD_MODULE", trace.ModuleLoaded}, {"RECORD_ENTER", trace.Enter}, {"RECORD_LEAVE", trace.Leave},
		{"RECORD_READ", trace.Read}, {"RECORD_WRITE", trace.Write}, {"RECORD_TOUCH", trace.Touch},
		{"RECORD_FREE", trace.Free}, {"RECORD_LOST", trace.Lost},
		{"RECORD_FAULT", trace.Fault}, {"RECORD_SAMPLE", trace.Sample}, {"RECORD_FULL", trace.Full},

		{"ITEM_WORDS", trace.WordsItem}, {"ITEM_STACK", trace.StackItem}, {"ITEM_MEMORY", trace.MemoryItem},
		{"ITEM_HEAP", trace.HeapItem}, {"ITEM_FREED", trace.FreedItem}, {"ITEM_TEXT", trace.TextItem},

		{"ROLE_Array", clapi.Array}, {"ROLE_Blocking", clapi.Blocking}, {"ROLE_Bytes", clapi.Bytes}, {"ROLE_CountOut", clapi.CountOut},
		{"ROLE_ErrcodeOut", clapi.ErrcodeOut}, {"ROLE_EventOut", clapi.EventOut}, {"ROLE_Flags", clapi.Flags},
		{"ROLE_HandleList", clapi.HandleList}, {"ROLE_HandlesOut", clapi.HandlesOut}, {"ROLE_HostPointer", clapi.HostPointer},
		{"ROLE_InfoSizeOut", clapi.InfoSizeOut}, {"ROLE_InfoValue", clapi.InfoValue}, {"ROLE_Origin", clapi.Origin}, {"ROLE_Out", clapi.Out},
		{"ROLE_Properties", clapi.Properties}, {"ROLE_Record", clapi.Record}, {"ROLE_Region", clapi.Region}, {"ROLE_Size", clapi.Size},
		{"ROLE_String", clapi.String}, {"ROLE_WaitList", clapi.WaitList},
	} {
		fmt.Fprintf(out, "#define %s %d\n", n.name, n.value)
	}
	for _, c := range clapi.Constants() {
		if c.Family != "" {
			fmt.Fprintf(out, "#define %s (%d)\n", c.Name, c.Value)
		}
	}
}
