package ast

import (
	"bufio"
	"io"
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
	s := &sexprWriter{out: bufio.NewWriter(w)}
	s.node(n)
	s.out.WriteByte('\n')
	return s.out.Flush()
}

type sexprWriter struct {
	out *bufio.Writer
	gap string // goes before the next item
}

func (s *sexprWriter) node(n Node) {
	if head, ok := plainHead(n); ok {
		s.open(head)
		EachChild(n, s.node)
		s.close()
		return
	}
	switch n := n.(type) {
	case *Paren, *ParenPattern, *ParenType:
		EachChild(n, s.node)
	case *Unit:
		s.open("unit")
		EachChild(n, func(stmt Node) {
			s.gap = "\n  "
			s.node(stmt)
		})
		s.close()
	case *ImportDecl:
		s.open("import")
		s.aliased(n.Origin, n.Alias)
		s.close()
	case *ImportName:
		s.aliased(n.Name, n.Alias)
	case *LetDecl:
		s.open("let")
		if n.Pub {
			s.word("pub")
		}
		s.node(n.Name)
		if len(n.TypeParams) > 0 {
			group(s, "tparams", n.TypeParams...)
		}
		s.node(n.Def)
		s.close()
	case *Signature:
		group(s, "", n.Params...)
		s.node(n.Result)
	case *Clause:
		s.open("clause")
		group(s, "", n.Params...)
		if n.Guard != nil {
			group(s, "when", n.Guard)
		}
		s.node(n.Body)
		s.close()
	case *Perform:
		s.open("perform")
		EachChild(n.Call, s.node)
		s.close()
	case *Let:
		s.open("let")
		group(s, "", n.Constraints...)
		if n.Guard != nil {
			group(s, "with", n.Guard)
		}
		s.node(n.Body)
		s.close()
	case *Cond:
		s.open("cond")
		each(n.Branches, s.node)
		group(s, "else", n.Else)
		s.close()
	case *Receive:
		s.open("receive")
		each(n.Clauses, s.node)
		if n.After != nil {
			group[Node](s, "after", n.Timeout, n.After)
		}
		s.close()
	case *Do:
		s.open("do")
		s.node(n.Body)
		each(n.Intercepts, s.node)
		if len(n.Catch) > 0 {
			group(s, "catch", n.Catch...)
		}
		s.close()
	case *RefType:
		if n.TypeArgs == nil {
			s.node(n.Name)
			break
		}
		s.open("apply")
		s.node(n.Name)
		each(n.TypeArgs.Types, s.node)
		s.close()
	default:
		s.word(leafText(n))
	}
}

// plainHead returns the head of a node that prints as a head and then its
// children, as most do. The head of a pair such as a field is empty.
func plainHead(n Node) (head string, ok bool) {
	switch n := n.(type) {
	case *Bad:
		head = "bad"
	case *ModuleDecl:
		head = "module"
	case *FromDecl:
		head = "from"
	case *ExportDecl:
		head = "export"
	case *ConstDecl:
		head = "const"
	case *ClassDef:
		head = "class"
	case *FuncDef:
		head = choose(n.Tailrec, "tailrec", "func")
	case *EffectDef:
		head = "effect"
	case *Negative:
		head = "neg"
	case *Tuple, *TuplePattern, *TupleType:
		head = "tuple"
	case *NamedTuple, *NamedTuplePattern, *NamedTupleType:
		head = "named"
	case *Field, *FieldPattern, *FieldType, *Branch:
	case *List:
		head = choose(n.Tail != nil, "cons", "list")
	case *ListPattern:
		head = choose(n.Tail != nil, "cons", "list")
	case *Unary:
		head = choose(n.Op == Neg, "neg", n.Op.String())
	case *Binary:
		head = choose(n.Op == NotIn, "not-in", n.Op.String())
	case *Bind:
		head = ":="
	case *Is:
		head = choose(n.Not, "is-not", "is")
	case *Pipe:
		head = "|>"
	case *Throw:
		head = "throw"
	case *Select:
		head = "."
	case *Call:
		head = "call"
	case *Spawn:
		head = "spawn"
	case *Recurse:
		head = "recurse"
	case *Final:
		head = "final"
	case *Block:
		head = "block"
	case *Match:
		head = "match"
	case *Intercept:
		head = "intercept"
	case *EvalPattern:
		head = "eval"
	case *TypeArgs:
		head = "targs"
	case *FuncType:
		head = "func"
	case *UnionType:
		head = "|"
	case *IntersectionType:
		head = "&"
	case *NotType:
		head = "!"
	default:
		return "", false
	}
	return head, true
}

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// leafText returns the s-expression of a name, a literal, `_` or `...`.
func leafText(n Node) string {
	switch n := n.(type) {
	case *Ident:
		return choose(n.Name == "", "(missing)", n.Name)
	case *Path:
		return n.String()
	case *IntLit:
		return strconv.FormatUint(uint64(n.Value), 10)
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
	mustBeForeign(n, "WriteSexpr")
	return "(bad)"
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
		group[Node](s, "as", name, alias)
	}
}

func group[N Node](s *sexprWriter, head string, nodes ...N) {
	s.open(head)
	each(nodes, s.node)
	s.close()
}

func (s *sexprWriter) open(head string) {
	s.word("(" + head)
	if head == "" {
		s.gap = ""
	}
}

func (s *sexprWriter) close() {
	s.gap = ""
	s.word(")")
}

func (s *sexprWriter) word(text string) {
	s.out.WriteString(s.gap)
	s.out.WriteString(text)
	s.gap = " "
}
