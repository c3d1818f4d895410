package diagram

import (
	_ "embed"
	"html/template"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/files/batch"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
)

// Style is the CSS of the pictures, for light and dark pages.
//
//go:embed railroad.css
var Style string

//go:embed page.html
var pageTemplate string

// A page is what the template shows.
type page struct {
	Title, Comment string
	Style          template.CSS
	Rules          []*Rule
	Tokens         []token
	Levels         []level // the tightest first
}

// A token is a row in the table of named tokens, skips and sub-patterns.
type token struct {
	Name, Anchor, Display, Note string
	Patterns                    []string
}

// A level is a row in the table of precedence.
type level struct {
	Grouping string
	Tokens   []token // with only a Name and an Anchor
	Comment  string
}

// WritePage writes a grammar's manual as one HTML page that refers to nothing outside it.
func WritePage(w io.Writer, file *syntax.File, g *grammar.Grammar) error {
	p := page{Title: filepath.Base(file.Source.Name()), Style: template.CSS(Style), Rules: Rules(file, g)}
	p.Comment, p.Tokens = opening(file), tokens(file, g)
	p.Levels = levels(file, p.Tokens)
	return template.Must(template.New("").Funcs(template.FuncMap{
		"anchor": RuleAnchor,
		"text":   escapeLines,
		"source": func(rule *syntax.Rule) string { return file.Source.Slice(rule.Span) },
	}).Parse(pageTemplate)).Execute(w, p)
}

// escapeLines escapes control characters, but for tabs and line ends.
func escapeLines(text string) string {
	return batch.Visible(strings.ReplaceAll(grammar.LineEnds.Replace(text), "\t", "    "))
}

// opening returns the comments before the first declaration, without their marks.
func opening(file *syntax.File) string {
	first := file.Rules[0].Span
	if len(file.Decls) > 0 {
		first = file.Decls[0].Span
	}
	var lines []string
	for _, span := range file.Comments {
		if span.End <= first.Start {
			lines = append(lines, strings.Trim(file.Source.Slice(span), "/* \t\r\n"))
		}
	}
	return strings.Join(lines, "\n")
}

func tokens(file *syntax.File, g *grammar.Grammar) []token {
	patterns := map[string][]string{}
	var others []token
	var collect func(decls []*syntax.Decl, state string)
	collect = func(decls []*syntax.Decl, state string) {
		for _, decl := range decls {
			if len(decl.Body) > 0 {
				collect(decl.Body, " in "+decl.Args[0].Text)
			}
			for _, entry := range decl.Entries {
				switch keyword := decl.Keyword.Text; {
				case entry.Pattern.IsZero():
				case keyword == "%token":
					patterns[entry.Name.Text] = append(patterns[entry.Name.Text], entry.Pattern.Text+state)
				case keyword == "%skip":
					others = append(others, token{Name: entry.Name.Text, Note: "skipped", Patterns: []string{entry.Pattern.Text + state}})
				default:
					others = append(others, token{Name: "{" + entry.Name.Text + "}", Note: "a part of other patterns", Patterns: []string{entry.Pattern.Text}})
				}
			}
		}
	}
	collect(file.Decls, "")

	var rows []token
	for _, s := range g.Tokens[grammar.UnknownToken:] {
		isSkip := slices.ContainsFunc(others, func(t token) bool { return t.Name == s.Name })
		if !s.IsLiteral() && s.Helper == grammar.NoHelper && !isSkip {
			rows = append(rows, token{Name: s.Name, Anchor: TokenAnchor(s.Name), Display: s.Display, Note: layoutNote(g, s), Patterns: patterns[s.Name]})
		}
	}
	return append(rows, others...)
}

func layoutNote(g *grammar.Grammar, s *grammar.Symbol) string {
	if g.Lexer == nil {
		return ""
	}
	return map[*grammar.Symbol]string{
		g.Lexer.Newline:            "the end of a line",
		g.Lexer.Indent:             "more indentation",
		g.Lexer.Dedent:             "less indentation",
		g.Lexer.InsertAfter.Token:  "inserted at the end of a line, after some tokens",
		g.Lexer.InsertBefore.Token: "inserted where the next token cannot stand, as after a line end",
	}[s]
}

func levels(file *syntax.File, rows []token) []level {
	anchors := map[string]string{}
	for _, row := range rows {
		anchors[row.Name] = row.Anchor
	}
	grouping := map[string]string{"%left": "from the left", "%right": "from the right", "%nonassoc": "not at all", "%precedence": ""}
	var all []level
	for _, decl := range slices.Backward(file.Decls) {
		if words, isLevel := grouping[decl.Keyword.Text]; isLevel {
			l := level{Grouping: words, Comment: decl.Comment}
			for _, entry := range decl.Entries {
				l.Tokens = append(l.Tokens, token{Name: entry.Name.Text, Anchor: anchors[entry.Name.Text]})
			}
			all = append(all, l)
		}
	}
	return all
}
