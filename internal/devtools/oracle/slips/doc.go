// Package slips tests the kernel compiler against clang. It puts one ordinary slip into a correct
// kernel, and asks both: cllint must report nearly all that clang rejects, and no error in what it accepts.
//
//	go test ./internal/devtools/oracle/slips -v -slips 5000 -seed 1 -timeout 1h
package slips
