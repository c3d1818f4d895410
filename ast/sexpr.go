package ast

import (
	"bufio"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
)

// WriteSexpr writes n as an s-expression, without spans, comments or
// parentheses, so two texts that mean the same print the same. A unit has one
// statement a line. A [Bad] is (bad), and a name that is missing is (missing).
func WriteSexpr(w io.Writer, n Node) error {
	if err := checkRoot(n); err != nil {
		return err
	}
	s := &sexprWriter{describer: newDescriber(n), out: bufio.NewWriter(w)}
	s.node(n)
	s.out.WriteByte('\n')
	return s.out.Flush()
}

type sexprWriter struct {
	describer
	out *bufio.Writer
	gap string // goes before the next item
}

func (s *sexprWriter) node(n Node) {
	if text := leafText(n); text != "" {
		s.word(text)
		return
	}
	switch n := n.(type) {
	case *Paren, *ParenPattern, *ParenType:
		EachChild(n, s.node)
	case *Unit:
		s.list("unit", func() {
			EachChild(n, func(stmt Node) {
				s.gap = "\n  "
				s.node(stmt)
			})
		})
	case *ImportDecl:
		s.list("import", func() { s.aliased(n.Origin, n.Alias) })
	case *ImportName:
		s.aliased(n.Name, n.Alias)
	case *Signature:
		s.fields(n)
	case *Perform:
		s.list("perform", func() { s.fields(n.Call) })
	case *Receive:
		s.list("receive", func() {
			s.fields(&Receive{Clauses: n.Clauses})
			if n.After != nil {
				s.group("after", n.Timeout, n.After)
			}
		})
	case *RefType:
		if n.TypeArgs == nil {
			s.node(n.Name)
			return
		}
		s.list("apply", func() {
			s.node(n.Name)
			s.fields(n.TypeArgs)
		})
	default:
		s.list(head(n), func() { s.fields(n) })
	}
}

// groupHeads holds the fields whose nodes get a list of their own. One that has
// a head is left out if it is empty.
var groupHeads = map[[2]string]string{
	{"Signature", "params"}:    "",
	{"Clause", "params"}:       "",
	{"Clause", "guard"}:        "when",
	{"LetDecl", "type_params"}: "tparams",
	{"Let", "constraints"}:     "",
	{"Let", "guard"}:           "with",
	{"Cond", "else"}:           "else",
	{"Do", "catch"}:            "catch",
}

func (s *sexprWriter) fields(n Node) {
	desc := s.describe(n)
	for _, field := range desc.children {
		head, isGroup := groupHeads[[2]string{desc.kind, field.name}]
		if isGroup && (head == "" || len(field.nodes) > 0) {
			s.group(head, field.nodes...)
			continue
		}
		for _, child := range field.nodes {
			s.node(child)
		}
	}
}

// heads holds those that are not the node's kind in lower case. A pair has none.
var heads = map[string]string{
	"Negative": "neg", "NamedTuple": "named", "TypeArgs": "targs", "Field": "", "Branch": "",
	"Bind": ":=", "Pipe": "|>", "Select": ".", "Union": "|", "Intersection": "&", "Not": "!",
}

// head returns the word that starts a node's list.
func head(n Node) string {
	kind := reflect.TypeOf(n).Elem().Name()
	for _, family := range []string{"Decl", "Def", "Pattern", "Type"} {
		kind = strings.TrimSuffix(kind, family)
	}
	switch n := n.(type) {
	case *LetDecl:
		return choose(n.Pub, "let pub", "let")
	case *FuncDef:
		return choose(n.Tailrec, "tailrec", "func")
	case *List:
		return choose(n.Tail != nil, "cons", "list")
	case *ListPattern:
		return choose(n.Tail != nil, "cons", "list")
	case *Unary:
		return choose(n.Op == Neg, "neg", n.Op.String())
	case *Binary:
		return choose(n.Op == NotIn, "not-in", n.Op.String())
	case *Is:
		return choose(n.Not, "is-not", "is")
	}
	head, isIrregular := heads[kind]
	return choose(isIrregular, head, strings.ToLower(kind))
}

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// leafText returns the s-expression of a name, a literal, `_`, `...` or a type
// from another package. For any other node it returns "".
func leafText(n Node) string {
	switch n := n.(type) {
	case *Ident:
		return choose(n.Name == "", "(missing)", n.Name)
	case *Path:
		return n.String()
	case *IntLit:
		return intText(n.Value)
	case *FloatLit:
		return "(float " + strconv.FormatFloat(n.Value, 'g', -1, 64) + ")"
	case *StringLit:
		return quote(n.Value, '"')
	case *AtomLit:
		if n.Value == "" || strings.ContainsFunc(n.Value, needsQuotes) {
			return "@" + quote(n.Value, '\'')
		}
		return "@" + n.Value
	case *BoolLit:
		return strconv.FormatBool(n.Value)
	case *Wildcard:
		return "_"
	case *Rest:
		return "..."
	}
	return choose(isOurs(n), "", "(bad)")
}

func needsQuotes(r rune) bool {
	return !(r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z')
}

// quote returns text as Letlang spells it between two marks.
func quote(text string, mark byte) string {
	const controls, letters = "\a\b\x1b\f\n\r\t\v", "abefnrtv"
	out := []byte{mark}
	for _, c := range []byte(text) {
		if i := strings.IndexByte(controls, c); i >= 0 {
			out = append(out, '\\', letters[i])
		} else if c == mark || c == '\\' {
			out = append(out, '\\', c)
		} else {
			out = append(out, c)
		}
	}
	return diag.Escape(string(append(out, mark))) // whose \u{...} is Letlang's too
}

func (s *sexprWriter) aliased(name Node, alias *Ident) {
	if alias == nil {
		s.node(name)
	} else {
		s.group("as", name, alias)
	}
}

func (s *sexprWriter) group(head string, nodes ...Node) {
	s.list(head, func() {
		for _, n := range nodes {
			s.node(n)
		}
	})
}

// list puts parentheses around a head, which may be empty, and what items writes.
func (s *sexprWriter) list(head string, items func()) {
	s.word("(" + head)
	s.gap = choose(head == "", "", " ")
	items()
	s.out.WriteByte(')')
	s.gap = " "
}

func (s *sexprWriter) word(text string) {
	s.out.WriteString(s.gap)
	s.out.WriteString(text)
	s.gap = " "
}
