package cgo

import (
	"go/build"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
)

// configure gives the preprocessor the macros and include folders of a package's #cgo lines.
func configure(files []*File, reader source.Reader) pp.Config {
	dir := filepath.Dir(files[0].Path)
	config := pp.Config{Reader: reader, IncludeDirs: []string{dir}}
	for flags := compilerFlags(dir, files, reader); len(flags) > 0; flags = flags[1:] {
		option, value := flags[0][:min(2, len(flags[0]))], flags[0][min(2, len(flags[0])):]
		if value == "" && len(flags) > 1 {
			value = flags[1]
		}
		switch option {
		case "-D":
			config.Defines = append(config.Defines, value)
		case "-U":
			config.Defines = append(config.Defines, "-"+value)
		case "-I":
			config.IncludeDirs = append(config.IncludeDirs, value)
		}
	}
	return config
}

// compilerFlags returns the flags for this platform, with paths made absolute.
func compilerFlags(dir string, files []*File, reader source.Reader) []string {
	context := build.Default
	context.CgoEnabled, context.UseAllFiles = true, true // the go command has chosen the files
	context.ReadDir = func(string) ([]fs.FileInfo, error) {
		var infos []fs.FileInfo
		for _, file := range files {
			if info, err := os.Stat(file.Path); err == nil {
				infos = append(infos, info)
			}
		}
		return infos, nil
	}
	context.OpenFile = func(path string) (io.ReadCloser, error) {
		text, err := reader.Read(path)
		return io.NopCloser(strings.NewReader(text)), err
	}
	p, _ := context.ImportDir(dir, 0) // the go command has accepted the lines
	return slices.Concat(p.CgoCPPFLAGS, p.CgoCFLAGS)
}
