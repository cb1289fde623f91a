package driver

import (
	"path/filepath"
	"strings"
)

// Kind is what a file holds, going by its name.
type Kind uint8

// The kinds of file.
const (
	Other Kind = iota
	C
	CPP
	Header
	Kernel
	Go
)

// KindOf returns the kind of the file at path.
func KindOf(path string) Kind {
	extension := filepath.Ext(path)
	switch strings.ToLower(extension) {
	case ".c":
		return C
	case ".cpp", ".cc", ".cxx", ".c++", ".cp":
		return CPP
	case ".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp":
		return Header
	case ".cl", ".ocl", ".opencl":
		return Kernel
	}
	if extension == ".go" {
		return Go
	}
	return Other
}
