package lsp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"time"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/crash"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/worker"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/pipeline"
	"github.com/cllint/cllint/internal/project/workspace"
	"github.com/cllint/cllint/internal/rules"
)

// A project is what is kept between checks of the files under one root.
type project struct {
	settings *config.Config
	cache    pipeline.Cache
}

// A checker is the state of the one goroutine that checks documents.
type checker struct {
	*server
	projects  map[string]*project // by root
	complaint string              // the last one shown, which is not repeated at each key
}

// keepChecking checks stale documents whenever typing pauses.
func (s *server) keepChecking(ctx context.Context) {
	c := checker{server: s, projects: map[string]*project{}}
	var pause <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
			pause = time.After(s.Debounce)
		case <-pause:
			for c.checkNext(ctx) {
			}
		}
	}
}

// checkNext checks the stale document that was edited last. It reports whether to go on at once.
func (c *checker) checkNext(ctx context.Context) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, overlay := c.begin(cancel)
	if d == nil {
		return false
	}
	if preview := c.preview(ctx, d, overlay); preview != nil {
		c.unlessStale(ctx, func() { c.publish(d, preview) })
	}
	start := time.Now()
	result, err := c.check(ctx, pipeline.Options{Focus: d.path, Overlay: overlay})
	return c.unlessStale(ctx, func() {
		d.stale, d.result, d.took = false, result, time.Since(start)
		c.complain(err)
		c.publish(d, result)
		c.checked.Broadcast()
	})
}

// unlessStale acts on a check's outcome if nothing has changed since it began.
func (c *checker) unlessStale(ctx context.Context, act func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() == nil {
		act()
	}
	return ctx.Err() == nil
}

func (c *checker) publish(d *document, result *pipeline.Result) {
	params := &protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: []protocol.Diagnostic{}}
	if result != nil {
		params.Diagnostics = c.view(d.path, result).diagnostics()
	}
	c.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

func (c *checker) begin(cancel context.CancelFunc) (next *document, overlay map[string]string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cancel, overlay = cancel, map[string]string{}
	for path, d := range c.documents {
		if filetype.Of(path) != filetype.Go {
			overlay[path] = d.text
		}
		if d.stale && (next == nil || d.touched > next.touched) {
			next = d
		}
	}
	return next, overlay
}

func (c *checker) check(ctx context.Context, options pipeline.Options) (result *pipeline.Result, err error) {
	if fault := crash.Catch(func() { result, err = c.checkInProject(ctx, options) }); fault != nil {
		return nil, fmt.Errorf("%s: %w", options.Focus, fault)
	}
	return result, err
}

func (c *checker) checkInProject(ctx context.Context, options pipeline.Options) (*pipeline.Result, error) {
	path := options.Focus
	settings, err := config.Find(path, rules.IDs())
	if err != nil {
		return nil, err
	}
	root := workspace.ProjectRoot(filepath.Dir(path), c.workspaceOf(path), settings)
	p := c.projects[root]
	if p == nil || !reflect.DeepEqual(p.settings, settings) {
		p = &project{settings: settings}
		c.projects[root] = p
	}
	options.Config, options.Cache, options.LoadGo, options.AskDevice = settings, &p.cache, c.LoadGo, worker.DefaultProfile
	return pipeline.Check(ctx, []string{root}, options)
}

// workspaceOf returns the workspace folder that holds a file, or else the file's own folder.
func (c *checker) workspaceOf(path string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, folder := range c.folders {
		if folder != "" && source.Within(path, folder) {
			return folder
		}
	}
	return filepath.Dir(path)
}

func (c *checker) complain(err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		c.complaint = ""
	} else if err.Error() != c.complaint {
		c.complaint = err.Error()
		c.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "cllint: " + valid(c.complaint)})
	}
}
