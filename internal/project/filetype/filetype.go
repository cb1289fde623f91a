// Package filetype tells what a file holds from its name.
package filetype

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

// Of returns the kind of the file at path.
func Of(path string) Kind {
	extension := filepath.Ext(path)
	switch strings.ToLower(extension) {
	case ".c", ".m":
		return C
	case ".cpp", ".cc", ".cxx", ".c++", ".cp", ".cu", ".hip", ".mm":
		return CPP
	case ".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".cuh":
		return Header
	case ".cl", ".ocl", ".opencl":
		if !isAboutTheProject(filepath.Base(path)) {
			return Kernel
		}
	}
	if extension == ".go" {
		return Go
	}
	return Other
}

// OfHost takes host code under any other name for a header, which is analysed alone if nothing includes it.
func OfHost(path string) Kind {
	if kind := Of(path); kind == C || kind == CPP {
		return kind
	}
	return Header
}

// The lists have a space on both sides of each name.
const (
	projectStems = " makefile gnumakefile cmakelists dockerfile readme changelog license "
	buildScripts = " setup.py conanfile.py conf.py build.rs build.zig make.jl sconstruct sconscript wscript configure build workspace "
	// These hold documents, settings, data, a build's rules or its output, or an older copy of a source.
	inertExtensions = " .md .markdown .rst .adoc .asciidoc .org .tex .html .htm .dox .doxy .texi .rtf .pdf .po .pot .1 .3 .css" +
		" .json .sarif .yaml .yml .toml .xml .ini .cfg .conf .lock .sum .mod .csv .tsv .svg .png .jpg .jpeg .gif .bmp .ppm .pgm .gz .zip .npy" +
		" .cmake .mk .mak .make .ninja .am .ac .m4 .bazel .bzl .gn .gni .gyp .gradle .sln .vcxproj .vcproj .filters .pbxproj .sh .bat .ps1" +
		" .o .obj .a .so .lib .dll .exe .pyc .class .i .ii .s .ll .ptx .map .log .out .gcov .patch .diff .bak .old .orig .rej "
)

func isAboutTheProject(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	return strings.Contains(projectStems, " "+stem+" ")
}

// IsInert reports whether a file of no known kind is no part of a program, whatever it says about OpenCL.
func IsInert(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	name = strings.TrimSuffix(name, ".in") // a template is what it is filled in to
	return isAboutTheProject(name) || strings.HasSuffix(name, "~") ||
		strings.Contains(buildScripts, " "+name+" ") || strings.Contains(inertExtensions, " "+filepath.Ext(name)+" ")
}
