package lsp

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
	"github.com/letlang-go/letc/tree"
)

// A grammar says nothing of colours, so they come from its names, and from what the tokens look like.

// A nameRule gives a role to a token, a node or a field whose name matches a pattern, ignoring case.
type nameRule struct {
	pattern string
	role    Role
}

var (
	tokenRules = []nameRule{
		{"comment", Comment}, {"regex", Regexp}, {"string|^str$|^char$|^text$", String},
		{"number|^num$|^int(eger)?$|float", Number}, {"keyword|^bool", Keyword}, {"^type", Type},
	}
	nodeRules  = []nameRule{{"func|method|proc|call|^def$|^fn", Function}, {"class|^struct|type|enum|interface", Type}, {"param", Parameter}}
	fieldRules = []nameRule{{"^(attr|field|key|member|property)", Property}, {"^type", Type}, {"^(param|arg$)", Parameter}}
)

func roleByName(name string, rules []nameRule) Role {
	for _, c := range rules {
		if fits, _ := regexp.MatchString(c.pattern, strings.ToLower(name)); fits {
			return c.role
		}
	}
	return Plain
}

type highlighter struct {
	literals map[string]bool    // the kinds of token that have one spelling
	known    map[[3]string]Role // by the kinds of a token and its parent, and its field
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
	l, p := front.Of(t), highlighter{map[string]bool{}, map[[3]string]Role{}}
	for kind, spelling := range l.Spellings() {
		p.literals[l.Names.Tokens[kind]] = spelling != ""
	}
	for token := range t.Tokens() {
		span := token.Span()
		switch {
		case span.Start >= within.End:
			return colours
		case span.End <= within.Start || span.Len() == 0:
		case token.IsSkipped() && !token.IsDropped():
			for line := range text.CommentLines(t.File(), span) {
				colours = append(colours, Colour{Span: line, Role: Comment})
			}
		default:
			colours = append(colours, Colour{Span: span, Role: p.roleOf(token)})
		}
	}
	return colours
}

func (p *highlighter) roleOf(token tree.Node) Role {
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
func (p *highlighter) roleByNames(token tree.Node) Role {
	names := [3]string{token.Kind()}
	if isWord(token.Text()) {
		names[1], names[2] = token.Parent().Kind(), token.FieldName()
	}
	role, found := p.known[names]
	if found {
		return role
	}
	role = roleByName(names[0], tokenRules)
	if role == Plain && names[2] == "name" {
		role = roleByName(names[1], nodeRules)
	} else if role == Plain {
		role = roleByName(names[2], fieldRules)
	}
	p.known[names] = role
	return role
}
