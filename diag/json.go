package diag

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"

	"github.com/letlang-go/letc/source"
)

// WriteJSON writes one JSON object a line. Each has file, severity, code,
// message and a range: start and end in bytes, and line, column, end_line and
// end_column. Where present it also has caption, labels (each a file, a message
// and a range), hint, fix (a message, sure, and edits, each a text and a range),
// more, unchecked and unfinished.
func (l List) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, d := range l {
		if err := encoder.Encode(toJSON(d)); err != nil {
			return err
		}
	}
	return out.Flush()
}

type jsonDiagnostic struct {
	File     string `json:"file"`
	Severity string `json:"severity"`
	Code     string `json:"code"`
	Message  string `json:"message"`
	jsonRange
	Caption    string      `json:"caption,omitempty"`
	Labels     []jsonLabel `json:"labels,omitempty"`
	Hint       string      `json:"hint,omitempty"`
	Fix        *jsonFix    `json:"fix,omitempty"`
	More       bool        `json:"more,omitempty"`
	Unchecked  bool        `json:"unchecked,omitempty"`
	Unfinished bool        `json:"unfinished,omitempty"`
}

type jsonRange struct {
	Start     int `json:"start"`
	End       int `json:"end"`
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
}

type jsonLabel struct {
	File    string `json:"file"`
	Message string `json:"message"`
	jsonRange
}

type jsonFix struct {
	Message string     `json:"message"`
	Edits   []jsonEdit `json:"edits"`
	Sure    bool       `json:"sure,omitempty"`
}

type jsonEdit struct {
	Text string `json:"text"`
	jsonRange
}

func toJSON(d Diagnostic) jsonDiagnostic {
	if d.File == nil {
		d.File, d.Labels = new(source.File), nil
	}
	out := jsonDiagnostic{
		File: d.File.Name(), Severity: d.Severity.String(), Code: d.Code, Message: d.Message,
		jsonRange: rangeOf(d.File, d.Span), Caption: d.Caption, Hint: d.Hint,
		More: d.More, Unchecked: d.Unchecked, Unfinished: d.Unfinished,
	}
	for _, label := range d.Labels {
		file := cmp.Or(label.File, d.File)
		out.Labels = append(out.Labels, jsonLabel{file.Name(), label.Message, rangeOf(file, label.Span)})
	}
	if d.Fix != nil {
		out.Fix = &jsonFix{d.Fix.Message, make([]jsonEdit, len(d.Fix.Edits)), d.Fix.Sure}
		for i, edit := range d.Fix.Edits {
			out.Fix.Edits[i] = jsonEdit{edit.Text, rangeOf(d.File, edit.Span)}
		}
	}
	return out
}

func rangeOf(file *source.File, span source.Span) jsonRange {
	start, end := file.Position(span.Start), file.Position(span.End)
	return jsonRange{start.Offset, end.Offset, start.Line, start.Column, end.Line, end.Column}
}
