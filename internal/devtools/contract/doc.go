// Package contract tests what cllint keeps for good: its Go API, its commands, flags and
// rule ids, and the formats of the files that users store.
package contract
