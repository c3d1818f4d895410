package expand

import (
	"cmp"
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A declarer takes one kind of declaration.
type declarer struct {
	take func(*expander, *syntax.Decl)
	pass int  // the declarations of one pass are taken in order, after those of the pass before
	once bool // a grammar may have only one
}

// Passes over the declarations. Without its own lexer a grammar has its tokens
// declared among the other symbols, as goyacc numbers them.
const (
	settingsPass = iota
	tokensPass
	symbolsPass
)

var declarers = map[string]declarer{
	"%{":           {take: (*expander).prologue},
	"%code":        {take: (*expander).code},
	"%package":     {take: (*expander).packageName, once: true},
	"%union":       {take: (*expander).union},
	"%parse-param": {take: (*expander).params},
	"%param":       {take: (*expander).params},
	"%expect":      {take: (*expander).allowance, once: true},
	"%expect-rr":   {take: (*expander).allowance, once: true},
	"%locations":   {take: (*expander).locations},
	"%repair":      {take: (*expander).locations},
	"%nowarn":      {take: (*expander).nowarn},
	"%message":     {take: (*expander).message},
	"%mistake":     {take: (*expander).knownMistake},
	"%example":     {take: (*expander).example},
	"%fork":        {take: (*expander).fork},
	"%glr-parser":  {take: (*expander).fork},
	"%define":      {take: (*expander).define},
	"%nocase":      {take: (*expander).nocase},
	"%pattern":     {take: (*expander).subpatterns},
	"%lexer":       {take: (*expander).goFunc, once: true},
	"%filter":      {take: (*expander).goFunc, once: true},
	"%token":       {take: (*expander).inMainState, pass: tokensPass},
	"%skip":        {take: (*expander).inMainState, pass: tokensPass},
	"%include":     {take: (*expander).inMainState, pass: tokensPass},
	"%state":       {take: (*expander).state, pass: tokensPass},
	"%layout":      {take: (*expander).layout, pass: tokensPass, once: true},
	"%soft":        {take: (*expander).soft, pass: symbolsPass},
	"%contextual":  {take: (*expander).contextual, pass: symbolsPass},
	"%insert":      {take: (*expander).insert, pass: symbolsPass},
	"%type":        {take: (*expander).types, pass: symbolsPass},
	"%nterm":       {take: (*expander).types, pass: symbolsPass},
	"%left":        {take: (*expander).level, pass: symbolsPass},
	"%right":       {take: (*expander).level, pass: symbolsPass},
	"%nonassoc":    {take: (*expander).level, pass: symbolsPass},
	"%precedence":  {take: (*expander).level, pass: symbolsPass},
	"%start":       {take: (*expander).start, pass: symbolsPass},
	"%error":       {take: (*expander).errorExample, pass: symbolsPass},
}

func (e *expander) declarations() {
	e.predefine()
	e.collectTemplates()
	pass := func(d *syntax.Decl) int {
		if e.Lexer == nil {
			return min(declarers[d.Keyword.Text].pass, tokensPass)
		}
		return declarers[d.Keyword.Text].pass
	}
	decls := slices.SortedStableFunc(slices.Values(e.written.Decls), func(a, b *syntax.Decl) int { return pass(a) - pass(b) })
	first := map[string]source.Span{}
	for _, d := range decls {
		keyword := d.Keyword.Text
		switch how, isKnown := declarers[keyword]; {
		case !isKnown:
			e.foreign(d, slices.Sorted(maps.Keys(declarers)))
		case how.once && first[keyword].Len() > 0:
			e.again(d.Keyword.Span, first[keyword], "a grammar has only one %s", keyword)
		default:
			first[keyword] = d.Keyword.Span
			how.take(e, d)
		}
	}
	e.packageClause()
	e.Epilogue = grammar.Code{Text: e.File.Slice(e.written.Epilogue), Span: e.written.Epilogue}
}

// The shapes of arguments.
func isName(w syntax.Word) bool   { return !strings.ContainsAny(w.Text[:1], "'\"`{<0123456789") }
func isSymbol(w syntax.Word) bool { return w.IsQuoted() || isName(w) }
func isText(w syntax.Word) bool   { return w.IsQuoted() || w.Text[0] == '`' }
func isGoName(w syntax.Word) bool { return token.IsIdentifier(w.Text) }
func isNumber(w syntax.Word) bool { return '0' <= w.Text[0] && w.Text[0] <= '9' }
func isCode(w syntax.Word) bool   { return w.Text[0] == '{' }

// fits reports whether a declaration has arguments of the given shapes, and if
// not shows the example.
func (e *expander) fits(d *syntax.Decl, example string, shapes ...func(syntax.Word) bool) bool {
	at := d.Span
	for i, arg := range d.Args {
		if i == len(shapes) || !shapes[i](arg) {
			at = arg.Span
			break
		}
	}
	if at == d.Span && len(d.Args) == len(shapes) {
		return true
	}
	e.errorf(at, "syntax", "`%s` is written as in `%s`", d.Keyword.Text, strings.TrimSpace(d.Keyword.Text+" "+example))
	return false
}

// fitsList is fits for a declaration that repeats its last shape.
func (e *expander) fitsList(d *syntax.Decl, example string, shapes ...func(syntax.Word) bool) bool {
	for len(shapes) < len(d.Args) {
		shapes = append(shapes, shapes[len(shapes)-1])
	}
	return e.fits(d, example, shapes...)
}

func (e *expander) prologue(d *syntax.Decl) {
	e.Prologue = append(e.Prologue, grammar.Code{Text: d.Args[0].Text, Span: d.Span})
}

// code takes bison's %code. Go has no header files, so all its places are one.
func (e *expander) code(d *syntax.Decl) {
	shapes := []func(syntax.Word) bool{isCode}
	if len(d.Args) > 1 {
		shapes = []func(syntax.Word) bool{isName, isCode}
	}
	if !e.fits(d, `{ import "fmt" }`, shapes...) {
		return
	}
	inner := syntax.Inner(d.Args[len(d.Args)-1])
	text := e.File.Slice(inner)
	if at := strings.Index(strings.ReplaceAll(text, "%%", "  "), "%}"); at >= 0 {
		e.errorf(inner.Sub(at, at+2), "syntax", "goyacc would end the code at this `%%}`").Hint = "move the code below the second `%%`"
	}
	e.Prologue = append(e.Prologue, grammar.Code{Text: "%{" + text + " %}", Span: inner})
}

func (e *expander) packageName(d *syntax.Decl) {
	if e.fits(d, "main", isGoName) {
		e.Package, e.packageAt = d.Args[0].Text, d.Args[0].Span
	}
}

// packageClause finds the one in the author's code, or else writes that of %package.
func (e *expander) packageClause() {
	for _, code := range e.Prologue {
		text, isGo := strings.CutPrefix(code.Text, "%{")
		if !isGo {
			continue
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
		if _, first, _ := s.Scan(); first != token.PACKAGE {
			continue
		}
		_, _, name := s.Scan()
		if e.Package != "" && e.Package != name {
			e.errorf(e.packageAt, "duplicate", "the grammar's Go code says `package %s`", name).Hint = "%package stands for that clause, so remove it"
		}
		e.Package = name
		return
	}
	if e.Package != "" {
		e.Prologue = slices.Insert(e.Prologue, 0, grammar.Code{Text: "%{\npackage " + e.Package + "\n%}", Span: e.packageAt})
	}
}

func (e *expander) number(word syntax.Word) int {
	n, err := strconv.ParseInt(word.Text, 10, 32)
	if err != nil {
		e.errorf(word.Span, "syntax", "this number is too large")
	}
	return int(n)
}

func (e *expander) allowance(d *syntax.Decl) {
	if !e.fits(d, "2", isNumber) {
		return
	}
	allowed := grammar.Allowance{Count: e.number(d.Args[0]), Span: d.Span}
	if d.Keyword.Text == "%expect" {
		e.ShiftReduce = allowed
	} else {
		e.ReduceReduce = allowed
	}
}

func (e *expander) locations(d *syntax.Decl) {
	if e.fits(d, "") && !e.IsTree {
		e.Locations = true
		e.Repair = e.Repair || d.Keyword.Text == "%repair"
	}
}

func (e *expander) nowarn(d *syntax.Decl) {
	if !e.fitsList(d, unusedToken, isName) {
		return
	}
	for _, code := range d.Args {
		e.NoWarn = append(e.NoWarn, code.Text)
		if !slices.Contains(warnings, code.Text) {
			e.suggest(e.warnf(code.Span, ignoredDeclaration, "no warning has the code `%s`", code.Text), code, warnings)
		}
	}
}

func (e *expander) message(d *syntax.Decl) {
	if e.fits(d, `"let x 1;" "a value needs = before it"`, isText, isText) && e.needsLexer(d.Keyword) {
		e.Messages = append(e.Messages, grammar.Message{Input: e.unquote(d.Args[0]), Text: e.unquote(d.Args[1]), Span: d.Span})
	}
}

// knownMistake takes %mistake. Its patterns are read later, with the grammar's lexer.
func (e *expander) knownMistake(d *syntax.Decl) {
	shapes := []func(syntax.Word) bool{isText, isText, isText}
	if len(d.Args) < len(shapes) {
		shapes = shapes[:2]
	}
	if !e.fits(d, `"print $X" "print($X)" "print takes parentheses"`, shapes...) || !e.needsLexer(d.Keyword) {
		return
	}
	m := grammar.Mistake{Wrong: e.unquote(d.Args[0]), Span: d.Span}
	if right := d.Args[1]; len(right.Text) > len(`""`) { // an empty correction deletes the text
		m.Right = e.unquote(right)
	}
	if len(d.Args) == 3 {
		m.Text = e.unquote(d.Args[2])
	}
	e.Mistakes = append(e.Mistakes, m)
}

func (e *expander) example(d *syntax.Decl) {
	if e.fitsList(d, `"let x = 1;"`, isText) && e.needsLexer(d.Keyword) {
		for _, word := range d.Args {
			e.Examples = append(e.Examples, grammar.Example{Text: e.unquote(word), Span: word.Span})
		}
	}
}

// errorExample takes goyacc's %error TOKEN... : "message".
func (e *expander) errorExample(d *syntax.Decl) {
	words, last := []string{"%error"}, len(d.Args)-1
	for _, word := range d.Args[:last] {
		if e.Names[word.Text] != nil || e.Lexer != nil && word.IsQuoted() {
			word.Text = e.symbol(word).Name
		}
		words = append(words, word.Text)
	}
	e.ErrorExamples = append(e.ErrorExamples, d.Keyword.Span)
	e.Prologue = append(e.Prologue, grammar.Code{Text: strings.Join(append(words, ":", d.Args[last].Text), " "), Span: d.Span})
}

func (e *expander) start(d *syntax.Decl) {
	if !e.fitsList(d, "file", isName) {
		return
	}
	if e.startLine != nil {
		w := e.warnf(d.Span, secondStart, "this %%start takes the place of an earlier one")
		w.Labels = []diag.Label{{Span: e.startLine.Span, Message: "this has no effect"}}
		w.Hint = "for several entry points, name them in one line, as in `%start " + e.startLine.Args[0].Text + " " + d.Args[0].Text + "`"
	}
	e.startLine = d
	for _, word := range d.Args {
		e.symbol(word).InStart = true
	}
}

var associativity = map[string]grammar.Assoc{"%left": grammar.Left, "%right": grammar.Right, "%nonassoc": grammar.Nonassoc}

func (e *expander) level(d *syntax.Decl) {
	e.levels++
	for _, entry := range d.Entries {
		s := e.token(d, entry)
		if s.Precedence.Level > 0 {
			e.again(entry.Name.Span, s.Precedence.Span, "`%s` already has a precedence", s)
		}
		s.Precedence = grammar.Precedence{Level: e.levels, Assoc: associativity[d.Keyword.Text], Span: entry.Name.Span}
	}
}

// token declares one, with its tag, code and display name.
func (e *expander) token(d *syntax.Decl, entry syntax.Entry) *grammar.Symbol {
	s := e.symbol(entry.Name)
	e.setTag(s, d.Tag, entry.Name.Span)
	if !entry.Number.IsZero() {
		s.Code = e.number(entry.Number)
	}
	if !entry.Display.IsZero() {
		e.display(s, entry)
	}
	return s
}

// display gives a token its display name, by which rules may then call it.
func (e *expander) display(s *grammar.Symbol, entry syntax.Entry) {
	word := entry.Display
	s.Display = e.unquote(word)
	isKeyword := !entry.Pattern.IsZero() && token.IsIdentifier("_"+s.Display) && e.inRules[s.Name]
	if isKeyword { // as "string" is in a rule, after %token STRING /.../ "string"
		return
	}
	other := cmp.Or(e.Names[word.Text], e.literals[e.literalKey(s.Display)])
	switch {
	case other == nil || other == s:
	case e.Lexer != nil && isDescription(s.Display): // two tokens may both be "a number"
		return
	default:
		d := e.errorf(word.Span, "duplicate", "%s already names another token", word.Text)
		d.Labels = []diag.Label{{Span: other.Span, Message: "this one"}}
	}
	e.Names[word.Text] = s
	if e.Lexer != nil {
		e.literals[e.literalKey(s.Display)] = s
	}
	e.displays = append(e.displays, entry)
}

// isDescription reports whether a display name describes its token, and does not spell it.
func isDescription(display string) bool {
	return strings.Contains(strings.TrimSpace(display), " ")
}

// types takes %type or %nterm.
func (e *expander) types(d *syntax.Decl) {
	for _, entry := range d.Entries {
		if d.Tag.IsZero() && entry.Display.IsZero() && d.Keyword.Text == "%type" {
			e.errorf(entry.Name.Span, "syntax", "%%type gives `%s` neither a type nor a display name", entry.Name.Text).Hint =
				"write it as in `%type <node> expr` or `%type expr \"an expression\"`"
		}
		// To goyacc a string is a further token, which a display name of one character or a token's own would be.
		text, _ := strconv.Unquote(entry.Display.Text)
		var next syntax.Word
		if e.Names[entry.Display.Text] != nil && !(e.Lexer != nil && isDescription(text)) || utf8.RuneCountInString(text) == 1 {
			next, entry.Display = entry.Display, syntax.Word{}
		}
		if t := e.templates[entry.Name.Text]; t != nil {
			t.types = append(t.types, typeDecl{d.Tag, entry})
			continue
		}
		if entry.Args != nil {
			e.errorf(entry.Name.Span, "arguments", "`%s` is not a rule with parameters", entry.Name.Text)
			continue
		}
		s := e.symbol(entry.Name)
		e.setTag(s, d.Tag, entry.Name.Span)
		if !entry.Display.IsZero() {
			s.Display = e.unquote(entry.Display)
		}
		if !next.IsZero() {
			e.setTag(e.symbol(next), d.Tag, next.Span)
		}
	}
}
