package clapi

import "strings"

// IsMethod reports whether a name is that of a method of the C++ bindings which no other library is likely to share.
func IsMethod(name string) bool {
	if rest, ok := strings.CutPrefix(name, "enqueue"); ok {
		return Lookup("clEnqueue"+rest) != nil
	}
	return name == "setArg"
}
