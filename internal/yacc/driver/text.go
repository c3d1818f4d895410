package driver

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/format"
	"regexp"
	"strings"
	"text/template"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/source"
)

var (
	//go:embed templates/loop.tmpl
	loopText string
	//go:embed templates/extras.tmpl
	extrasText string
	//go:embed templates/replay.tmpl
	replayText string
)

// ownLines marks where generated code resumes after the grammar's.
const ownLines = "//line yaccpar:1"

var privateName = regexp.MustCompile(`\$_(\w+)`)

// spell puts the prefix for each $$ in fixed code, and a private name for each $_name. That is
// of the form of goyacc's own __yyfmt__, which no author would choose, whatever the prefix.
func (w *writer) spell(code string) string {
	return strings.ReplaceAll(privateName.ReplaceAllString(code, "__$$$$${1}__"), "$$", w.grammar.Prefix)
}

// code is like [fmt.Sprintf], after [writer.spell].
func (w *writer) code(format string, args ...any) string {
	return fmt.Sprintf(w.spell(format), args...)
}

func (w *writer) loadTemplates() {
	w.templates = template.New("").Funcs(template.FuncMap{"array": func(list []int) string { return goyacc.Array(w.parser, list) }})
	for _, text := range []string{loopText, extrasText, replayText} {
		template.Must(w.templates.Parse(w.spell(text)))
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

// actionCode returns a rule's action as goyacc wrote it, under a line directive.
func (w *writer) actionCode(rule *grammar.Rule) string {
	p, file := w.parser, w.grammar.File
	stmts := p.Actions[rule.Number]
	code, done := "", stmts[0].Pos()
	for _, message := range w.reports(stmts) {
		code += p.Text(done, message.Pos()) + w.code("$$rcvr.$_errors.note(%s)", p.Text(message.Pos(), message.End()))
		done = message.End()
	}
	code += p.Text(done, stmts[len(stmts)-1].End())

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
