package dfa

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Margin says what lies on one side of a group in every match of its pattern,
// so that generated code can find the group without package regexp.
type Margin struct {
	Size  int    // a fixed number of bytes
	Chars string // or else any run of these ASCII characters, none of which the group can hold
}

// Margins returns what surrounds the repeated text in an opener. The rule is
// the closer's own, or one that pushes its mode. It reports false if margins
// cannot say that.
func (c *Closer) Margins(opener *Rule) (left, right Margin, ok bool) {
	g := c.opener
	if g == nil {
		g = opener.groups
	}
	items := []*syntax.Regexp{g.pattern}
	if g.pattern.Op == syntax.OpConcat {
		items = g.pattern.Sub
	}
	at := slices.IndexFunc(items, isGroup(c.group))
	if at < 0 {
		return Margin{}, Margin{}, false
	}
	left, leftOK := margin(concat(items[:at]), items[at])
	right, rightOK := margin(concat(items[at+1:]), items[at])
	return left, right, leftOK && rightOK
}

func margin(side, group *syntax.Regexp) (Margin, bool) {
	if mayHold(side, utf8.RuneSelf, unicode.MaxRune) {
		return Margin{}, false
	}
	if size, fixed := fixedSize(side); fixed {
		return Margin{Size: size}, true
	}
	var m Margin
	for r := range rune(utf8.RuneSelf) {
		if !mayHold(side, r, r) {
			continue
		}
		if mayHold(group, r, r) {
			return Margin{}, false
		}
		m.Chars += string(r)
	}
	return m, true
}

// mayHold reports whether a match of re may hold a character of some range.
func mayHold(re *syntax.Regexp, first, last rune) bool {
	prog, err := syntax.Compile(re.Simplify())
	return err != nil || slices.ContainsFunc(prog.Inst, func(inst syntax.Inst) bool {
		for pair := range slices.Chunk(charSet(&inst), 2) {
			if pair[0] <= last && first <= pair[1] {
				return true
			}
		}
		return false
	})
}

// fixedSize returns the number of characters in a match, if re is a plain sequence.
func fixedSize(re *syntax.Regexp) (int, bool) {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune), true
	case syntax.OpCharClass:
		return 1, true
	case syntax.OpConcat, syntax.OpCapture, syntax.OpEmptyMatch, syntax.OpBeginLine:
		total := 0
		for _, sub := range re.Sub {
			size, fixed := fixedSize(sub)
			if !fixed {
				return 0, false
			}
			total += size
		}
		return total, true
	}
	return 0, false
}
