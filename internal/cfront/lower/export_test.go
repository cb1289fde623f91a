package lower

// Strict returns opts, changed so that an internal fault is a panic and not a gap.
func Strict(opts Options) Options {
	opts.strict = true
	return opts
}
