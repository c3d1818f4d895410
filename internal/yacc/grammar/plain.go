package grammar

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/source"
)

// FirstCode is the code of the token "error". Named tokens count on from it.
const FirstCode = 0xE000

// Plain returns the grammar in goyacc's own language.
func (g *Grammar) Plain() []byte { return g.print("").text }

// Input is Plain for goyacc to read under a name, with extra line directives
// so that Go's errors point at the right line of the grammar.
func (g *Grammar) Input(name string) []byte {
	out := g.print(name)
	g.lines = out.lines
	return out.text
}

// Line returns the author's line for a line of what [Grammar.Input] has returned.
func (g *Grammar) Line(n int) int { return g.lines[min(max(n, 1), len(g.lines))-1] }

// A listing is a grammar in goyacc's language, and for each of its lines the line of the grammar that it comes from.
type listing struct {
	text  []byte
	lines []int
}

func (g *Grammar) print(name string) listing {
	p := &printer{Grammar: g, name: name}
	for _, code := range g.Prologue {
		p.line(code.Span, code.Text)
	}
	p.union()
	p.tokens()
	p.levels()
	p.nonterminals()
	return p.finish()
}

// finish writes the rules, and the code after them.
func (p *printer) finish() listing {
	p.blank()
	p.line(source.Span{}, "%%")
	p.rules()
	if p.Epilogue.Text != "" {
		p.blank()
		p.line(p.Epilogue.Span, p.Epilogue.Text)
	}
	return p.out
}

type printer struct {
	*Grammar
	name       string
	out        listing
	isNotation bool // the text is for letyacc, and not for goyacc
}

// LineEnds turns each kind of line end into "\n".
var LineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// line writes text, whose lines match the author's from span on, and ends it.
func (p *printer) line(span source.Span, text string) {
	p.lineAt(p.File.Position(span.Start).Line, text)
}

func (p *printer) lineAt(first int, text string) {
	text = strings.TrimSuffix(LineEnds.Replace(text), "\n") + "\n"
	for i := range strings.Count(text, "\n") {
		p.out.lines = append(p.out.lines, first+i)
	}
	p.out.text = append(p.out.text, text...)
}

// directive tells Go which line comes next, if the text is for goyacc.
func (p *printer) directive() {
	if p.name != "" {
		p.lineAt(1, fmt.Sprintf("//line %s:%d", p.name, len(p.out.lines)+2))
	}
}

// blank ends a paragraph.
func (p *printer) blank() {
	if n := len(p.out.text); n > 1 && p.out.text[n-2] != '\n' {
		p.line(source.Span{}, "")
	}
}

func (p *printer) union() {
	if p.Union == nil && !p.Locations {
		return
	}
	p.blank()
	var at source.Span
	if p.Union != nil {
		at = p.Union[0].Span
	}
	p.line(at, "%union {")
	if p.Locations && !p.isNotation {
		p.line(source.Span{}, "\t"+SpanField+" "+SourcePackage+".Span")
	}
	for _, fields := range p.Union {
		p.directive()
		p.line(fields.Span, fields.Text)
	}
	p.line(source.Span{}, "}")
}

func (p *printer) tokens() {
	p.blank()
	next := FirstCode + 2
	for _, s := range p.Tokens[UnknownToken:] {
		text, usual := "%token "+tagged(s), next
		if isQuoted(s.Name) {
			usual = int(character(s.Name))
		} else {
			next++
		}
		if s.Code != usual {
			text += fmt.Sprint(" ", s.Code)
		}
		p.line(s.Span, text+remark(s))
	}
	for _, s := range p.Tokens[ErrorToken-1 : UnknownToken] {
		if code := FirstCode + s.Number - ErrorToken; s.Tag != "" || s.Code != code {
			p.line(s.Span, fmt.Sprintf("%%token %s %d", tagged(s), s.Code))
		}
	}
}

func tagged(s *Symbol) string {
	if s.Tag == "" {
		return s.Name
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
		p.line(first.Span, strings.Join(words, " "))
	}
}

func (p *printer) nonterminals() {
	p.blank()
	var start *Symbol
	for _, s := range p.Nonterminals[1:] {
		if s.Tag != "" {
			p.line(s.Span, "%type "+tagged(s))
		} else if s.InStart {
			p.line(s.Span, "%start "+s.Name)
			start = s
		}
	}
	if start != p.Start() && (start != nil || p.Rules[1].Left != p.Start()) {
		p.line(p.Start().Span, "%start "+p.Start().Name)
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
			p.line(rule.Span, left.Name+":"+remark(left))
		}
		var words []string
		for i, s := range rule.Right {
			words = append(words, p.guards(rule, i)...)
			if !s.isInline() || written[s] {
				words = append(words, p.mention(rule, i))
				continue
			}
			written[s] = true
			p.action(strings.Join(slices.Insert(words, 0, text), " "), s.Rules[0])
			text, words = "   ", nil
		}
		if len(rule.Right) == 0 {
			words = append(words, "/* empty */")
		}
		text += " " + strings.Join(append(words, p.ending(rule)...), " ")
		if rule.Code == "" || p.IsForBison() {
			p.line(rule.Span, text)
		} else {
			p.action(text, rule)
		}
	}
}

// spreads matches a line of Go that gofmt may make several of.
var spreads = regexp.MustCompile(`(;|\{[ \t])[ \t]*[^\s/]`)

// action writes a rule's action after some text. goyacc formats it, so a
// directive follows each line whose layout that may change.
func (p *printer) action(before string, rule *Rule) {
	if p.IsForBison() { // only the place of a mid-rule action matters
		p.line(rule.Span, before+" {}")
		return
	}
	first, code := p.File.Position(rule.Action.Start).Line, LineEnds.Replace(rule.Code)
	lines := strings.Split(code, "\n")
	if rule.Setup != "" {
		lines[0] = strings.TrimPrefix(lines[0], "=")
		lines[len(lines)-1] += " }"
		before += " { " + rule.Setup + ";"
		if len(lines) > 1 {
			p.lineAt(first, before)
			p.directive()
			before = "   "
		}
	}
	p.lineAt(first, before+" "+lines[0])
	hasBlockComment := strings.Contains(code, "/*")
	for i := 1; i < len(lines); i++ {
		isDropped := i > 1 && strings.TrimSpace(lines[i-2]+lines[i-1]) == ""
		if (isDropped || spreads.MatchString(lines[i-1])) && !hasBlockComment {
			p.directive()
		}
		p.lineAt(first+i, lines[i])
	}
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
