package driver

import (
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

//go:embed templates
var templates embed.FS

// ownLines marks where generated code resumes after the grammar's.
const ownLines = "//line yaccpar:1"

var privateName = regexp.MustCompile(`\$_\w+`)

// private spells a name that goyacc does not generate. It is of the form of
// goyacc's own __yyfmt__, which no author would choose, whatever the prefix.
func (w *writer) private(name string) string { return "__" + w.grammar.Prefix + name + "__" }

// spell puts the prefix for each $$ in fixed code, and a private name for each $_name.
func (w *writer) spell(code string) string {
	code = privateName.ReplaceAllStringFunc(code, func(name string) string { return w.private(name[len("$_"):]) })
	return strings.ReplaceAll(code, "$$", w.grammar.Prefix)
}

// code is like [fmt.Sprintf], after [writer.spell].
func (w *writer) code(format string, args ...any) string {
	return fmt.Sprintf(w.spell(format), args...)
}

func (w *writer) loadTemplates() {
	w.templates = template.New("").Funcs(template.FuncMap{
		"private": w.private,
		"keep":    w.keep,
		"literal": func(a array) string { return a.literal(w.parser.Declared) },
	})
	for _, name := range []string{"loop", "extras", "replay"} {
		text, err := templates.ReadFile("templates/" + name + ".tmpl")
		if err != nil {
			panic(err)
		}
		template.Must(w.templates.Parse(w.spell(string(text))))
	}
}

// expand fills a template. They are fixed, so a failure is a bug.
func (w *writer) expand(name string, data any) string {
	var out strings.Builder
	if err := w.templates.ExecuteTemplate(&out, name, data); err != nil {
		panic(err)
	}
	return out.String()
}

// patch replaces some of goyacc's own code, which another version may lack.
func (w *writer) patch(code, old, replacement string) string {
	if !strings.Contains(code, old) && w.err == nil {
		w.err = fmt.Errorf("this goyacc's parser has no %q; use that of golang.org/x/tools %s", strings.TrimSpace(old), goyacc.Version)
	}
	return strings.ReplaceAll(code, old, replacement)
}

// An edit puts text in place of a part of an action.
type edit struct {
	from, to token.Pos
	text     string
}

// actionCode returns a rule's action as goyacc wrote it, with some edits, under a line directive.
func (w *writer) actionCode(rule *grammar.Rule, edits []edit) string {
	p, file := w.parser, w.grammar.File
	stmts := p.Actions[rule.Number]
	if w.Replay {
		edits = append(edits, w.reportEdits(rule)...)
		slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	}
	var out strings.Builder
	done := stmts[0].Pos()
	for _, e := range edits {
		out.WriteString(p.Text(done, e.from) + e.text)
		done = e.to
	}
	code := out.String() + p.Text(done, stmts[len(stmts)-1].End())

	span := cmp.Or(rule.Action, source.Span{Start: rule.Span.Start, End: rule.Span.Start}) // the author may not have written it
	first := file.Position(span.Start).Line
	directive := fmt.Sprintf("//line %s:%d\n", goyacc.InputName, first)
	if file.Position(span.End).Line == first { // gofmt has spread it over several
		code = strings.ReplaceAll(code, "\n", "\n"+directive)
		code = strings.Replace(code, directive+"\t\t}", "\t\t}", 1)
		if strings.HasPrefix(code, "{\n") {
			directive = ""
		}
	}
	return directive + code + "\n" + ownLines
}

// finish formats the file, and points its line directives at real files: the
// grammar, or the file itself.
func (w *writer) finish(code string) ([]byte, error) {
	directive := regexp.MustCompile(`(?m)^//line (` + regexp.QuoteMeta(goyacc.InputName) + `|yacctab|yaccpar):(\d+)\n`)
	if w.NoLines {
		code = directive.ReplaceAllString(code, "")
	}
	formatted, err := format.Source([]byte(code))
	if err != nil {
		return nil, fmt.Errorf("the generated parser is not valid Go; please report this: %w", err)
	}
	var out []byte
	number := 1
	for line := range strings.Lines(string(formatted)) {
		number++
		if m := directive.FindStringSubmatch(line); m != nil && m[1] == goyacc.InputName {
			line = fmt.Sprintf("//line %s:%s\n", diag.Escape(w.Grammar), m[2])
		} else if m != nil {
			line = fmt.Sprintf("//line %s:%d\n", diag.Escape(w.Output), number)
		}
		out = append(out, line...)
	}
	return out, nil
}
