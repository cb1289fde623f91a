package library

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// ThreadsCooperateName is the constant by which the models learn what ThreadsCooperate says.
const ThreadsCooperateName = "__cllint_threads_cooperate"

// ThreadsCooperate reports whether a unit names a way, other than a join, for one thread to wait for another.
func ThreadsCooperate(unit *pp.Result) bool {
	return slices.ContainsFunc(unit.Tokens, func(t token.Token) bool {
		switch t.Text {
		case "volatile", "promise", "packaged_task", "latch", "barrier", "sleep_for", "sleep_until", "sleep", "usleep", "Sleep", "yield",
			"UserEvent", "clCreateUserEvent", "stop_token", "deferred", "sem_wait":
			return true
		}
		return strings.HasPrefix(t.Text, "atomic") || strings.HasPrefix(t.Text, "condition_variable") ||
			strings.HasSuffix(t.Text, "_semaphore") || strings.HasPrefix(t.Text, "pthread_cond")
	})
}
