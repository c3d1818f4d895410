package sentence

import (
	"bytes"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// write finds a text for a token, and blanks to put before it, that the lexer and
// the parser read as they are meant.
func (m *Maker) write(kind uint16) bool {
	d := &m.prefix
	stacks := map[flat.Gap]lr.Stack{} // after the token
	separators := slices.DeleteFunc(m.separators(), func(blanks string) bool {
		gap := d.gapOf(blanks)
		if gap&d.gaps == 0 || gap == flat.LineEnd && d.endsLine {
			return true
		}
		if _, ok := stacks[gap]; !ok {
			stacks[gap] = m.step(kind, gap)
		}
		return stacks[gap] == lr.Rejected
	})
	if len(separators) == 0 {
		return false
	}
	for text := range m.words.texts(kind, d.mode, d.text[d.opener:], d.context) {
		for _, blanks := range separators {
			for _, context := range m.words.contexts(kind) {
				if m.try(kind, blanks, text, context) {
					d.stack, d.gaps, d.inserting = stacks[d.latest.gap], flat.AnyGap, false
					d.endsLine = slices.ContainsFunc(m.after.Listed, func(s *grammar.Symbol) bool { return s.Number == int(kind) })
					return true
				}
			}
		}
	}
	return false
}

// gapOf returns the gap that some blanks make before the next token.
func (d *prefix) gapOf(blanks string) flat.Gap {
	switch {
	case len(d.text) == 0 || strings.ContainsAny(blanks, "\r\n"):
		return flat.LineEnd
	case blanks == "":
		return flat.Touching
	}
	return flat.Spaced
}

// separators returns what may stand before the next token, the most readable first.
func (m *Maker) separators() []string {
	d, hasLayout := &m.prefix, m.bench.Lexer.Spec().Newline != 0
	tail := d.text[max(0, len(d.text)-72):]
	switch {
	case len(d.text) == 0:
		return []string{strings.Repeat("    ", d.indent)}
	case hasLayout && d.lineEnded:
		spaces, tabs := strings.Repeat("    ", d.indent), strings.Repeat("\t", d.indent)
		return []string{"\n" + spaces, "\n" + tabs, "\r\n" + spaces, "\r\n" + tabs}
	case !hasLayout && (bytes.HasSuffix(tail, []byte(";")) || len(tail) == 72 && !bytes.Contains(tail, []byte("\n"))):
		return append([]string{"\n", " ", ""}, m.words.skips...)
	case hasLayout && d.gaps == flat.LineEnd && d.brackets != "":
		return []string{"\n", "\r\n"}
	case hasLayout:
		return append([]string{" ", "", "\t"}, slices.DeleteFunc(slices.Clone(m.words.skips), isBlank)...)
	}
	return append([]string{" ", "", "\n", "\t"}, m.words.skips...)
}

// isBlank reports whether a text is all white space, in which a line end counts for layout.
func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// try adds a token's text after some blanks, if the lexer then reads both it and
// the token before as they are meant. The context stands for what will follow.
func (m *Maker) try(kind uint16, blanks, text, context string) bool {
	d, lexer := &m.prefix, m.bench.Lexer
	start := len(d.text) + len(blanks)
	next := lexeme{kind, source.NewSpan(start, start+len(text)), d.gapOf(blanks), d.stack}
	cursor := d.before
	cursor.Text = append(append(d.text, blanks...), text+context...)
	// read reads a token, and notes the cursor just before it.
	var before dfa.Cursor
	read := func(want lexeme) bool {
		for {
			before = cursor
			match, found := cursor.NextOf(m.rulesAt(cursor, want))
			if !found || match.Rule == nil {
				return false
			}
			if !match.Rule.Skip {
				return match.Rule.Kind == want.kind && match.Span == want.span
			}
		}
	}
	if d.latest.kind != 0 && !read(d.latest) || !read(next) {
		return false
	}
	if before.Mode == lexer.Machine().Modes()[0] {
		d.opener = start
	}
	trait := new(lexer.Spec()).Trait(kind)
	if trait&lex.Closes != 0 {
		d.brackets = d.brackets[:max(0, len(d.brackets)-1)]
	}
	if trait&lex.Opens != 0 {
		d.brackets += text[len(text)-1:]
	}
	d.text, d.latest, d.before, d.mode, d.lineEnded = cursor.Text[:next.span.End], next, before, cursor.Mode, false
	d.context = context
	return true
}

// rulesAt returns the rules that match at a cursor, on the way to a token: those
// of a contextual token that the parser takes, unless the ordinary ones match more.
func (m *Maker) rulesAt(cursor dfa.Cursor, next lexeme) *dfa.Mode {
	rules := cursor.Mode
	if len(rules.Submodes) == 0 {
		return rules
	}
	end := cursor.Try(rules).Span.End
	for _, part := range cursor.Mode.Submodes {
		span := cursor.Try(part).Span
		wins := span.Len() > 0 && (span.End > end || span.End == end && rules == cursor.Mode)
		if wins && m.stepper.Takes(next.stack, lr.NewSymbol(part.Kind(), next.gap)) {
			rules, end = part, span.End
		}
	}
	return rules
}

// finish returns the whole text, with a last line end if the lexer skips it.
func (m *Maker) finish() []byte {
	d := &m.prefix
	if d.gaps&flat.LineEnd == 0 || d.endsLine {
		return d.text
	}
	cursor := d.before
	cursor.Text = append(d.text, '\n')
	for {
		match, found := cursor.NextOf(m.rulesAt(cursor, d.latest))
		if !found {
			return cursor.Text
		}
		if int(match.Span.End) > len(d.text) && (match.Rule == nil || !match.Rule.Skip) {
			return d.text
		}
	}
}
