// Package version names this build of cllint.
package version

import "runtime/debug"

// release is set by the linker in release builds.
var release string

// String returns the release's name, or else the module version that the go command recorded.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
