package driver

import (
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/goyacc"
)

var (
	//go:embed templates/loop.tmpl
	loopText string
	//go:embed templates/extras.tmpl
	extrasText string
	//go:embed templates/replay.tmpl
	replayText string
)

var privateName = regexp.MustCompile(`\$_(\w+)`)

// spell replaces each $$ in fixed code by the prefix, and each $_name by a private name. That has
// the form of goyacc's own __yyfmt__, which no author would choose, whatever the prefix.
func (w *writer) spell(code string) string {
	return strings.ReplaceAll(privateName.ReplaceAllString(code, "__$$$$${1}__"), "$$", w.grammar.Prefix)
}

// code is like [fmt.Sprintf], after [writer.spell].
func (w *writer) code(format string, args ...any) string {
	return fmt.Sprintf(w.spell(format), args...)
}

func (w *writer) loadTemplates() {
	w.templates = template.New("").Funcs(template.FuncMap{"array": w.array})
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

// cut splits goyacc's code before an anchor.
func (w *writer) cut(code, anchor string) (before, from string) {
	before, _, _ = strings.Cut(w.patch(code, anchor, anchor), anchor)
	return before, code[len(before):]
}

// array returns some numbers as a Go array, of a small type whose name the
// grammar has not taken. It skips each long run of zeros by a key.
func (w *writer) array(list []int) string {
	const perLine, longRun = 32, 3
	least, most, element := slices.Min(list), slices.Max(list), "int32"
	if least >= 0 && most <= math.MaxUint16 {
		element = "uint16"
	}
	if w.grammar.Symbol(element) != nil || gofile.Declared(w.file.Syntax)[element] {
		element = "int"
	}
	out := fmt.Appendf(nil, "[%d]%s{", len(list), element)
	for i, written := 0, 0; i < len(list); i, written = i+1, written+1 {
		zeros := slices.IndexFunc(list[i:], func(n int) bool { return n != 0 })
		if zeros < 0 {
			break
		}
		if written%perLine == 0 {
			out = append(out, '\n')
		}
		if zeros >= longRun {
			i += zeros
			out = fmt.Appendf(out, "%d: ", i)
		}
		out = fmt.Appendf(out, "%d, ", list[i])
	}
	return string(out) + "\n}"
}
