package pipeline

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/project/compiledb"
)

// loadDatabase reads the compilation database, if the project has one.
func (c *check) loadDatabase() (err error) {
	path := c.Config.CompileCommands
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, compiledb.FileName)
	}
	if path == "" {
		path = compiledb.Find(c.folder)
	}
	if path != "" {
		c.database, err = c.Cache.database(path, c.root)
	}
	return err
}

// commandOf returns what the database says of a file, or nil.
func (c *check) commandOf(path string, files source.Reader) *compiledb.Flags {
	return c.database.Flags(path, func(responseFile string) (string, error) {
		c.files.Scope.Declare(responseFile) // a build folder may lie outside the project
		return files.Read(responseFile)
	})
}

// flagsOf says how a host file is built: as the database has it, or else as the nearest makefile does.
func (c *check) flagsOf(path string, files source.Reader) *compiledb.Flags {
	flags := c.commandOf(path, files)
	if flags == nil {
		flags = &compiledb.Flags{Defines: makefileDefines(files, path, c.root)}
	}
	if flags.Target == nil || c.Config.Target != "" {
		flags.Target = c.abi
	}
	return flags
}

func (c *check) targetOf(path string) *target.ABI {
	if flags := c.commandOf(path, c.files); flags != nil && c.Config.Target == "" {
		return cmp.Or(flags.Target, c.abi)
	}
	return c.abi
}

// includeFolders returns the folders that the settings and the database declare for some host files.
func (c *check) includeFolders(hosts ...string) []string {
	folders, listed := slices.Clone(c.Config.IncludePaths), map[string]bool{}
	for _, path := range hosts {
		if flags := c.commandOf(path, c.files); flags != nil {
			for _, folder := range slices.Concat(flags.QuoteDirs, flags.IncludeDirs) {
				if !listed[folder] {
					folders, listed[folder] = append(folders, folder), true
				}
			}
		}
	}
	return folders
}

// reportUnusedFlags says what of the database was not obeyed for the sources that are analysed.
func (p *project) reportUnusedFlags(analysed []string) {
	if p.database == nil || len(analysed) == 0 {
		return
	}
	for _, path := range analysed {
		if flags := p.commandOf(path, p.files); flags != nil {
			for _, reason := range flags.Ignored {
				p.addInputGap(fileGap(path, "in its compile command, "+reason))
			}
		}
	}
	if !slices.ContainsFunc(p.hosts, func(f *hostFile) bool { return p.commandOf(f.path, p.files) != nil }) {
		p.addInputGap(fileGap(p.database.Path, "this compilation database names none of the checked files, so its flags were not used"))
	}
}
