package source

// A Reader gives the analysis its files: from disk, or from an editor's unsaved
// buffers. It is safe for concurrent use.
type Reader interface {
	// Read returns the content of the regular file at an absolute path, without
	// a byte order mark. Devices, pipes and oversized files are errors.
	Read(path string) (string, error)
	// Locate finds the file that a program opens as name at run time, given the
	// source file that says so: beside that file, then upward, then nearby.
	Locate(name, from string) (path string, ok bool)
}
