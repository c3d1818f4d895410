package rt

import (
	"strconv"
	"strings"
)

// An Exception is a thrown value on its way to a `catch`. It is returned, as Go
// returns an error, and each function that it leaves adds a site to its trace.
// So a trace costs nothing until something is thrown.
type Exception struct {
	Value Value

	overflow bool
	trace    []frame  // innermost first
	omitted  int      // calls left out of the middle of trace
	first    [2]frame // room for a short trace
}

// A frame is a site in the trace, and how often it comes in a row.
type frame struct {
	site  string
	count int
}

// A trace keeps this many frames from each of its ends.
const innerFrames, outerFrames = 24, 8

// Throw returns the exception of `throw v`.
//
//go:noinline
func Throw(v Value) *Exception { return &Exception{Value: v} }

// Failure returns the exception `(@kind, detail)`.
func Failure(kind, detail string) *Exception { return Throw(Tuple(Atom(kind), String(detail))) }

// At adds a site, such as "f (main.let:3:7)", to the trace, and returns e.
//
//go:noinline
func (e *Exception) At(site string) *Exception {
	n := len(e.trace)
	switch {
	case n == 0:
		e.trace = e.first[:0]
	case e.trace[n-1].site == site:
		e.trace[n-1].count++
		return e
	case n == innerFrames+outerFrames:
		e.omitted += e.trace[innerFrames].count
		e.trace = append(e.trace[:innerFrames], e.trace[innerFrames+1:]...)
	}
	e.trace = append(e.trace, frame{site, 1})
	return e
}

// IsOverflow reports whether e is the runtime's own `@stack_overflow`, which
// guards and class clauses let pass.
func (e *Exception) IsOverflow() bool { return e.overflow }

// describe returns the value, and then the trace with one indented line to a frame.
func (e *Exception) describe() string {
	var b strings.Builder
	b.WriteString(abridged(e.Value, maxReported) + "\n" + difference(e.Value))
	for i, f := range e.trace {
		if i == innerFrames && e.omitted > 0 {
			b.WriteString("    ... " + counted(e.omitted, "more call") + "\n")
		}
		b.WriteString("    at " + f.site)
		if f.count > 1 {
			b.WriteString(", " + counted(f.count, "time"))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// difference shows where the two values of a failed `std::assert::equal` differ, if they are long.
func difference(thrown Value) string {
	const long, context, maxCompared = 60, 30, 1 << 24
	if !thrown.IsTuple(2) || !thrown.Item(1).HasField("expected") || !thrown.Item(1).HasField("found") {
		return ""
	}
	a, b := []rune(abridged(thrown.Item(1).Field("expected"), maxCompared)), []rune(abridged(thrown.Item(1).Field("found"), maxCompared))
	if max(len(a), len(b)) < long {
		return ""
	}
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	start := max(same-context, 0)
	around := func(text []rune) string { return string(text[start:min(same+context, len(text))]) }
	return "    the first difference, from character " + strconv.Itoa(start+1) + ":\n    - " + around(a) + "\n    + " + around(b) +
		"\n      " + strings.Repeat(" ", same-start) + "^\n"
}

// counted returns "1 call" or "2 calls".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// These are the runtime's own exceptions. Each detail says what was expected
// and what was found. They are kept out of line, where they slow no caller.

func mismatch(kind, subject, expected, found string) *Exception {
	return Failure(kind, subject+": expected "+expected+", found "+found)
}

// TypeError returns the `@type_error` of a subject, such as "argument 1 of f".
//
//go:noinline
func TypeError(subject, expected string, found Value) *Exception {
	return mismatch("type_error", subject, expected, Brief(found))
}

// BadOperand returns the `@type_error` of an operator or keyword.
//
//go:noinline
func BadOperand(op Op, expected string, found Value) *Exception {
	return TypeError(op.subject(), expected, found)
}

// BadTail returns the failure of `[... | found]`, where found is no list.
func BadTail(found Value) *Exception { return TypeError("the tail of a list", "a list", found) }

// NoClause returns the failure of a function, `match` or `receive`.
//
//go:noinline
func NoClause(subject string, found ...Value) *Exception {
	return mismatch("match_error", subject, "what one of its clauses fits", arguments(found))
}

// NoMatch returns the failure of `pattern := found`.
//
//go:noinline
func NoMatch(pattern string, found Value) *Exception {
	return mismatch("match_error", "`:=`", pattern, Brief(found))
}

// BrokenGuard returns the failure of the guard of a `let`, for the values of
// the names that it mentions.
func BrokenGuard(guard string, bound ...Field) *Exception {
	found := make([]string, len(bound))
	for i, f := range bound {
		found[i] = f.Name + " = " + Brief(f.Value)
	}
	if len(found) == 0 {
		found = []string{"that it does not hold"}
	}
	return mismatch("match_error", "`let`", guard, strings.Join(found, ", "))
}

// arguments shows values as a call's parentheses would.
func arguments(values []Value) string {
	if len(values) == 1 {
		return "(" + Brief(values[0]) + ")"
	}
	return Brief(Tuple(values...))
}
