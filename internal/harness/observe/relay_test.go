package observe

import "testing"

func TestAWaitForACallbackNeedsAFlush(t *testing.T) {
	for name, test := range map[string]struct {
		flushes, byHost, threads bool
		want                     []string
	}{
		"unflushed":             {want: []string{"6 event-deadlock error"}},
		"flushed":               {flushes: true},
		"completed by the host": {byHost: true},
		"with threads":          {threads: true},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			done := p.create(p.at(1, "clCreateUserEvent", p.context, 0))
			p.do(p.at(3, "clSetEventCallback", p.eventOf(p.launch(2, p.kernel, 64, 16)), 0, 0x500, done))
			if !test.byHost {
				p.thread = 2
			}
			p.do(p.at(4, "clSetUserEventStatus", done, 0))
			if p.thread, p.Concurrent = 1, test.threads; test.flushes {
				p.do(p.at(5, "clFlush", p.queue))
			}
			p.do(after(done, p.at(6, "clWaitForEvents", 0, 0)))
			expect(t, p.End(Succeeded).Findings, test.want...)
		})
	}
}
