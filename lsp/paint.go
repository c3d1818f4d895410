package lsp

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A grammar says nothing of colours, so they come from its names, and from what the tokens look like.

// A clue gives a role to what has a certain name.
type clue struct {
	name *regexp.Regexp
	role Role
}

func clueOf(words string, role Role) clue { return clue{regexp.MustCompile("(?i)" + words), role} }

func roleByName(name string, clues []clue) (Role, bool) {
	for _, c := range clues {
		if c.name.MatchString(name) {
			return c.role, true
		}
	}
	return Plain, false
}

type painter struct {
	literals map[string]bool // the kinds of token that have one spelling

	tokenClues, nodeClues, fieldClues []clue
	known                             map[[3]string]Role // by the kinds of a token and its parent, and its field
}

func newPainter(l *front.Language) *painter {
	p := &painter{
		literals: map[string]bool{},
		known:    map[[3]string]Role{},
		tokenClues: []clue{
			clueOf("comment", Comment), clueOf("regex", Regexp), clueOf("string|^str$|^char$|^text$", String),
			clueOf("number|^num$|^int(eger)?$|float", Number), clueOf("keyword|^bool", Keyword), clueOf("^type", Type),
		},
		nodeClues: []clue{
			clueOf("func|method|proc|call|^def$|^fn", Function), clueOf("class|^struct|type|enum|interface", Type),
			clueOf("param", Parameter),
		},
		fieldClues: []clue{clueOf("^(attr|field|key|member|property)", Property), clueOf("^type", Type), clueOf("^(param|arg$)", Parameter)},
	}
	for kind, spelling := range l.Spellings() {
		if spelling != "" {
			p.literals[l.Names.Tokens[kind]] = true
		}
	}
	return p
}

func colours(t Text, within source.Span) ([]Colour, error) {
	if t.Tree == nil {
		return nil, nil
	}
	return TreeColours(t.Tree, within), nil
}

// TreeColours returns the default colours of a tree that touch a span, in order and
// not overlapping. They serve for highlighting outside an editor too.
func TreeColours(t *tree.Tree, within source.Span) (colours []Colour) {
	p := newPainter(front.Of(t))
	for token := range t.Tokens() {
		span := token.Span()
		switch {
		case span.Start >= within.End:
			return colours
		case span.End <= within.Start || span.Len() == 0:
		case token.IsSkipped() && !token.IsDropped():
			for _, line := range commentLines(t.File(), span) {
				colours = append(colours, Colour{Span: line, Paint: Paint{Role: Comment}})
			}
		default:
			colours = append(colours, Colour{Span: span, Paint: Paint{Role: p.roleOf(token)}})
		}
	}
	return colours
}

// commentLines returns what is not blank on each line of some skipped text. A
// backslash alone only joins two lines.
func commentLines(file *source.File, skipped source.Span) (lines []source.Span) {
	for rest := trimmed(file, skipped); rest.Len() > 0; {
		line := rest
		if end := strings.IndexAny(file.Slice(rest), "\r\n"); end >= 0 {
			line = trimmed(file, rest.Sub(0, end))
		}
		if file.Slice(line) != `\` {
			lines = append(lines, line)
		}
		rest = trimmed(file, source.Span{Start: line.End, End: rest.End})
	}
	return lines
}

// trimmed returns a span without the blanks, or a byte-order mark, at its ends.
func trimmed(file *source.File, span source.Span) source.Span {
	text := file.Slice(span)
	rest := strings.TrimLeftFunc(strings.TrimPrefix(text, "\uFEFF"), unicode.IsSpace)
	start := len(text) - len(rest)
	return span.Sub(start, start+len(strings.TrimRightFunc(rest, unicode.IsSpace)))
}

func (p *painter) roleOf(token tree.Node) Role {
	text, literal := token.Text(), p.literals[token.Kind()]
	if literal && isWord(text) {
		return Keyword
	}
	if !literal {
		if role := p.roleByNames(token); role != Plain {
			return role
		}
	}
	switch last := text[len(text)-1]; {
	case token.Kind() == "invalid" || strings.Trim(text, "()[]{},;:. \t\r\n") == "":
		return Plain
	case literal:
		return Operator
	case last == '"' || last == '\'' || last == '`':
		return String
	case strings.IndexAny(strings.TrimLeft(text, "+-."), "0123456789") == 0:
		return Number
	case isWord(text) && strings.EqualFold(text, token.Kind()): // as with %token SELECT /(?i)select/
		return Keyword
	case strings.ContainsFunc(text, unicode.IsLetter) || isWord(text):
		return Variable
	}
	return Operator
}

// roleByNames returns the role that the names of a token, its field and its node suggest, or Plain.
func (p *painter) roleByNames(token tree.Node) Role {
	names := [3]string{token.Kind()}
	if isWord(token.Text()) {
		names[1], names[2] = token.Parent().Kind(), token.FieldName()
	}
	role, found := p.known[names]
	if found {
		return role
	}
	role, found = roleByName(names[0], p.tokenClues)
	if !found && names[2] == "name" {
		role, _ = roleByName(names[1], p.nodeClues)
	} else if !found {
		role, _ = roleByName(names[2], p.fieldClues)
	}
	p.known[names] = role
	return role
}
