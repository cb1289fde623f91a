package evidence

// A Kind is a class of guesses. Its text is shown in reports.
type Kind string

// Guesses at which files and settings make the program.
const (
	Definition Kind = "definition"
	Branch     Kind = "branch"
	Reachable  Kind = "reachable"
)

// Guesses of the front ends.
const (
	Undeclared Kind = "undeclared"
)

// Guesses about host code that is not seen.
const (
	Returns Kind = "returns"
)

// Guesses about kernels.
const (
	KernelName Kind = "kernel-name"
)

// An Effect is what an assumption does to the level of a finding that rests on it.
type Effect uint8

// The effects.
const (
	// AtMostWarning is the effect of a guess that is right at least three times in four.
	AtMostWarning Effect = iota
	// AtMostNote is the effect of a worse guess.
	AtMostNote
	// OneLevelLower is the effect of a guess that the code matters at all.
	OneLevelLower
)

func (e Effect) String() string {
	return [...]string{"at most a warning", "a note", "one level lower"}[e]
}

// A Description says how a kind of assumption is judged, and what the user can do about it.
type Description struct {
	Kind   Kind
	Effect Effect
	// Summary continues "this assumes that", for any guess of the kind.
	Summary string
	// Remedy names the setting or change that would replace the guess with a fact.
	Remedy string
}

// Kinds describes every kind, in the order of the manual.
var Kinds = []Description{
	{Definition, AtMostWarning, "a name means the nearest of its definitions in other files", "give a compile_commands.json, or include the header of the file that defines it"},
	{Branch, AtMostWarning, "a build takes a branch of #if that the known macros do not", "give the macros of your build with -D"},
	{Reachable, OneLevelLower, "code that nothing calls, launches or builds is run", "check the code that uses it too, or delete it"},

	{Undeclared, AtMostWarning, "a name without a declaration means what its spelling suggests", "give its header's folder with -I, or its value with -D"},

	{Returns, AtMostWarning, "a function whose source is not seen returns", "check the function's source too, or declare it noreturn"},

	{KernelName, AtMostWarning, "the host uses the project's kernel of the same name", "name the kernel's file in the host, or its folder in kernel-folders"},
}

// Describe returns the kind's row of Kinds.
func (k Kind) Describe() Description {
	for _, d := range Kinds {
		if d.Kind == k {
			return d
		}
	}
	return Description{Kind: k}
}
