package finding

import (
	"fmt"
	"os"
)

// FaultPrefix starts the reason of a gap that a fault of our own left.
const FaultPrefix = "internal fault in cllint"

// InternalFault words a recovered panic as the reason of a gap. If CLLINT_PANIC is set, it panics again.
func InternalFault(fault any) string {
	if os.Getenv("CLLINT_PANIC") != "" {
		panic(fault)
	}
	return fmt.Sprintf("%s: %v", FaultPrefix, fault)
}
