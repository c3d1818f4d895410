package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

type tokensCmd struct {
	Format string `enum:"text,json" default:"text" placeholder:"FORMAT" help:"text (the default), or json for one object a line."`
	errorFormat
	Paths []string `arg:"" name:"path" help:"Files, folders, or - for standard input."`
}

type jsonToken struct {
	File   string `json:"file"`
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Start  int32  `json:"start"`
	End    int32  `json:"end"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (c *tokensCmd) Run(s *session) error {
	s.format = c.ErrorFormat
	return s.eachInput(c.Paths, func(path string, src []byte) func() error {
		file, errs := lexer.NewFile(files.Name(path), src)
		isText := errs == nil
		if isText {
			errs = lexer.Errors(file)
		}
		return func() error {
			defer s.report(errs)
			if !isText {
				return nil
			}
			return c.write(file, src)
		}
	})
}

func (c *tokensCmd) write(file *source.File, src []byte) error {
	out := bufio.NewWriter(os.Stdout) // keeps the first error for Flush
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for tok := range lexer.Tokens(src) {
		at, text := file.Position(tok.Span.Start), file.Slice(tok.Span)
		if c.Format == "json" {
			encoder.Encode(jsonToken{at.Filename, tok.Kind.String(), text, tok.Span.Start, tok.Span.End, at.Line, at.Column})
		} else {
			fmt.Fprintf(out, "%-*s %-12s %-12s %s\n", len(at.Filename)+8, diag.Escape(at.String()), tok.Span, tok.Kind, diag.Escape(text))
		}
	}
	return out.Flush()
}
