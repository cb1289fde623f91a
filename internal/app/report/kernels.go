package report

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/cllint/cllint/internal/base/finding"
)

// WriteKernels writes a table of kernels, which says for each whether it was checked against a host.
func WriteKernels(w io.Writer, kernels []finding.KernelCoverage, o Options) error {
	if len(kernels) == 0 {
		_, err := fmt.Fprintln(w, "no kernels were found")
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "KERNEL\tDEFINED AT\tCHECKED AGAINST A HOST")
	for _, k := range kernels {
		verdict := "yes"
		if !k.AgainstHost() {
			verdict = "no: " + k.Reason
		}
		fmt.Fprintf(table, "%s\t%s:%d\t%s\n", finding.Printable(k.Name), finding.Printable(o.path(k.Span)), k.Span.Line, finding.Printable(verdict))
	}
	fmt.Fprintln(table, kernelTally(kernels))
	return table.Flush()
}

func kernelTally(kernels []finding.KernelCoverage) string {
	checked := 0
	for _, k := range kernels {
		if k.AgainstHost() {
			checked++
		}
	}
	return fmt.Sprintf("%d of %s checked against a host", checked, Count(len(kernels), "kernel", "kernels"))
}
