package source

import "sync"

// A Recorder is a Reader that remembers its answers, so that work can be kept
// for as long as they hold.
type Recorder struct {
	files *Files

	mu      sync.Mutex
	reads   map[string]readAnswer
	lookups map[lookup]string
}

type readAnswer struct {
	content string
	found   bool
}

type lookup struct {
	name, from string
	near       bool
}

func (l lookup) in(files *Files) (string, bool) {
	if l.near {
		return files.Near(l.name, l.from)
	}
	return files.Locate(l.name, l.from)
}

// Record returns a Reader that answers as f does.
func (f *Files) Record() *Recorder {
	return &Recorder{files: f, reads: map[string]readAnswer{}, lookups: map[lookup]string{}}
}

// Read implements Reader.
func (r *Recorder) Read(path string) (string, error) {
	content, err := r.files.Read(path)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reads[path] = readAnswer{content, err == nil}
	return content, err
}

// Locate implements Reader.
func (r *Recorder) Locate(name, from string) (string, bool) {
	return r.look(lookup{name: name, from: from})
}

// Near is Files.Near.
func (r *Recorder) Near(name, from string) (string, bool) {
	return r.look(lookup{name: name, from: from, near: true})
}

func (r *Recorder) look(l lookup) (string, bool) {
	path, ok := l.in(r.files)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lookups[l] = path
	return path, ok
}

// Holds reports whether files would give every answer that was recorded.
func (r *Recorder) Holds(files *Files) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for path, answer := range r.reads {
		if content, err := files.Read(path); (readAnswer{content, err == nil}) != answer {
			return false
		}
	}
	for l, answer := range r.lookups {
		if path, _ := l.in(files); path != answer {
			return false
		}
	}
	return true
}
