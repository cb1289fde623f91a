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
	"github.com/cllint/cllint/internal/project/navigate"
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
	d, now := c.begin(cancel)
	if d == nil {
		return false
	}
	overlay := now.checkedText()
	if preview := c.preview(ctx, now.pages[d.path], overlay); preview != nil {
		c.unlessStale(ctx, func() { c.publish(d, preview) })
	}
	warm(ctx, now.pages[d.path])
	start := time.Now()
	checked, err := c.check(ctx, pipeline.Options{Purpose: pipeline.ForEditing, Focus: d.path, Overlay: overlay})
	done := c.unlessStale(ctx, func() {
		d.stale, d.checked, d.took = false, checked, time.Since(start)
		c.announce()
		c.complain(err)
		if now = c.snapshot(); checked == nil {
			c.publish(d, nil)
		} else {
			c.publish(d, checked.Checked)
		}
		c.refreshAnnotations()
	})
	warm(ctx, now.pages[d.path])
	return done
}

// warm compiles a document's OpenCL C while the user pauses, so that after the next key only a little of it must be.
func warm(ctx context.Context, p *page) {
	_ = crash.Catch(func() { // a query that meets the fault reports it
		sources := p.kernels().Built
		if filetype.Of(p.path) == filetype.Kernel {
			sources = p.kernels().All()
		}
		for i := 0; i < len(sources) && ctx.Err() == nil; i++ {
			sources[i].Whole()
		}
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
		params.Diagnostics = c.snapshot().view(d.path, result, result.Files).diagnostics()
	}
	c.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}

func (c *checker) begin(cancel context.CancelFunc) (next *document, now *snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cancel = cancel
	for _, d := range c.documents {
		if d.stale && (next == nil || d.touched > next.touched) {
			next = d
		}
	}
	return next, c.snapshot()
}

// check returns nil if it fails.
func (c *checker) check(ctx context.Context, options pipeline.Options) (checked *navigate.Project, err error) {
	if fault := crash.Catch(func() { checked, err = c.checkInProject(ctx, options) }); fault != nil {
		return nil, fmt.Errorf("%s: %w", options.Focus, fault)
	}
	return checked, err
}

func (c *checker) checkInProject(ctx context.Context, options pipeline.Options) (*navigate.Project, error) {
	settings, err := config.Find(options.Focus, rules.IDs())
	if err != nil {
		return nil, err
	}
	root := c.rootOf(filepath.Dir(options.Focus), settings)
	p := c.projects[root]
	if p == nil || !reflect.DeepEqual(p.settings, settings) {
		p = &project{settings: settings}
		c.projects[root] = p
	}
	options.Config, options.Cache, options.LoadGo, options.AskDevice = settings, &p.cache, c.LoadGo, worker.DefaultProfile
	options.Workspace, options.Workers = root, c.Workers
	result, err := pipeline.Check(ctx, []string{root}, options)
	if err != nil {
		return nil, err
	}
	return &navigate.Project{Root: root, Config: settings, Checked: result}, nil
}

// openProject returns the project of a path that is, or lies in, a folder, as it is before any check.
func (s *server) openProject(path, folder string) *navigate.Project {
	settings, err := config.Find(path, rules.IDs())
	if err != nil {
		settings = new(config.Config) // the check shows the fault
	}
	root := s.rootOf(folder, settings)
	files := pipeline.Open(context.Background(), []string{root}, pipeline.Options{Config: settings, Workspace: root}).Files
	return &navigate.Project{Root: root, Config: settings, Checked: &pipeline.Result{Files: files}}
}

// rootOf returns the top of the project that a folder belongs to.
func (s *server) rootOf(folder string, settings *config.Config) string {
	for _, top := range s.workspaceFolders() {
		if source.Within(folder, top) {
			return workspace.ProjectRoot(folder, top, settings)
		}
	}
	return workspace.ProjectRoot(folder, folder, settings)
}

func (c *checker) complain(err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		c.complaint = ""
	} else if err.Error() != c.complaint {
		c.complaint = err.Error()
		c.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "cllint: " + valid(c.complaint)})
	}
}
