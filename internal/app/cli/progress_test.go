package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	drawn := func(line string) string { return saveCursor + line + eraseRest + restoreCursor }
	for _, test := range []struct {
		name  string
		lasts time.Duration
		want  string
	}{
		{name: "short work shows nothing", lasts: progressDelay / 2},
		{name: "a line is drawn when it changes", lasts: 1450 * time.Millisecond,
			want: drawn("parsing: 1 of 3 (0 s)") + drawn("parsing: 1 of 3 (1 s)") + eraseRest},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var out strings.Builder
				p := newProgress(&out)
				p.begin()
				p.update("parsing", 1, 3)
				time.Sleep(test.lasts)
				p.clear()
				time.Sleep(time.Minute)
				if out.String() != test.want {
					t.Errorf("got %q, want %q", out.String(), test.want)
				}
			})
		})
	}
}
