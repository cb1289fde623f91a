// Package bench measures the cllint binary as users run it, beside its peers. It
// holds benchmarks only; docs/performance.md has their commands and results.
package bench
