package actions

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/scanner"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

// An action is a rule's Go code, with its mentions of values and spans.
type action struct {
	code     string // a block; or empty
	mentions []mention
}

// A mention is a $ or an @ in an action.
type mention struct {
	start, end int // in the code
	position   int // the n of $n, or result
	tag        string
}

const result = -1 // the position of $$ and @$

// readActions finds the mentions, in goyacc's notation or as package expand writes those of spans.
func (w *writer) readActions() {
	const skipped = `//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`[^`]*`"
	const mentions = `\$(?:<([^>]*)>)?(\$|\d+)|\bYY(?:Dollar\[(\d+)\]|VAL)\.([\pL\d_]+)|\b(YYSpan)\b`
	pattern := regexp.MustCompile(skipped + "|" + strings.ReplaceAll(mentions, "YY", w.Prefix))
	w.actions = make([]action, len(w.Rules))
	for _, rule := range w.Rules {
		if rule.Code == "" {
			continue
		}
		a := &w.actions[rule.Number]
		a.code = lineEnds.Replace(strings.TrimLeft(rule.Code, "= \t"))
		if rule.Setup != "" {
			a.code = "{ " + rule.Setup + "; " + a.code + " }"
		}
		for _, at := range pattern.FindAllStringSubmatchIndex(a.code, -1) {
			group := func(n int) string { return a.code[max(at[2*n], 0):max(at[2*n+1], 0)] }
			m := mention{start: at[0], end: at[1], position: result, tag: cmp.Or(group(1), group(4))}
			if n, err := strconv.Atoi(group(2) + group(3)); err == nil {
				m.position = n
			}
			switch {
			case group(5) != "":
				m.tag = grammar.SpanField
			case group(2)+group(4) == "" || m.position > len(rule.Values):
				continue
			case m.tag == "" && m.position == result:
				m.tag = rule.Left.Tag
			case m.tag == "":
				m.tag = rule.Values[m.position-1].Tag
			}
			w.isWhole = w.isWhole || !w.startsWithField(m.tag)
			a.mentions = append(a.mentions, m)
		}
	}
	for _, s := range w.Nonterminals {
		w.isWhole = w.isWhole || s.Tag != "" && !w.startsWithField(s.Tag)
	}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// format returns an action as gofmt lays it out, with a variable for each
// mention, and a line directive wherever its lines have moved.
func (w *writer) format(rule *grammar.Rule, variables []string) (string, error) {
	a := w.actions[rule.Number]
	var code strings.Builder
	done := 0
	for i, m := range a.mentions {
		code.WriteString(a.code[done:m.start] + variables[i])
		done = m.end
	}
	firstLine := w.File.Position(rule.Action.Start).Line
	files, file, err := w.parse("func _() "+code.String()+a.code[done:], firstLine)
	if err != nil {
		return "", err
	}
	config := printer.Config{Tabwidth: 8}
	if w.lines.Grammar != "" {
		config.Mode = printer.SourcePos
	}
	var out strings.Builder
	if err := config.Fprint(&out, files, &printer.CommentedNode{Node: file.Decls[0].(*ast.FuncDecl).Body, Comments: file.Comments}); err != nil {
		return "", err
	}
	return pieceLine.ReplaceAllStringFunc(out.String(), func(directive string) string {
		line, _ := strconv.Atoi(pieceLine.FindStringSubmatch(directive)[1])
		return w.directive(firstLine + line - 1)
	}) + "\n" + w.lines.Resume, nil
}

// pieceName is the name of the file that a piece of the grammar's Go code is parsed as.
const pieceName = "letyacc-piece"

var pieceLine = regexp.MustCompile(`//line ` + pieceName + `:(\d+)\n`)

func (w *writer) directive(line int) string {
	if w.lines.Grammar == "" {
		return ""
	}
	return fmt.Sprintf("//line %s:%d\n", w.lines.Grammar, line)
}

// parse reads a declaration that starts on a line of the grammar. An error is a diag.List.
func (w *writer) parse(declaration string, firstLine int) (*token.FileSet, *ast.File, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, pieceName, "package p; "+declaration, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		line := LineText(w.File, firstLine+list[0].Pos.Line-1)
		return nil, nil, diag.List{diag.Errorf(w.File, line, "go", "in Go code: %s", list[0].Msg)}
	}
	return files, file, err
}

// LineText returns the span of a line without the blanks around it.
func LineText(file *source.File, line int) source.Span {
	span := file.Line(line)
	text := strings.TrimLeft(file.Slice(span), " \t")
	start := int(span.End) - len(text)
	return source.NewSpan(start, start+len(strings.TrimRight(text, " \t")))
}

// readUnion notes the type of each field of the %union, and returns the fields under line directives.
func (w *writer) readUnion() (string, error) {
	var union strings.Builder
	w.fields = map[string]string{grammar.SpanField: grammar.SourcePackage + ".Span"}
	for _, piece := range w.Union {
		text, line := lineEnds.Replace(piece.Text), w.File.Position(piece.Span.Start).Line
		files, file, err := w.parse("type _ struct {"+text+"\n}", line)
		if err != nil {
			return "", err
		}
		for _, field := range file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type.(*ast.StructType).Fields.List {
			var goType strings.Builder
			if err := printer.Fprint(&goType, files, field.Type); err != nil {
				return "", err
			}
			for _, name := range field.Names {
				w.fields[name.Name] = goType.String()
			}
		}
		union.WriteString(w.directive(line) + text + "\n")
	}
	return union.String() + w.lines.Resume, nil
}
