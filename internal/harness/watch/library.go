package watch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

//go:embed library
var library embed.FS

// compilerFlags need -O2 for the tail call of dlsym, and no built-ins or fortified
// headers, which would clash with the library's own malloc and read.
const compilerFlags = "-std=gnu11 -O2 -shared -fPIC -fvisibility=hidden -fno-builtin -fasynchronous-unwind-tables -U_FORTIFY_SOURCE -Wl,-z,now"

// buildLibrary returns the path of the compiled library. It is kept in the
// user's cache or, if there is none, in the scratch folder.
func buildLibrary(ctx context.Context, scratch string) (string, error) {
	header := apiHeader()
	cached := ""
	if cache, err := os.UserCacheDir(); err == nil {
		cached = filepath.Join(cache, "cllint", fmt.Sprintf("watch-%s-%x.so", runtime.GOARCH, fingerprint(header)))
		if _, err := os.Stat(cached); err == nil {
			return cached, nil
		}
	}
	if err := os.CopyFS(scratch, library); err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "library")
	if err := os.WriteFile(filepath.Join(dir, "api.h"), []byte(header), 0o600); err != nil {
		return "", err
	}
	built := filepath.Join(dir, "watch.so")
	if err := compile(ctx, dir, built); err != nil {
		return "", err
	}
	if cached != "" && store(built, cached) == nil {
		return cached, nil
	}
	return built, nil
}

func fingerprint(header string) []byte {
	hash := sha256.New()
	hash.Write([]byte(compilerFlags + header))
	names, _ := fs.Glob(library, "library/*") // the pattern is valid, and embedded files can be read
	for _, name := range names {
		content, _ := library.ReadFile(name)
		hash.Write(content)
	}
	return hash.Sum(nil)[:8]
}

func compile(ctx context.Context, dir, output string) error {
	compiler := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc"))
	if _, err := exec.LookPath(compiler[0]); err != nil {
		return fmt.Errorf("watching a program needs a C compiler, and %q was not found: install one, or set CC", compiler[0])
	}
	args := append(compiler[1:], strings.Fields(compilerFlags)...)
	command := exec.CommandContext(ctx, compiler[0], append(args, "-o", output, filepath.Join(dir, "watch.c"), "-ldl", "-lpthread")...)
	// The compiler's own temporary files go with the scratch folder, even if it is killed.
	command.Env = append(command.Environ(), "TMPDIR="+dir)
	command.WaitDelay = 100 * time.Millisecond // for the passes of a compiler that was killed
	if text, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s cannot compile the watch library: %w\n%s", compiler[0], err, text)
	}
	return nil
}

// store copies a file so that a concurrent run sees all of it or nothing.
func store(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(to, bytes.NewReader(content))
}
