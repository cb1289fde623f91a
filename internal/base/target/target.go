// Package target describes the machines that host programs are built for.
package target

//go:generate go run generate.go

import (
	"fmt"
	"runtime"
	"strings"
)

// A Layout is the size and alignment of a type, in bytes.
type Layout struct {
	Size       int64
	Align      int64
	FieldAlign int64 // as a member of a struct
}

// An ABI gives the layout of the basic types on one system.
type ABI struct {
	OS, Arch   string // as Go names them
	BigEndian  bool
	SignedChar bool

	Bool, Short, Int, Long, LongLong Layout
	Float, Double, LongDouble        Layout
	Pointer                          Layout // also size_t and ptrdiff_t
}

// Name returns the name that Lookup takes, such as "linux/amd64".
func (a *ABI) Name() string { return a.OS + "/" + a.Arch }

// Default returns the ABI of this machine, or that of linux/amd64 if it has none.
func Default() *ABI {
	if abi := find(runtime.GOOS, runtime.GOARCH); abi != nil {
		return abi
	}
	return find("linux", "amd64")
}

// Lookup returns the ABI of a name, or the default for "".
func Lookup(name string) (*ABI, error) {
	if name == "" {
		return Default(), nil
	}
	os, arch, _ := strings.Cut(name, "/")
	if abi := find(os, arch); abi != nil {
		return abi, nil
	}
	return nil, fmt.Errorf("unknown target %q; the targets are %s", name, strings.Join(Names(), ", "))
}

// Names returns the names of all targets, sorted.
func Names() []string {
	names := make([]string, len(abis))
	for i := range abis {
		names[i] = abis[i].Name()
	}
	return names
}

func find(os, arch string) *ABI {
	for i := range abis {
		if abis[i].OS == os && abis[i].Arch == arch {
			return &abis[i]
		}
	}
	return nil
}
