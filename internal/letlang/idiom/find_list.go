package idiom

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/lexer"
)

// An item is the tokens of a bracketed list from one index up to a comma or the closer.
type item struct{ from, to int }

// itemsAround returns the index of the bracket around the error and its items, if
// it is the given one, is closed, and holds no `;`.
func (s *site) itemsAround(bracket string) (open int, items []item) {
	open = s.enclosing(s.at)
	if closer := s.partner(open); !s.is(open, bracket) || closer == open || !strings.Contains("() {}", bracket+s.text(closer)) {
		return open, nil
	}
	for i := open + 1; i < s.partner(open); {
		end := i
		if s.isLabel(i) {
			end = max(i, s.endOfType(i+2)) // whose own commas end no item
		}
		end = s.skipUntil(end, func(i int) bool { return s.is(i, ", ;") })
		if end == i || !s.is(end, ", ) }") {
			return open, nil
		}
		items = append(items, item{i, end})
		i = end + 1
	}
	return open, items
}

// typedPatterns finds `(n: int, m: int) ->` as a clause.
func typedPatterns(s *site) (edits []diag.Edit) {
	open, items := s.itemsAround("(")
	if !s.isLabel(s.at-1) || !s.endsHead(s.partner(open)+1) || !s.is(open-1, "{ ,") {
		return nil
	}
	for _, it := range items {
		if s.isLabel(it.from) && s.endOfType(it.from+2) == it.to {
			edits = append(edits, s.replace(it.from+1, it.to, ""))
		}
	}
	return edits
}

// labelledItems finds names before the arguments of a call, or before the types of a signature.
func labelledItems(s *site) (edits []diag.Edit) {
	open, items := s.itemsAround("(")
	isCall := afterValue(s) && s.kind(open-1) == lexer.Name
	isSignature := afterType(s) && s.endsHead(s.partner(open)+1)
	if !s.isLabel(s.at-1) || !isCall && !isSignature {
		return nil
	}
	for _, it := range items {
		if s.isLabel(it.from) {
			edits = append(edits, s.remove(it.from, it.from+2))
		}
	}
	return edits
}

// foreignFields finds `{a = 1}`, `{"a": 1}` and `{a}`.
func foreignFields(s *site) (edits []diag.Edit) {
	_, items := s.itemsAround("{")
	if s.is(s.at, "}") && s.takes(lexer.Semicolon) {
		return nil // a block that lacks its `;`
	}
	for _, it := range items {
		name := strings.Trim(s.text(it.from), `"`)
		switch {
		case s.isLabel(it.from):
		case !text.IsWord(name):
			return nil
		case it.to == it.from+1 && s.kind(it.from) == lexer.Name:
			edits = append(edits, s.replace(it.from, it.to, name+": "+name))
		case s.is(it.from+1, ": ="):
			edits = append(edits, s.replace(it.from, it.from+2, name+":"))
		default:
			return nil
		}
	}
	return edits
}

// unnamedField finds the `2` of `{a: 1, 2}`.
func unnamedField(s *site) []diag.Edit {
	_, items := s.itemsAround("{")
	n := slices.IndexFunc(items, func(it item) bool { return it.from == s.at })
	if n < 1 || !s.isLabel(items[0].from) || s.kind(s.at) == lexer.Name || s.is(s.at+1, ":") {
		return nil
	}
	return []diag.Edit{s.replace(s.at, s.at+1, "name: "+s.text(s.at))}
}

// updatedTuple finds `{...p, a: 2}`, `{p | a: 2}` and `{p with a = 2}`.
func updatedTuple(s *site) []diag.Edit {
	open, items := s.itemsAround("{")
	for n, it := range items {
		spreads := s.is(it.from, "... ** .") && it.to > it.from+1 && s.touches(it.from+1)
		sign := s.skipUntil(it.from, func(i int) bool { return s.is(i, "| with : , -> :=") })
		updates := n == 0 && s.kind(it.from) == lexer.Name && s.is(sign, "| with") && s.kind(sign+1) == lexer.Name && s.is(sign+2, ": =")
		if spreads || updates {
			return []diag.Edit{s.replace(open, s.partner(open)+1, "0")}
		}
	}
	return nil
}

// squareTypes finds `list[int]` and `[int]` as types, and those within them.
func squareTypes(s *site) (edits []diag.Edit) {
	follows := func(i int) bool { return s.kind(i-1) == lexer.Name && s.touches(i) }
	if !s.is(s.at, "[") || !s.is(s.partner(s.at), "]") || !follows(s.at) && !s.takes(lexer.Bang) {
		return nil
	}
	for i := s.at; i <= s.partner(s.at); i++ {
		switch open := min(i, s.partner(i)); {
		case !s.is(open, "[") || s.is(open-1, "func"):
		case i > open:
			edits = append(edits, s.replace(i, i+1, ">"))
		case follows(i):
			edits = append(edits, s.replace(i, i+1, "<"))
		default:
			edits = append(edits, s.replace(i, i+1, "list<"))
		}
	}
	return edits
}

// blockForClauses finds statements where clauses belong. The new clause gets a `_`
// for each type of the signature before it.
func blockForClauses(s *site) []diag.Edit {
	open := s.at - 1
	last := s.partner(open) - 1
	if !s.is(open, "{") || last <= open || !s.is(last, ";") || s.endsHead(s.endOfExpr(s.at)) {
		return nil
	}
	patterns := []string{"_"}
	if signature := s.previous(open); s.is(signature-1, "func tailrec") {
		patterns = nil
		for i := s.endOfType(signature + 2); i >= 0 && i <= s.partner(signature+1); i = s.endOfType(i + 1) {
			patterns = append(patterns, "_")
		}
	}
	return []diag.Edit{s.insertAfter(open, " ("+strings.Join(patterns, ", ")+") -> {"), s.insertAfter(last+1, " }")}
}
