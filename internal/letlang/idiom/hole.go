package idiom

import (
	"strings"

	"github.com/letlang-go/letc/lexer"
)

// fits reports whether a hole of the table may take the tokens from one index up to another.
func (s *site) fits(hole string, from, to int) bool {
	const maxReads = 1 << 15
	if s.reads > maxReads {
		return false
	}
	one := to == from+1
	isName := one && s.kind(from) == lexer.Name
	switch strings.TrimRight(hole, "0123456789") {
	case "X", "Y":
		return true
	case "NAME":
		return isName
	case "TOUCHING": // a name that touches the token before
		return isName && s.touches(from)
	case "FIRST": // a name that starts a statement
		return isName && s.is(from-1, "{ ; }")
	case "LOCAL": // a name after a keyword that is not in the first column
		return isName && s.file.Position(s.tokens[from-1].Span.Start).Column > 1
	case "PATH":
		return to == s.endOfPath(from) || one && s.kind(from) == lexer.String
	case "UNINDENTED": // a path in the first column, at the error
		return from == s.at && to == s.endOfPath(from) && s.file.Position(s.tokens[from].Span.Start).Column == 1
	case "CALLEE": // a path and its type arguments, up to the error
		return to == s.at && s.kind(from) == lexer.Name && to == s.endOfOperand(from)
	case "TYPE":
		return to == s.endOfType(from)
	case "EXPR":
		return from < to && s.endsExpr(to) && to == s.endOfExpr(from)
	case "USE": // the body of `x => x + 1`, which has the parameter, unlike the comparison `a => b`
		parameter := s.text(from - 2)
		if s.is(from-1, ">") {
			parameter = s.text(from - 3)
		}
		return s.endsExpr(to) && to == s.endOfExpr(from) && s.any(from, to, func(i int) bool { return s.text(i) == parameter })
	case "TEST": // what stands between `while` and a block
		return from < to && to == s.endOfTest(from)
	case "PATTERNS": // those of a clause, from the error on
		return from == s.at && s.is(from-1, "{ ,") && !s.any(from, to, func(i int) bool { return s.endsHead(i) || s.is(i, ";") })
	case "PARAMS":
		return s.areParameters(from, to)
	case "IMPORTED":
		return !s.any(from, to, func(i int) bool { return s.kind(i) != lexer.Name && !s.is(i, "as ,") })
	case "GROUP": // a pair of brackets that is not a call's
		return s.partner(from) == to-1 && !one && s.is(from-1, "( [ { } , ; : :=")
	case "INPUT": // the parameter of `x -> x + 1`, unlike the test of a `cond`
		return isName && s.startsValue(from)
	case "INPUTS":
		return s.areParameters(from, to) && s.startsValue(from-1)
	case "FUNC":
		return one && (s.is(from, "func") || s.is(from, foreignFuncs))
	case "SIGN":
		return one && s.is(from, "= :=")
	}
	panic("idiom: no hole is named " + hole)
}

// startsValue reports whether the i'th token follows, on the same line, what a value may follow.
func (l *list) startsValue(i int) bool { return l.is(i-1, "( [ , := :") && !l.startsLine(i) }

// The methods below return the index after a construct that starts at the i'th
// token. Where it has a fixed start, they return -1 if that is not there.

func (l *list) endOfPath(i int) int {
	if l.kind(i) != lexer.Name {
		return -1
	}
	for l.kind(i+1) == lexer.DoubleColon && l.kind(i+2) == lexer.Name {
		i += 2
	}
	return i + 1
}

// endOfType also takes type arguments in square brackets.
func (l *list) endOfType(i int) int {
	i = l.endOfOperand(i)
	for i >= 0 && l.is(i, "| &") {
		i = l.endOfOperand(i + 1)
	}
	return i
}

// endOfOperand is for a type with no `|` or `&`.
func (l *list) endOfOperand(i int) int {
	for l.is(i, "! - func") {
		i++
	}
	end := l.endOfPath(i)
	switch {
	case l.partner(i) > i || l.isLiteral(i):
		return l.partner(i) + 1
	case l.is(end, "[") && l.touches(end):
		return l.partner(end) + 1
	case l.is(end, "<"):
		for end >= 0 && l.is(end, "< ,") {
			end = l.endOfType(end + 1)
		}
		if !l.is(end, ">") {
			return -1
		}
		return end + 1
	}
	return end
}

func (l *list) endOfExpr(i int) int { return l.skipUntil(i, l.endsExpr) }

// endsExpr reports whether an expression cannot go on with the i'th token.
func (l *list) endsExpr(i int) bool { return !l.canPass(i) || l.is(i, ", ;") || l.endsHead(i) }

func (l *list) endOfTest(i int) int {
	return l.skipUntil(i, func(i int) bool { return l.is(i, ", ; { then if") || l.endsHead(i) })
}

// endsHead reports whether the i'th token may follow a clause's patterns.
func (l *list) endsHead(i int) bool {
	return l.is(i, "-> when") || l.is(i, "=") && l.is(i+1, ">") && l.touches(i+1)
}

// areParameters reports whether some tokens are names, each with or without a type.
func (l *list) areParameters(i, end int) bool {
	for 0 <= i && i < end && (l.kind(i) == lexer.Name || l.kind(i) == lexer.Wildcard) {
		i++
		if i < end && l.is(i, ":") {
			i = l.endOfType(i + 1)
		}
		if i < end && l.is(i, ",") {
			i++
		}
	}
	return i == end
}
