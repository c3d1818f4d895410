package rt

import "strings"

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
