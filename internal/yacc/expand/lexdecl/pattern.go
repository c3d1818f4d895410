package lexdecl

import (
	"maps"
	"regexp"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/expand/report"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// MaxPattern is the length in bytes of a pattern whose sub-patterns are written out.
const MaxPattern = 1 << 16

// Patterns takes %pattern.
func (l *Reader) Patterns(d *syntax.Decl) {
	for _, entry := range d.Entries {
		if first, ok := l.subs[entry.Name.Text]; ok {
			l.log.Again(entry.Name.Span, first.Span, "there is already a %%pattern `%s`", entry.Name.Text)
		}
		l.subs[entry.Name.Text] = syntax.Word{Text: l.writeOut(entry.Pattern, true), Span: entry.Name.Span}
	}
}

// writeOut returns a pattern without its slashes, and with its sub-patterns in
// place. The groups of a sub-pattern capture nothing, so that it shifts no \1.
func (l *Reader) writeOut(pattern syntax.Word, isSub bool) string {
	var out strings.Builder
	at := 1
	for piece := range syntax.Pieces(pattern.Text[1 : len(pattern.Text)-1]) {
		span := pattern.Span.Sub(at, at+len(piece))
		at += len(piece)
		switch {
		case piece[0] == '{' && len(piece) > 1:
			out.WriteString("(?:" + l.subpattern(syntax.Word{Text: piece[1 : len(piece)-1], Span: span.Sub(1, len(piece)-1)}) + ")")
		case isSub && piece[0] == '(' && piece != "(?":
			out.WriteString("(?:")
		case isSub && len(piece) == 2 && piece[0] == '\\' && '1' <= piece[1] && piece[1] <= '9':
			l.log.Errorf(span, "pattern", "a %%pattern cannot refer back to a group").Hint = "put the group and this in the token's own pattern"
		case piece == `\/` || strings.HasPrefix(piece, `\Q`):
			out.WriteString(strings.ReplaceAll(piece, `\/`, "/"))
		default:
			out.WriteString(piece)
		}
		if out.Len() > MaxPattern {
			l.log.Stop(pattern.Span, "", "with its sub-patterns written out, this pattern passes %d bytes", MaxPattern)
		}
	}
	l.log.Spend(out.Len(), pattern.Span)
	return out.String()
}

func (l *Reader) subpattern(name syntax.Word) string {
	sub, ok := l.subs[name.Text]
	if !ok {
		d := l.log.Errorf(name.Span, "undefined", "there is no %%pattern `%s` before this", name.Text)
		d.Hint = "declare it as in `%pattern " + name.Text + " /[0-9]+/`; a brace that stands for itself is `\\{`"
		l.log.Suggest(d, name, maps.Keys(l.subs))
	}
	return sub.Text
}

// likePattern finds a class with a range, a negated one, or one that is repeated.
var likePattern = regexp.MustCompile(`\[.*\w-\w.*\]|\[\^.+\]|(\[.+\]|\\[dsw])[+*]`)

// checkQuoted warns of a pattern that is written in quotes.
func (l *Reader) checkQuoted(word syntax.Word) {
	if !word.IsZero() && word.IsQuoted() && likePattern.MatchString(word.Text) {
		l.log.Warnf(word.Span, report.QuotedPattern, "%s looks like a pattern, but in quotes it is plain text", word.Text).Hint =
			"a pattern goes between slashes, as in `%token NAME /[a-z]+/`; if the text is meant, add `%nowarn " + report.QuotedPattern + "`"
	}
}
