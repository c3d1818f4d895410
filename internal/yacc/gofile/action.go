package gofile

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/scanner"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// An Action is a rule's code, with its mentions of values and spans.
type Action struct {
	Code     string // a block; or empty
	Mentions []Mention
	line     int // of the grammar, on which it starts
}

// A Mention is a $ in an action, or one of goyacc's variables, as package expand writes them for an @.
type Mention struct {
	Text     string
	Position int    // the n of $n, or Result
	Tag      string // empty in a grammar without types
	offset   int    // in the code
}

// Result is the position of $$ and @$.
const Result = -1

// Actions returns the action of each rule.
func (f *File) Actions() []Action {
	const mentions = `\$(?:<([^>]*)>)?(\$|\d+)|\bYY(?:Dollar\[(\d+)\]|VAL)\.([\pL\d_]+)|\b(YYSpan)\b`
	pattern := regexp.MustCompile(grammar.CommentOrString + "|" + strings.ReplaceAll(mentions, "YY", f.g.Prefix))
	actions := make([]Action, len(f.g.Rules))
	for _, rule := range f.g.Rules {
		a := &actions[rule.Number]
		a.Code, a.line = grammar.LineEnds.Replace(rule.Code), f.g.File.Position(rule.Action.Start).Line
		if a.Code = strings.TrimLeft(a.Code, "= \t"); a.Code != "" && a.Code[0] != '{' { // the oldest style
			a.Code = "{ " + a.Code + " }"
		}
		for _, at := range pattern.FindAllStringSubmatchIndex(a.Code, -1) {
			group := func(n int) string { return a.Code[max(at[2*n], 0):max(at[2*n+1], 0)] }
			m := Mention{Text: group(0), Position: Result, Tag: cmp.Or(group(1), group(4)), offset: at[0]}
			if n, err := strconv.Atoi(group(2) + group(3)); err == nil {
				m.Position = n
			}
			switch {
			case group(5) != "":
				m.Tag = grammar.SpanField
			case group(2)+group(4) == "" || m.Position > len(rule.Values):
				continue
			case m.Tag == "" && m.Position == Result:
				m.Tag = rule.Left.Tag
			case m.Tag == "" && m.Position > 0:
				m.Tag = rule.Values[m.Position-1].Tag
			}
			a.Mentions = append(a.Mentions, m)
		}
	}
	return actions
}

// A Block is an action in plain Go.
type Block struct {
	*ast.BlockStmt
	comments []*ast.CommentGroup
	files    *token.FileSet
	line     int
}

// Parse reads an action that is not empty, with an expression in place of each mention. An error is a diag.List.
func (f *File) Parse(a Action, expressions []string) (*Block, error) {
	var code strings.Builder
	done := 0
	for i, m := range a.Mentions {
		code.WriteString(a.Code[done:m.offset] + expressions[i])
		done = m.offset + len(m.Text)
	}
	files, file, err := f.parse("func _() "+code.String()+a.Code[done:], a.line)
	if err != nil {
		return nil, err
	}
	return &Block{file.Decls[0].(*ast.FuncDecl).Body, file.Comments, files, a.line}, nil
}

// pieceName is the name of the file that a piece of the grammar's code is parsed as.
const pieceName = "letyacc-piece"

// pieceLine matches a line directive of go/printer's, and the brace after it if that is all of its line.
var pieceLine = regexp.MustCompile(`//line ` + pieceName + `:(\d+)\n(\{\n//line ` + pieceName + `:(\d+)\n|\}$)?`)

// Print returns a block as gofmt lays it out, with a line directive wherever its lines have moved.
func (f *File) Print(b *Block) string {
	config := printer.Config{Tabwidth: 8}
	if !f.NoLines {
		config.Mode = printer.SourcePos
	}
	var out strings.Builder
	config.Fprint(&out, b.files, &printer.CommentedNode{Node: b.BlockStmt, Comments: b.comments})
	return pieceLine.ReplaceAllStringFunc(out.String(), func(match string) string {
		groups := pieceLine.FindStringSubmatch(match)
		line, _ := strconv.Atoi(cmp.Or(groups[3], groups[1]))
		switch { // a brace needs no directive of its own
		case groups[2] == "}":
			return "}"
		case groups[2] != "":
			return "{\n" + f.directive(b.line+line-1)
		}
		return f.directive(b.line + line - 1)
	}) + "\n" + f.ownLines()
}

// parse reads a declaration that starts on a line of the grammar. An error is a diag.List.
func (f *File) parse(declaration string, firstLine int) (*token.FileSet, *ast.File, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, pieceName, "package p; "+declaration, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		line := f.g.File.Line(firstLine + list[0].Pos.Line - 1)
		text := f.g.File.Slice(line)
		start := len(text) - len(strings.TrimLeft(text, " \t"))
		return nil, nil, f.syntaxError(line.Sub(start, start+len(strings.TrimSpace(text))), list[0])
	}
	return files, file, err
}
