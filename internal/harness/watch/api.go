package watch

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// folderVariable tells the library the folder that it shares with cllint.
const folderVariable = "CLLINT_TRACE"

// objectKinds are the types whose objects the library follows.
var objectKinds = map[string]int{"cl_mem": 1, "cl_program": 2, "cl_kernel": 3, "cl_command_queue": 4}

// apiHeader returns the library's api.h: the numbers that it shares with cllint, its
// table of functions, and a definition of each that leads to dispatch.
func apiHeader() string {
	var out strings.Builder
	fmt.Fprintf(&out, "#define FOLDER_VARIABLE %q\n#define DOOR_NAME %q\n#define MACRO_KERNEL %q\n", folderVariable, doorName, trace.MacroKernel)
	writeNumbers(&out)
	for i, f := range clapi.Functions() {
		fmt.Fprintf(&out, "#define ID_%s %d\n", f.Name, i)
	}
	out.WriteString("static const struct function functions[] = {\n")
	for _, f := range clapi.Functions() {
		object, change := objectKinds[f.Result.Name], map[clapi.Ownership]int{clapi.Retains: 1, clapi.Releases: -1}[f.Ownership]
		if change != 0 {
			object = objectKinds[f.Params[0].Type.Name]
		}
		fmt.Fprintf(&out, "{%q, %t, %t, %t, %d, %d, %d, {", f.Name, f.Status, f.Waits, f.Ownership == clapi.Creates, object, change, len(f.Params))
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
		{"DOOR_PID", doorPID}, {"DOOR_OPENED", doorOpened}, {"DOOR_LOST", doorLost},
		{"RING_HEAD", ringHead}, {"RING_TAIL", ringTail}, {"RING_CLOSED", ringClosed}, {"RING_ANSWERS", ringAnswers},
		{"RING_BUSY", ringBusy}, {"RING_THREADS", ringThreads},
		{"RING_DATA_AT", ringDataAt}, {"RING_BYTES", ringBytes}, {"RING_ANSWER_AT", ringAnswerAt}, {"RING_FILE_BYTES", ringFileBytes},

		{"ANSWER_WORDS", trace.AnswerWords}, {"ANSWER_YES", trace.Yes}, {"ANSWER_MACROS", trace.AskMacros}, {"MACRO_BYTES", trace.MacroBytes},
		{"PLAN_DRY", trace.HasDry}, {"PLAN_DEEP", trace.HasDeep}, {"PLAN_EVERY_LAUNCH", trace.EveryLaunch},
		{"CLASS_VALUE", trace.ValueClass}, {"CLASS_LOCAL", trace.LocalClass},
		{"TRAIT_CPU", trace.OnCPU}, {"TRAIT_NARROW", trace.Narrow}, {"TRAIT_UNORDERED", trace.Unordered},

		{"VARIANT_LIGHT", instrument.Light}, {"VARIANT_DEEP", instrument.Deep}, {"VARIANT_DRY", instrument.Dry},
		{"LOG_BYTES", instrument.LogBytes}, {"LOG_RESULT_BYTES", instrument.ResultBytes}, {"LOG_BUFFER_AT", logBufferAt},
		{"LOG_USED_AT", instrument.UsedAt}, {"LOG_SLOTS", instrument.Slots}, {"LOG_TALLIES", instrument.Tallies},
		{"LAUNCH_TAG", instrument.TagAt}, {"LAUNCH_SERIAL", instrument.SerialAt}, {"LAUNCH_ROUND", instrument.RoundAt}, {"LAUNCH_HEADER", instrument.LaunchHeader},
		{"ROW_WORDS", instrument.RowWords}, {"ROW_NO_READS", instrument.NoReads}, {"ROW_NO_WRITES", instrument.NoWrites}, {"ROW_BEFORE_SHIFT", instrument.BeforeShift},
		{"TAG_CALLER_SHIFT", instrument.CallerShift}, {"TAG_TWIN_SHIFT", instrument.TwinShift}, {"MOST_TAGS", instrument.MostTags},

		{"OBJECT_MEMORY", objectKinds["cl_mem"]}, {"OBJECT_PROGRAM", objectKinds["cl_program"]},
		{"OBJECT_KERNEL", objectKinds["cl_kernel"]}, {"OBJECT_QUEUE", objectKinds["cl_command_queue"]},
		{"ACCESS_READ", clapi.Read}, {"ACCESS_WRITE", clapi.Write},

		{"RECORD_MODULE", trace.ModuleLoaded}, {"RECORD_ENTER", trace.Enter}, {"RECORD_LEAVE", trace.Leave},
		{"RECORD_READ", trace.Read}, {"RECORD_WRITE", trace.Write}, {"RECORD_TOUCH", trace.Touch},
		{"RECORD_FREE", trace.Free}, {"RECORD_LOST", trace.Lost},
		{"RECORD_FAULT", trace.Fault}, {"RECORD_SCRIPT", trace.ScriptLine}, {"RECORD_GAP", trace.Unwatched},
		{"RECORD_CALLER", trace.Caller}, {"RECORD_UNCHECKED", trace.Unchecked}, {"RECORD_LOG", trace.LogClosed},
		{"RECORD_BUILT", trace.Built}, {"RECORD_PLAN", trace.Plan}, {"RECORD_SOURCE", trace.Source}, {"RECORD_SHADOW", trace.Shadow},
		{"RECORD_ROOM", trace.LargestRecord},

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
