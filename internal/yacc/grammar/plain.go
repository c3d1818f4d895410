package grammar

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// FirstCode is the code of the token "error". Named tokens count on from it.
const FirstCode = 0xE000

// Plain returns the grammar in goyacc's own language.
func (g *Grammar) Plain() []byte { return (&printer{Grammar: g}).plain() }

// WithoutGo is like Plain, but has no Go code, and each action is empty. Its first lines are the ErrorExamples.
func (g *Grammar) WithoutGo() []byte { return (&printer{Grammar: g, withoutGo: true}).plain() }

type printer struct {
	*Grammar
	out        []byte
	withoutGo  bool
	isNotation bool // the text is for letyacc, and not for goyacc
}

func (p *printer) plain() []byte {
	for _, example := range p.ErrorExamples {
		p.line(example.Text)
	}
	if !p.withoutGo {
		for _, block := range p.Prologue {
			p.line(block)
		}
		p.union()
	}
	p.tokens()
	p.levels()
	p.nonterminals()
	return p.finish()
}

// finish writes the rules, and the code after them.
func (p *printer) finish() []byte {
	p.blank()
	p.line("%%")
	p.rules()
	if p.Epilogue != "" && !p.withoutGo {
		p.blank()
		p.line(p.Epilogue)
	}
	return p.out
}

// LineEnds turns each kind of line end into "\n".
var LineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// line writes some text, and ends its last line.
func (p *printer) line(text string) {
	p.out = append(p.out, strings.TrimSuffix(LineEnds.Replace(text), "\n")+"\n"...)
}

// blank ends a paragraph.
func (p *printer) blank() {
	if n := len(p.out); n > 1 && p.out[n-2] != '\n' {
		p.line("")
	}
}

func (p *printer) union() {
	if p.Union == nil && !p.Locations {
		return
	}
	p.blank()
	p.line("%union {")
	if p.Locations && !p.isNotation {
		p.line("\t" + SpanField + " " + SourcePackage + ".Span")
	}
	for _, fields := range p.Union {
		p.line(fields.Text)
	}
	p.line("}")
}

func (p *printer) tokens() {
	p.blank()
	next := FirstCode + 2
	for _, s := range p.Tokens[UnknownToken:] {
		text, usual := "%token "+p.tagged(s), next
		if isQuoted(s.Name) {
			usual = int(character(s.Name))
		} else {
			next++
		}
		if s.Code != usual {
			text += fmt.Sprint(" ", s.Code)
		}
		p.line(text + remark(s))
	}
	for _, s := range p.Tokens[ErrorToken-1 : UnknownToken] {
		if code := FirstCode + s.Number - ErrorToken; s.Tag != "" || s.Code != code {
			p.line(fmt.Sprintf("%%token %s %d", p.tagged(s), s.Code))
		}
	}
}

func (p *printer) tagged(s *Symbol) string {
	switch {
	case s.Tag == "":
		return s.Name
	case p.withoutGo: // one tag for all, as goyacc has room for only 63 on tokens
		return "<value> " + s.Name
	}
	return "<" + s.Tag + "> " + s.Name
}

// remark returns a comment with what a symbol's name does not tell.
func remark(s *Symbol) string {
	switch {
	case s.Written != "" && !isQuoted(s.Name):
		return " // " + s.Written
	case s.Display != "" && !isQuoted(s.Name):
		return fmt.Sprintf(" // %q", s.Display)
	}
	return ""
}

// goyacc has no %precedence. A conflict that it leaves open goes to the shift, as under %right.
var levelKeywords = [...]string{NoAssoc: "%right", Left: "%left", Right: "%right", Nonassoc: "%nonassoc"}

func (p *printer) levels() {
	p.blank()
	tokens := slices.DeleteFunc(slices.Clone(p.Tokens), func(s *Symbol) bool { return s.Precedence.Level == 0 })
	slices.SortFunc(tokens, func(a, b *Symbol) int { return int(a.Precedence.Span.Start - b.Precedence.Span.Start) })
	for len(tokens) > 0 {
		first := tokens[0].Precedence
		words := []string{levelKeywords[first.Assoc]}
		for ; len(tokens) > 0 && tokens[0].Precedence.Level == first.Level; tokens = tokens[1:] {
			words = append(words, tokens[0].Name)
		}
		p.line(strings.Join(words, " "))
	}
}

func (p *printer) nonterminals() {
	p.blank()
	var start *Symbol
	for _, s := range p.Nonterminals[1:] {
		if s.Tag != "" {
			p.line("%type " + p.tagged(s))
		} else if s.InStart {
			p.line("%start " + s.Name)
			start = s
		}
	}
	if start != p.Start() && (start != nil || p.Rules[1].Left != p.Start()) {
		p.line("%start " + p.Start().Name)
	}
}

// rules writes each rule. A mid-rule action such as $$7 stands in the first
// rule that has it, and goyacc lets the others use it by that name.
func (p *printer) rules() {
	var left *Symbol
	written := map[*Symbol]bool{}
	for _, rule := range p.Rules[1:] {
		if rule.Left.isInline() || p.isNotation && rule.Left.Helper == Entry {
			continue
		}
		text := "  |"
		if rule.Left != left {
			left, text = rule.Left, "   "
			p.blank()
			p.line(left.Name + ":" + remark(left))
		}
		var words []string
		for i, s := range rule.Right {
			words = append(words, p.guards(rule, i)...)
			if !s.isInline() || written[s] {
				words = append(words, p.mention(rule, i))
				continue
			}
			written[s] = true
			p.line(text + " " + strings.Join(append(words, p.action(s.Rules[0])), " "))
			text, words = "   ", nil
		}
		if len(rule.Right) == 0 {
			words = append(words, "/* empty */")
		}
		words = append(words, p.ending(rule)...)
		if rule.Code != "" && !p.IsForBison() {
			words = append(words, p.action(rule))
		}
		p.line(text + " " + strings.Join(words, " "))
	}
}

// CommentOrString is a pattern for the parts of Go code in which nothing else has a meaning.
const CommentOrString = `//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`[^`]*`"

var commentOrString = regexp.MustCompile(CommentOrString)

// action returns a rule's action as goyacc can read it.
func (p *printer) action(rule *Rule) string {
	if p.withoutGo || p.IsForBison() {
		return "{}"
	}
	return commentOrString.ReplaceAllStringFunc(LineEnds.Replace(rule.Code), requote)
}

// requote writes a raw string in double quotes. goyacc knows no raw strings: it
// would indent their lines, expand their `$`, and count their quotes and braces.
func requote(text string) string {
	if text[0] != '`' {
		return text
	}
	return strconv.Quote(text[1 : len(text)-1])
}

func (s *Symbol) isInline() bool { return strings.HasPrefix(s.Name, "$$") }

func (r *Rule) lastToken() *Symbol {
	for _, s := range slices.Backward(r.Right) {
		if s.IsToken {
			return s
		}
	}
	return nil
}

// character returns the character that a name in quotes stands for.
func character(name string) rune {
	text, _ := strconv.Unquote(name)
	c, _ := utf8.DecodeRuneInString(text)
	return c
}
