// Package crash keeps a fault of cllint itself from ending the whole check.
package crash

import (
	"fmt"
	"os"
)

// Prefix starts the text of each error that Catch makes.
const Prefix = "internal fault in cllint"

// Catch does some work, and returns its panic as an error. If CLLINT_PANIC is set, it lets the panic pass, so that its stack shows.
func Catch(work func()) (err error) {
	defer func() {
		if os.Getenv("CLLINT_PANIC") != "" {
			return
		}
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%s: %v", Prefix, fault)
		}
	}()
	work()
	return nil
}
