package library

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// answersMark stands where the text needs the C++ type of each query's answer.
const answersMark = "RETURN_ANSWER_OF_NAME"

// answers returns statements that return a value of the type that the query Name has.
func answers() string {
	tests := map[string][]string{}
	for _, query := range clapi.Queries() {
		typ := answerType(query)
		tests[typ] = append(tests[typ], fmt.Sprintf("Name == %d", query.Value))
	}
	var text strings.Builder
	for _, typ := range slices.Sorted(maps.Keys(tests)) {
		fmt.Fprintf(&text, "if constexpr (%s) return %s(); else\n", strings.Join(tests[typ], " || "), typ)
	}
	return text.String()
}

func answerType(query clapi.Query) string {
	element := query.Result.Name
	switch {
	case query.Name == "CL_PROGRAM_BINARIES":
		return "std::vector<std::vector<cl_uchar>>"
	case query.Result.Pointers > 0:
		element = "address"
	case element == "char":
		return "std::string"
	}
	switch element {
	case "size_t":
		element = "size_type"
	case "unsigned char":
		element = "cl_uchar"
	case "cl_device_id":
		element = "Device"
	case "cl_context":
		element = "Context"
	case "cl_command_queue":
		element = "CommandQueue"
	case "cl_program":
		element = "Program"
	case "cl_mem":
		element = "Memory"
	}
	switch {
	case query.Len == 0:
		return "std::vector<" + element + ">"
	case query.Len > 1:
		return fmt.Sprintf("std::array<%s, %d>", element, query.Len)
	}
	return element
}
