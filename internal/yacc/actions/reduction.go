package actions

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

const result = gofile.Result

// A reduction is the code for one rule. It loads attributes into variables, runs
// the action, and replaces the rule's symbols on the stacks by its own.
//
// A position is the n of $n. For an action within a rule, the positions are
// those of the symbols before it, which stay on the stacks.
type reduction struct {
	*writer
	rule          *grammar.Rule
	before, after []string        // statements
	declared      map[string]bool // variables
	mentioned     []string        // the Go for each mention in the action
}

// newReduction works out a rule's code. Its places on the stacks are right once all needs are known.
func (w *writer) newReduction(rule *grammar.Rule) *reduction {
	r := &reduction{writer: w, rule: rule, declared: map[string]bool{}}
	if rule.Left.Helper == grammar.Entry { // the entry point takes its symbol's value
		return r
	}
	used := map[string]bool{}
	for _, m := range w.actions[rule.Number].Mentions {
		a, selector := w.place(m.Tag)
		variable := r.variable(m.Position, a)
		if a == span && m.Position > 0 && len(rule.Right) > 1 && !w.hasText(rule.Right[m.Position-1]) {
			r.prepare("%s = $$Within(%[1]s, %s)", variable, r.variable(result, span))
		}
		used[variable] = true
		r.store(m.Position, a, variable)
		r.mentioned = append(r.mentioned, variable+selector)
	}
	if len(used) > 0 { // the action may only set them
		r.prepare("_%s = %s", strings.Repeat(", _", len(used)-1), strings.Join(slices.Sorted(maps.Keys(used)), ", "))
	}
	popped := map[attribute]int{}
	for _, a := range w.kept[rule.Left] {
		popped[a] = 0
	}
	for _, s := range rule.Right {
		for _, a := range w.kept[s] {
			popped[a]++
		}
	}
	for _, a := range slices.Sorted(maps.Keys(popped)) {
		r.replace(a, popped[a])
	}
	return r
}

// mayJump matches the words by which an action may not reach its end.
var mayJump = regexp.MustCompile(`\b(break|return|goto|panic|for|select)\b`)

// code returns the statements, or "" if the rule has nothing to do.
func (r *reduction) code() (string, error) {
	statements := r.before
	if a := r.actions[r.rule.Number]; a.Code != "" {
		block, err := r.file.Parse(a, r.mentioned)
		if err != nil {
			return "", err
		}
		action := r.file.Print(block)
		if mayJump.MatchString(action) {
			action = "switch {\ncase true:\n" + action + "}"
		}
		statements = append(statements, strings.TrimSuffix(action, "\n"))
	}
	return strings.Join(append(statements, r.after...), "\n"), nil
}

func (r *reduction) spell(format string, args ...any) string {
	return fmt.Sprintf(strings.ReplaceAll(format, "$$", r.Prefix), args...)
}

// prepare adds a statement before the action, once.
func (r *reduction) prepare(format string, args ...any) {
	if statement := r.spell(format, args...); !slices.Contains(r.before, statement) {
		r.before = append(r.before, statement)
	}
}

func (r *reduction) finish(format string, args ...any) {
	r.after = append(r.after, r.spell(format, args...))
}

// replace takes some entries off a stack, and leaves the rule's own there if it has one.
func (r *reduction) replace(a attribute, popped int) {
	stack := r.spell("$$S.%s", a)
	switch {
	case !slices.Contains(r.kept[r.rule.Left], a):
	case r.inherits(a) && !r.rule.Right[0].IsToken && !r.declared[r.name(result, a)]:
		r.need(r.rule.Right[0], a) // whose entry stays as it is
		popped--
	case popped == 0:
		r.finish("%s = append(%[1]s, %s)", stack, r.variable(result, a))
	default:
		r.finish("%s[len(%[1]s)-%d] = %s", stack, popped, r.variable(result, a))
		popped--
	}
	if popped > 0 {
		r.finish("%s = %[1]s[:len(%[1]s)-%d]", stack, popped)
	}
}

// inherits reports whether an attribute of the rule starts as that of its first symbol.
func (r *reduction) inherits(a attribute) bool {
	left, right := r.rule.Left, r.rule.Right
	switch {
	case len(right) == 0 || a == end:
		return false
	case a == span:
		return len(right) == 1
	}
	return string(a) != left.Tag || right[0].Tag == left.Tag
}

func (r *reduction) name(position int, a attribute) string {
	if position == result {
		return r.spell("$$VAL_%s", a)
	}
	return r.spell("$$%d_%s", position, a)
}

// variable returns the variable that holds an attribute at a position, and declares it if need be.
func (r *reduction) variable(position int, a attribute) string {
	name := r.name(position, a)
	if r.declared[name] {
		return name
	}
	r.declared[name], r.types[a] = true, r.typeOf(a)
	switch {
	case position == result:
		r.loadResult(name, a)
	case position == 0:
		r.loadPredecessor(name, a)
	case r.rule.Values[position-1].IsToken:
		r.loadToken(name, position, a)
	default:
		r.need(r.rule.Values[position-1], a)
		r.prepare("%s := %s", name, r.entry(position, a))
	}
	return name
}

// entry returns the place on its stack of a nonterminal's attribute.
func (r *reduction) entry(position int, a attribute) string {
	return r.spell("$$S.%s[len($$S.%[1]s)-%d]", a, r.depth(position, a))
}

func (r *reduction) depth(position int, a attribute) int {
	depth := 1
	for _, s := range r.rule.Values[position:] {
		if slices.Contains(r.kept[s], a) {
			depth++
		}
	}
	return depth
}

// index returns the index of the first token at a position. It counts back from
// the next nonterminal, or from the end of the rule.
func (r *reduction) index(position int) string {
	rest := r.rule.Values[position-1:]
	tokens := slices.IndexFunc(rest, func(s *grammar.Symbol) bool { return !s.IsToken })
	from := r.spell("$$R.Token")
	if tokens < 0 {
		tokens = len(rest)
	} else {
		from = r.variable(position+tokens, first)
	}
	return strings.TrimSuffix(fmt.Sprintf("%s-%d", from, tokens), "-0")
}

func (r *reduction) loadToken(name string, position int, a attribute) {
	token := r.rule.Values[position-1]
	holder, selector := r.place(token.Tag)
	switch {
	case a == first:
		r.prepare("%s := %s", name, r.index(position))
	case a == span:
		r.prepare("%s := $$In.Tokens[%s].Span()", name, r.index(position))
	case token.Tag == "" || holder != a || r.IsLayout(token):
		r.prepare("var %s $$Type_%s", name, a)
	default:
		r.prepare("var %s $$Type_%s", name, a)
		r.prepare("%s%s = $$In.TokenText(%s)", name, selector, r.index(position))
	}
}

// store keeps an action's changes to a symbol that stays on the stacks.
func (r *reduction) store(position int, a attribute, variable string) {
	switch {
	case position == 0:
		r.finish("if %s {\n%s = %s\n}", r.followsNonterminal(), r.entry(0, a), variable)
	case position == result || len(r.rule.Right) > 0:
	case !r.rule.Values[position-1].IsToken:
		r.finish("%s = %s", r.entry(position, a), variable)
	case r.typeOf(a) == "string":
		r.finish("$$In.SetTokenText(%s, %s)", r.index(position), variable)
	}
}

// followsNonterminal returns the test of whether a nonterminal ends just before position 1.
func (r *reduction) followsNonterminal() string {
	return r.spell("len($$S.%s) >= %d && %s == %s", end, r.depth(0, end), r.entry(0, end), r.index(1))
}

// loadPredecessor loads position 0, whose symbol is not known until the parse.
func (r *reduction) loadPredecessor(name string, a attribute) {
	r.needBefore(r.rule.Left, len(r.rule.Values)-len(r.rule.Right), end)
	r.needBefore(r.rule.Left, len(r.rule.Values)-len(r.rule.Right), a)
	index := r.index(1)
	ofToken := ""
	if a == span {
		ofToken = r.spell(" else if %s > 0 {\n%s = $$In.Tokens[%[1]s-1].Span()\n}", index, name)
	} else if r.typeOf(a) == "string" {
		ofToken = r.spell(" else if %s > 0 {\n%s = $$In.TokenText(%[1]s-1)\n}", index, name)
	}
	r.prepare("var %s $$Type_%s\nif %s {\n%[1]s = %[4]s\n}%s", name, a, r.followsNonterminal(), r.entry(0, a), ofToken)
}

func (r *reduction) loadResult(name string, a attribute) {
	switch {
	case r.inherits(a):
		r.prepare("%s := %s", name, r.variable(1, a))
	case a == first || a == end:
		r.prepare("%s := $$R.Token", name)
	case a == span:
		r.prepare("%s := %s", name, r.wholeSpan())
	default:
		r.prepare("var %s $$Type_%s", name, a)
	}
}

// wholeSpan returns the span of a rule. From each end it reads the symbols up to one that has text.
func (r *reduction) wholeSpan() string {
	right := r.rule.Right
	if len(right) == 0 {
		return r.spell("$$Type_%s{Start: %s.End, End: %[2]s.End}", span, r.variable(len(r.rule.Values), span))
	}
	var spans []string
	for i := range right {
		if !slices.ContainsFunc(right[:i], r.hasText) || !slices.ContainsFunc(right[i+1:], r.hasText) {
			spans = append(spans, r.variable(i+1, span))
		}
	}
	if r.hasText(right[0]) && r.hasText(right[len(right)-1]) {
		return r.spell("$$Type_%s{Start: %s.Start, End: %s.End}", span, spans[0], spans[1])
	}
	return r.spell("$$Cover(%s)", strings.Join(spans, ", "))
}
