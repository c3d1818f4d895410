package emit

import (
	"cmp"
	"fmt"
	"go/build/constraint"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

// A viewWriter writes a type for each kind of node, with a method for each of its fields.
type viewWriter struct {
	*code
	file     *syntax.File
	declared *scope
	rules    map[string]*grammar.Symbol // the first rule with each content, by its description
	aliases  map[string]string          // the alias that has been declared for each content, by its description
}

// writeViews writes the views, and constants for kinds. nodeNames has the kinds by their numbers.
func writeViews(c *code, file *syntax.File, g *grammar.Grammar, nodeNames []string, declared *scope) {
	held := symbolContents(g)
	kinds := nodeKinds(g, held)
	w := viewWriter{c, file, declared, map[string]*grammar.Symbol{}, map[string]string{}}
	for _, s := range slices.Backward(g.Nonterminals[1:]) {
		if s.Helper == grammar.NoHelper {
			w.rules[held[s][""].describe()] = s
		}
	}

	declared.reserve("Typed", "the function that gives a node its type")
	c.line("// Typed returns a node as the type of its kind, a token as it is, and nil for the zero Node.")
	c.line("func Typed(n $$tree.Node) $$tree.View {\nswitch n.KindID() {")
	for _, kind := range kinds {
		name := declared.declare(Exported(kind.name), "the node `"+kind.name+"`", kind.span)
		c.line("case %d:\nreturn %s{n}", slices.Index(nodeNames, kind.name), name)
	}
	c.line("}\nif !n.Exists() {\nreturn nil\n}\nreturn n\n}\n")

	w.writeConstants(kinds, g.Tokens[grammar.UnknownToken:])
	for _, kind := range kinds {
		w.writeType(kind)
	}
}

func (w viewWriter) writeConstants(kinds []*nodeKind, tokens []*grammar.Symbol) {
	constant := func(kind string) {
		if name := "Kind" + Exported(kind); w.declared.offer(name) {
			w.line("%s = %q", name, kind)
		}
	}
	w.line("// The kinds of node and of named token, as [$$tree.Node.Kind] returns them.\nconst (")
	for _, kind := range kinds {
		constant(kind.name)
	}
	w.line("")
	for _, token := range tokens {
		if !token.IsLiteral() && token.Helper == grammar.NoHelper {
			constant(token.Name)
		}
	}
	w.line(")\n")
}

// vetted holds the names of methods whose signatures go vet insists on.
var vetted = strings.Fields(`GobDecode GobEncode MarshalJSON MarshalXML UnmarshalJSON UnmarshalXML
	ReadByte ReadRune UnreadByte UnreadRune WriteByte`)

func (w viewWriter) writeType(kind *nodeKind) {
	name := Exported(kind.name)
	w.writeDoc(fmt.Sprintf("%s is a node of the kind %q.", name, kind.name), kind.span)
	w.line("type %s struct{ $$tree.Node }\n", name)

	methods := w.declared.inner()
	for _, taken := range []string{"Node", "Span", "Untyped"} {
		methods.reserve(taken, "a member of every node")
	}
	for _, field := range kind.content.fields() {
		s, method := kind.content[field], Exported(field)
		if slices.Contains(vetted, method) {
			method += "Field"
		}
		w.writeGetter(name, methods.declare(method, "the field `"+field+"`", s.span), field, s)
	}
}

func (w viewWriter) writeGetter(receiver, method, field string, s fieldContent) {
	// The result's type, the format that converts a tree.Node to it, and its name in that of a helper.
	result, convert, helper, holds := w.prefix+"tree.Node", "%s", "Tokens", ""
	switch {
	case len(s.nodes) == 0:
		holds = ": " + s.describe()
	case len(s.nodes) == 1 && len(s.tokens) == 0:
		result = Exported(s.nodes[0])
		convert, helper = result+"{%s}", "Of"+result
	default:
		result, convert, helper = w.alias(s, receiver+method), "Typed(%s)", "Views"
	}
	if s.count < several {
		w.writeDoc(fmt.Sprintf("%s returns the child named %q%s.", method, field, holds), source.Span{})
		w.line("func (n %s) %s() %s { return "+convert+" }\n", receiver, method, result, "n.Node.Field("+strconv.Quote(field)+")")
		return
	}
	// A method this short is inlined, so the slice that it makes can stay on its caller's stack.
	helper = w.prefix + "List" + helper
	w.writeDoc(fmt.Sprintf("%s returns the children named %q%s.", method, field, holds), source.Span{})
	w.line("func (n %s) %s() []%s { return %s(make([]%[3]s, 0, 8), n.Node, %[5]q) }\n", receiver, method, result, helper, field)
	if w.declared.offer(helper) {
		w.line("func %s(list []%s, n $$tree.Node, name string) []%[2]s {", helper, result)
		w.line("for _, child := range n.AppendFields(make([]$$tree.Node, 0, 32), name) {")
		w.line("list = append(list, "+convert+")\n}", "child")
		w.line("if len(list) == 0 {\nreturn nil\n}\nreturn list\n}\n")
	}
}

// alias returns the type of a field that can hold several kinds, and declares it on first
// use. It is named after a rule that can be just those kinds, or else after the field.
func (w viewWriter) alias(s fieldContent, field string) string {
	kinds := s.describe()
	if w.aliases[kinds] != "" {
		return w.aliases[kinds]
	}
	name, at := "Any"+field, source.Span{}
	if rule := w.rules[kinds]; rule != nil {
		name, at = "Any"+Exported(rule.Name), rule.Rules[0].Alternative
	}
	for !w.declared.offer(name) {
		if !token.IsIdentifier(name) { // which has been reported
			return w.prefix + "tree.View"
		}
		name += "View"
	}
	w.aliases[kinds] = name
	w.writeDoc(fmt.Sprintf("%s is %s.", name, kinds), at)
	w.line("type %s = $$tree.View\n", name)
	return name
}

// describe lists what a fieldContent can hold, for a doc comment.
func (s fieldContent) describe() string {
	var words []string
	for _, kind := range s.nodes {
		words = append(words, "["+Exported(kind)+"]")
	}
	for i, kind := range s.tokens {
		if i == 0 {
			words = append(words, "the token "+strconv.Quote(kind))
		} else {
			words = append(words, strconv.Quote(kind))
		}
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}

// writeDoc writes a sentence as a comment, and then the comment of the rule that holds a span, if any.
func (w viewWriter) writeDoc(sentence string, at source.Span) {
	const width = 90
	line := "//"
	for word := range strings.SplitSeq(sentence, " ") {
		if len(line)+len(word) > width {
			w.line("%s", line)
			line = "//"
		}
		line += " " + word
	}
	w.line("%s", line)

	rules := w.file.Rules
	after, _ := slices.BinarySearchFunc(rules, at.Start, func(r *syntax.Rule, offset int32) int { return cmp.Compare(r.Span.Start, offset) })
	if after > 0 && rules[after-1].Comment != "" {
		for line := range strings.SplitSeq("\n"+rules[after-1].Comment, "\n") {
			line = diag.Escape(strings.NewReplacer("\t", " ", "\uFEFF", "").Replace(line))
			if constraint.IsPlusBuild("// " + line) { // gofmt would make it the file's build constraint
				line = strconv.Quote(line)
			}
			w.line("// %s", line)
		}
	}
}
