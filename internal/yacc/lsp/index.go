package lsp

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/lsp"
	"github.com/letlang-go/letc/source"
)

// An index is a grammar as it is written, and what each name in it stands for.
type index struct {
	*syntax.File
	errors   diag.List    // of syntax, for which some text was passed over
	mentions []mention    // in order
	colours  []lsp.Colour // of all but the mentions, in no order
	code     []source.Span
	found    *diag.List // nil until it has been checked

	entities map[key]*entity
	aliases  map[key]*entity // tokens, by the literals that are their display names
}

// A kind says what sort of thing a name stands for.
type kind uint8

const (
	symbolKind  kind = iota // a token or a rule
	literalKind             // a token in quotes
	paramKind
	labelKind
	nodeKind
	stateKind
	patternKind
)

// A key identifies an entity.
type key struct {
	kind  kind
	scope source.Span // of a parameter's rule, or a label's alternative
	name  string
}

// An entity is something that a grammar names.
type entity struct {
	key
	id       int32          // the offset of one of its mentions
	rules    []*syntax.Rule // those that define or make it, or have it as a parameter or a label
	decls    []declared     // the declarations that name it
	strength strength       // the greatest among its mentions
}

type declared struct {
	*syntax.Decl
	entry syntax.Entry // zero if the entity is an argument of the declaration
}

// A mention is one place where an entity is named.
type mention struct {
	syntax.Word
	*entity
	strength strength
	inGo     bool
}

// A strength says how far a mention goes to declare its entity. The strongest count as its definitions.
type strength uint8

const (
	use          strength = iota
	inPrecedence          // in %left and the like, which declare a token if nothing else does
	defining              // the head of a rule, or a name in %token and the like
)

func (m mention) defines() bool { return m.strength > use && m.strength == m.entity.strength }

func (e *entity) isToken() bool {
	return e.kind == literalKind || e.kind == symbolKind && e.rules == nil && e.strength > use
}

func newIndex(file *source.File) *index {
	written, errs := syntax.Parse(file)
	x := &index{File: written, errors: errs, entities: map[key]*entity{}, aliases: map[key]*entity{}}
	x.addAliases(written.Decls)
	for _, d := range written.Decls {
		x.addDecl(d)
	}
	for _, r := range written.Rules {
		x.addRule(r)
	}
	if written.Epilogue.Len() > 0 {
		x.code = append(x.code, written.Epilogue.Sub(len("%%"), written.Epilogue.Len()))
	}
	for _, span := range x.code {
		x.addGo(span)
	}
	for _, span := range written.Comments {
		x.colour(span, lsp.Comment)
	}
	slices.SortFunc(x.mentions, func(a, b mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return x
}

// at returns the mention at an offset, or the one that ends there; or nil.
func (x *index) at(offset int32) *mention {
	after, _ := slices.BinarySearchFunc(x.mentions, offset+1, func(m mention, start int32) int { return cmp.Compare(m.Span.Start, start) })
	if after == 0 || x.mentions[after-1].Span.End < offset {
		return nil
	}
	return &x.mentions[after-1]
}

func (x *index) entity(k key) *entity {
	if x.aliases[k] != nil {
		return x.aliases[k]
	}
	if x.entities[k] == nil {
		x.entities[k] = &entity{key: k}
	}
	return x.entities[k]
}

// mention notes a word, unless it is absent, and returns what it names.
func (x *index) mention(word syntax.Word, k key, s strength) *entity {
	if word.IsZero() {
		return &entity{}
	}
	e := x.entity(k)
	e.id, e.strength = word.Span.Start, max(e.strength, s)
	x.mentions = append(x.mentions, mention{Word: word, entity: e, strength: s})
	return e
}

// named is mention for a name that means the same in the whole file.
func (x *index) named(word syntax.Word, k kind, s strength) *entity {
	return x.mention(word, key{kind: k, name: word.Text}, s)
}

func (x *index) symbol(word syntax.Word, s strength) *entity { return x.mention(word, keyOf(word), s) }

// keyOf returns the key of a symbol. '+' and "+" have the same.
func keyOf(word syntax.Word) key {
	if !word.IsQuoted() {
		return key{name: word.Text}
	}
	text, err := strconv.Unquote(word.Text)
	if err != nil {
		text = word.Text[1 : len(word.Text)-1]
	}
	return key{kind: literalKind, name: text}
}

func (x *index) colour(span source.Span, role lsp.Role) {
	if span.Len() > 0 {
		x.colours = append(x.colours, lsp.Colour{Span: span, Role: role})
	}
}

func (x *index) addAliases(decls []*syntax.Decl) {
	for _, d := range decls {
		x.addAliases(d.Body)
		for _, e := range d.Entries {
			alias := keyOf(e.Display)
			// After %token STRING /.../ "string", that word in a rule is a keyword.
			isKeyword := !e.Pattern.IsZero() && token.IsIdentifier("_"+alias.name)
			if d.Keyword.Text == "%token" && !e.Display.IsZero() && !isKeyword && x.aliases[alias] == nil {
				x.aliases[alias] = x.entity(keyOf(e.Name))
			}
		}
	}
}

func (x *index) addDecl(d *syntax.Decl) {
	if d.Keyword.Text != "%{" {
		x.colour(d.Keyword.Span, lsp.Keyword)
	}
	x.colour(d.Tag.Span, lsp.Type)
	for _, e := range d.Entries {
		x.addEntry(d, e)
	}
	for i, arg := range d.Args {
		switch keyword := d.Keyword.Text; {
		case keyword == "%fork" || keyword == "%contextual":
			e := x.symbol(arg, use)
			e.decls = append(e.decls, declared{Decl: d})
		case keyword == "%insert" && i == 0: // "after" or "before"
			x.colour(arg.Span, lsp.Keyword)
		case keyword == "%start" || keyword == "%soft" || keyword == "%insert" || keyword == "%error" && i < len(d.Args)-1:
			x.symbol(arg, use)
		case (keyword == "%destructor" || keyword == "%printer") && !strings.ContainsAny(arg.Text[:1], "{<"): // neither code nor a tag
			x.symbol(arg, use)
		case keyword == "%state":
			state := x.named(arg, stateKind, defining)
			state.decls = append(state.decls, declared{Decl: d})
		case keyword == "%include":
			x.named(arg, stateKind, use)
		case keyword == "%{" || keyword == "%code":
			x.code = append(x.code, arg.Span)
		case arg.IsQuoted():
			x.colour(arg.Span, lsp.String)
		}
	}
	for _, inner := range d.Body {
		x.addDecl(inner)
	}
}

func (x *index) addEntry(d *syntax.Decl, entry syntax.Entry) {
	var e *entity
	switch d.Keyword.Text {
	case "%pattern":
		e = x.named(entry.Name, patternKind, defining)
	case "%token", "%skip", "%layout":
		e = x.symbol(entry.Name, defining)
	case "%type", "%nterm":
		e = x.symbol(entry.Name, use)
	default:
		e = x.symbol(entry.Name, inPrecedence)
	}
	e.decls = append(e.decls, declared{d, entry})
	(&syntax.Alternative{Items: entry.Args}).Walk(func(item *syntax.Item) { x.symbol(item.Name, use) })
	x.named(entry.Push, stateKind, use)
	x.addPattern(entry.Pattern)
	x.colour(entry.Tag.Span, lsp.Type)
	x.colour(entry.Number.Span, lsp.Number)
	x.colour(entry.Display.Span, lsp.String)
	x.colour(entry.Pop.Span, lsp.Keyword)
}

// addPattern notes each {NAME} in a pattern, and colours the rest.
func (x *index) addPattern(pattern syntax.Word) {
	at, coloured := 0, 0
	for piece := range syntax.Pieces(pattern.Text) {
		if piece[0] == '{' && len(piece) > 1 {
			from, to := at+1, at+len(piece)-1
			x.named(syntax.Word{Text: pattern.Text[from:to], Span: pattern.Span.Sub(from, to)}, patternKind, use)
			x.colour(pattern.Span.Sub(coloured, from), lsp.Regexp)
			coloured = to
		}
		at += len(piece)
	}
	x.colour(pattern.Span.Sub(coloured, len(pattern.Text)), lsp.Regexp)
}

// A scope holds the names that mean something only within a rule.
type scope map[string]key

func (x *index) addRule(r *syntax.Rule) {
	e := x.symbol(r.Name, defining)
	e.rules = append(e.rules, r)
	params, labels := scope{}, scope{}
	for _, param := range r.Params {
		x.addLocal(param, key{paramKind, r.Span, param.Text}, r, params)
	}
	x.addLocal(r.Label, key{labelKind, r.Span, r.Label.Text}, r, labels)
	for _, a := range r.Alternatives {
		x.addAlternative(r, a, params, labels)
	}
}

func (x *index) addLocal(word syntax.Word, k key, r *syntax.Rule, into scope) {
	if !word.IsZero() && word.Text != "_" {
		into[word.Text] = k
		x.mention(word, k, defining).rules = []*syntax.Rule{r}
	}
}

func (x *index) addAlternative(r *syntax.Rule, a *syntax.Alternative, params, ruleLabels scope) {
	symbols, labels := scope{}, scope{}
	symbol := func(word syntax.Word) {
		symbols[word.Text] = cmp.Or(params[word.Text], keyOf(word))
		x.mention(word, symbols[word.Text], use)
	}
	a.Walk(func(item *syntax.Item) {
		switch item.Kind {
		case syntax.Symbol, syntax.Call:
			symbol(item.Name)
		case syntax.MidRule:
			x.addAction(item.Action, ruleLabels, labels, symbols)
		case syntax.Guard:
			x.colour(item.Name.Span, lsp.Keyword)
		}
		x.addLocal(item.Label, key{labelKind, a.Span, item.Label.Text}, r, labels)
	})
	if a.Action != nil {
		x.addAction(a.Action, ruleLabels, labels, symbols)
	}
	symbol(a.Prec)
	if node := x.named(a.Node, nodeKind, defining); !slices.Contains(node.rules, r) {
		node.rules = append(node.rules, r)
	}
	x.colour(a.PrecMark, lsp.Keyword)
	x.colour(a.DprecMark.Span, lsp.Keyword)
	x.colour(a.Dprec.Span, lsp.Number)
	x.colour(a.Empty.Span, lsp.Keyword)
}

// addAction notes each $name and @name, which is sought in some scopes in turn.
func (x *index) addAction(action *syntax.Action, scopes ...scope) {
	x.code = append(x.code, action.Span)
	for _, ref := range action.Refs {
		if k, found := resolve(ref.Name.Text, scopes); found {
			x.mention(syntax.Word{Text: k.name, Span: ref.Name.Span.Sub(0, len(k.name))}, k, use)
		} else if ref.Name.IsZero() {
			x.colour(ref.Span, lsp.Parameter)
		}
	}
}

// resolve finds the longest part of a name that ends before a dot, as in $left.Value.
func resolve(name string, scopes []scope) (key, bool) {
	for name != "" {
		for _, s := range scopes {
			if k, found := s[name]; found {
				return k, true
			}
		}
		name = name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	return key{}, false
}
