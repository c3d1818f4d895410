package syntax

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/source"
)

var oldSpellings = map[string]string{"%term": "%token", "%binary": "%nonassoc", "%struct": "%union", "%nondeterministic-parser": "%glr-parser"}

// declarations reads up to the first %%.
func (p *parser) declarations() {
	for p.tok.Text != "%%" {
		switch {
		case p.tok.Text == ";":
			p.next()
		case p.tok.kind == directive:
			p.declaration(&p.out.Decls)
		case p.tok.Text == "}" && len(p.errors) > 0: // of a %state that an error cut short
			p.next()
		case p.tok.kind == ruleName:
			p.pos = len(p.text)
			p.failWithHint(p.tok.Span, "put a line of `%%` between the declarations and the rules", "expected a declaration or `%%%%`, found a rule")
		default:
			p.expected("a declaration or `%%`")
		}
	}
}

func (p *parser) declaration(list *[]*Decl) {
	d := &Decl{Keyword: p.tok.Word, Span: p.tok.Span, Comment: p.commentAbove()}
	d.Keyword.Text = cmp.Or(oldSpellings[d.Keyword.Text], strings.ReplaceAll(d.Keyword.Text, "_", "-"))
	*list = append(*list, d)
	p.opened = d.Span.Start
	defer func() { d.Span = p.since(d.Span) }()
	if d.Keyword.Text == "%{" {
		p.prologue(d)
		return
	}
	p.next()
	switch d.Keyword.Text {
	case "%token", "%type", "%nterm", "%left", "%right", "%nonassoc", "%precedence", "%layout":
		p.entries(d)
	case "%skip", "%pattern":
		p.patterns(d)
	case "%union":
		p.union(d)
	case "%state":
		p.state(d)
	case "%error":
		p.errorExample(d)
	case "%insert":
		if p.tok.kind == name {
			d.Entries = []Entry{{Name: p.advance()}}
			p.display(&d.Entries[0])
		}
		p.arguments(d)
	case "%dprec", "%prec", "%sameline", "%touching":
		p.fail(d.Keyword.Span, "`%s` belongs in an alternative of a rule", d.Keyword.Text)
	case "%push", "%pop":
		p.fail(d.Keyword.Span, "`%s` belongs after a token's pattern or literal", d.Keyword.Text)
	default:
		p.arguments(d)
	}
}

// stringOrComment matches one that closes on its line, or else the rest of that line up to any %.
var stringOrComment = regexp.MustCompile(`^(?:"(?:[^"\\\n]|\\.)*"|/\*.*?\*/|[^%\n]*)`)

// prologue reads up to the %} that is in no string or comment. Like goyacc, it takes %% together.
func (p *parser) prologue(d *Decl) {
	for !p.accept("%}") {
		if p.pos == len(p.text) {
			p.failToEnd(d.Keyword.Span, "this `%%{` has no `%%}`")
		}
		if p.looksAt(`"`) || p.looksAt("/*") {
			const longest = 200 // so that the time stays linear
			p.pos += len(stringOrComment.FindString(p.text[p.pos:min(p.pos+longest, len(p.text))]))
		} else if !p.accept("%%") {
			p.pos++
		}
	}
	d.Args = []Word{p.from(int(d.Span.Start))}
	p.next()
}

// union reads a %union. Like goyacc, it counts the braces in comments too.
func (p *parser) union(d *Decl) {
	if p.tok.kind == name {
		p.onlyBison(p.advance().Span, "the %%union takes no name: it is always `yySymType`")
	}
	if p.tok.Text != "{" {
		p.expected("`{`")
	}
	for depth := 1; depth > 0; p.pos++ {
		switch {
		case p.pos == len(p.text):
			p.failToEnd(p.tok.Span, "this `{` has no `}`")
		case p.text[p.pos] == '{':
			depth++
		case p.text[p.pos] == '}':
			depth--
		}
	}
	d.Args = []Word{p.from(int(p.tok.Span.Start))}
	p.next()
}

func (p *parser) state(d *Decl) {
	d.Args = []Word{p.takeName("the name of a state")}
	p.takeMark("{")
	for p.tok.Text != "}" {
		switch p.tok.Text {
		case ";":
			p.next()
		case "%token", "%skip", "%include":
			p.declaration(&d.Body)
		default:
			p.expected("`%token`, `%skip`, `%include` or `}`")
		}
	}
	p.next()
}

// errorExample reads the rest of %error TOKEN... : "message".
func (p *parser) errorExample(d *Decl) {
	for p.tok.kind == name || p.tok.kind == ruleName {
		d.Args = append(d.Args, p.advance())
	}
	if p.tok.Text != ":" {
		p.expected("`:` and a message")
	}
	p.next()
	d.Args = append(d.Args, p.take(name, "a message in quotes"))
}

// arguments reads words, numbers, tags and code, up to the next declaration.
func (p *parser) arguments(d *Decl) {
	for {
		start := int(p.tok.Span.Start)
		switch {
		case p.tok.Text == "," || p.tok.Text == "=":
		case p.tok.Text == "{":
			p.code()
			d.Args = append(d.Args, p.from(start))
		case p.tok.kind == name || p.tok.kind == rawText || p.tok.kind == number || p.tok.kind == tag || p.tok.kind == pattern:
			d.Args = append(d.Args, p.tok.Word)
		default:
			return
		}
		p.next()
	}
}

// entries reads a tag and a list of symbols.
func (p *parser) entries(d *Decl) {
	var latest Word
	for p.tok.kind == name || p.tok.kind == tag || p.tok.Text == "," {
		if p.tok.kind == tag {
			latest = p.tagText(p.tok.Word)
			d.Tag = cmp.Or(d.Tag, latest)
		}
		if p.tok.kind != name {
			p.next()
			continue
		}
		e := Entry{Name: p.advance(), Tag: latest}
		switch d.Keyword.Text {
		case "%type", "%nterm":
			if p.touches("(") {
				e.Args = p.callArguments()
			}
			p.display(&e)
		case "%layout":
			p.display(&e)
		case "%token":
			p.tokenEntry(&e)
		default:
			p.tokenNumber(&e)
		}
		d.Entries = append(d.Entries, e)
	}
	if p.tok.kind == pattern {
		p.failWithHint(p.tok.Span, "write `%token NAME /pattern/`, with one pattern for each mention of the name", "this pattern belongs to no token")
	}
}

// tagText takes the brackets and blanks off a tag.
func (s *scanner) tagText(word Word) Word {
	text := strings.TrimSpace(word.Text[1 : len(word.Text)-1])
	if text == "" {
		s.fail(word.Span, "this tag is empty")
	}
	start := strings.Index(word.Text[1:], text) + 1
	return Word{text, word.Span.Sub(start, start+len(text))}
}

func (p *parser) tokenNumber(e *Entry) {
	if p.tok.kind == number {
		e.Number = p.advance()
	}
}

func (p *parser) tokenEntry(e *Entry) {
	p.tokenNumber(e)
	if !e.Name.IsQuoted() {
		p.pattern(e)
		if !e.Pattern.IsZero() || !p.atCharacterList() {
			p.display(e)
		}
		p.pattern(e)
	}
	if e.Pattern.IsZero() {
		p.checkLostPattern(e)
	}
	p.transition(e)
}

// checkLostPattern refuses a pattern that lacks its slashes, and one that is taken for a comment.
func (p *parser) checkLostPattern(e *Entry) {
	rest := strings.TrimLeft(p.text[p.last:], " \t")
	if rest == "" || !strings.ContainsAny(rest[:1], `/[(\^`) {
		return
	}
	start := len(p.text) - len(rest)
	if end := strings.IndexFunc(rest, isLineEnd); end >= 0 {
		rest = strings.TrimSpace(rest[:end])
	}
	span := source.NewSpan(start, start+len(rest))
	switch {
	case rest == "///" || strings.HasPrefix(rest, `/// "`):
		p.failWithHint(span.Sub(0, 3), "a slash in a pattern is `\\/`, as in `/\\//`; or write the literal `'/'` in the rules", "`//` starts a comment, so `%s` has no pattern", e.Name.Text)
	case rest[0] != '/':
		p.failWithHint(span, "write `%token "+e.Name.Text+" /"+rest+"/`", "a pattern goes between slashes")
	}
}

// atCharacterList reports whether goyacc's list of characters comes next, as in %token NUM "+" "-".
func (p *parser) atCharacterList() bool {
	text, _ := strconv.Unquote(p.tok.Text)
	ahead := p.scanner
	ahead.comments = nil
	ahead.skipBlanks()
	return utf8.RuneCountInString(text) == 1 && ahead.looksAt(`"`)
}

func (p *parser) pattern(e *Entry) {
	if p.tok.kind != pattern || !e.Pattern.IsZero() {
		return
	}
	e.Pattern = p.advance()
	if p.tok.kind == name && !p.tok.IsQuoted() && p.tok.Span.Start == p.last {
		p.failWithHint(p.tok.Span, "put them inside it, as in `/(?i)select/`", "a pattern takes no flags after it")
	}
}

func (p *parser) display(e *Entry) {
	switch {
	case p.tok.Text == "_" && p.looksAt(`("`):
		p.onlyBison(p.advance().Span, "display names are not translated: remove `_(` and `)`")
		p.next()
		e.Display = p.advance()
		p.takeMark(")")
	case !e.Name.IsQuoted() && strings.HasPrefix(p.tok.Text, `"`):
		e.Display = p.advance()
	}
}

func (p *parser) transition(e *Entry) {
	switch p.tok.Text {
	case "%push":
		p.next()
		e.Push = p.takeName("the name of a state")
	case "%pop":
		e.Pop = p.advance()
	}
}

// patterns reads the rest of %skip or %pattern.
func (p *parser) patterns(d *Decl) {
	isSkip := d.Keyword.Text == "%skip"
	for len(d.Entries) == 0 || p.tok.kind == name || p.tok.kind == pattern {
		var e Entry
		switch {
		case !isSkip:
			e.Name = p.takeName("a name for the pattern")
		case p.tok.kind == name:
			e.Name = p.advance()
		}
		if !e.Name.IsQuoted() {
			p.pattern(&e)
			if rest := strings.TrimLeft(p.text[p.last:], " \t"); e.Pattern.IsZero() && strings.HasPrefix(rest, "//") {
				start := len(p.text) - len(rest)
				p.failWithHint(source.NewSpan(start, start+2), "a slash in a pattern is `\\/`, as in `/\\/\\/.*/`", "`//` starts a comment, so this has no pattern")
			}
			if e.Pattern.IsZero() {
				p.expected("a pattern, as in `/[ \\t]+/`")
			}
		}
		if isSkip {
			if !e.Name.IsZero() {
				p.display(&e)
			}
			p.transition(&e)
		}
		d.Entries = append(d.Entries, e)
	}
}

// Inner returns the span of code without its braces.
func Inner(code Word) source.Span { return code.Span.Sub(1, len(code.Text)-1) }
