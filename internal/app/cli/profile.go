package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
)

// profiled does some work, and leaves its profiles for "go tool pprof" in a folder, if one is named.
func profiled(folder string, work func() error) error {
	if folder == "" {
		return work()
	}
	stop, err := startProfiles(folder)
	if err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	outcome := work()
	if err := stop(); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	return outcome
}

func startProfiles(folder string) (stop func() error, err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	cpu, err := os.Create(filepath.Join(folder, "cpu.pprof"))
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(cpu); err != nil {
		return nil, errors.Join(err, cpu.Close())
	}
	return func() error {
		pprof.StopCPUProfile()
		return errors.Join(cpu.Close(), writeMemoryProfile(filepath.Join(folder, "memory.pprof")))
	}, nil
}

func writeMemoryProfile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	runtime.GC() // the profile is as of the last collection, and a short check has had none
	return errors.Join(pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
}
