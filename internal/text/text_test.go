package text_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

func edit(start, end int, text string) diag.Edit {
	return diag.Edit{Span: source.NewSpan(start, end), Text: text}
}

func TestOriginal(t *testing.T) {
	file := source.NewFile("f", []byte("..ab cd ef.."))
	e := text.Apply(file, source.NewSpan(2, 10), []diag.Edit{edit(5, 7, "XYZ"), edit(2, 2, "("), edit(8, 9, ""), edit(0, 1, "outside")})
	if e.Text != "(ab XYZ f" {
		t.Fatalf("got %q", e.Text)
	}
	for part, want := range map[string]string{"(": "", "ab": "ab", "Y": "cd", "b X": "b cd", "f": "f", "Z ": "cd ", e.Text: "ab cd ef"} {
		start := strings.Index(e.Text, part)
		if got := file.Slice(e.Original(source.NewSpan(start, start+len(part)))); got != want {
			t.Errorf("%q comes from %q, want %q", part, got, want)
		}
	}
}

// Each byte of the file is unique, so that the text itself shows where it went.
func TestKeptBytesMapBothWays(t *testing.T) {
	file := source.NewFile("f", []byte("abcdefghijklmnop"))
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var edits []diag.Edit
		for range r.IntN(5) {
			start := r.IntN(17)
			edits = append(edits, edit(start, start+r.IntN(3), "..."[:r.IntN(4)]))
		}
		e := text.Apply(file, text.Whole(file), edits)
		kept := ""
		for piece := range e.Kept(source.NewSpan(0, len(e.Text))) {
			for at := piece.Span.Start; at < piece.Span.End; at++ {
				from := source.Span{Start: at + piece.Shift, End: at + piece.Shift + 1}
				if e.Original(source.Span{Start: at, End: at + 1}) != from || e.Offset(from.Start) != at {
					t.Fatalf("%v: byte %d of %q does not map to %v and back", edits, at, e.Text, from)
				}
				kept += file.Slice(from)
			}
		}
		if kept != strings.ReplaceAll(e.Text, ".", "") {
			t.Fatalf("%v: kept %q of %q", edits, kept, e.Text)
		}
	}
}

func TestApart(t *testing.T) {
	file := source.NewFile("f", []byte("é&&b"))
	for written, want := range map[string]string{"and": " and ", "+": "+", "": " ", "-1": "-1 "} {
		if got := text.Apart(file, source.NewSpan(2, 4), written); got != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	file := source.NewFile("f", []byte("\uFEFFa\r\n\t b\r\n"))
	if got := []string{file.Slice(text.LineAt(file, 0)), text.Indent(file, 9), text.Newline(file)}; !slices.Equal(got, []string{"a", "\t ", "\r\n"}) {
		t.Errorf("got %q", got)
	}
	if got := text.Newline(source.NewFile("f", []byte("a"))); got != "\n" {
		t.Errorf("a file of one line: got %q", got)
	}
}

func TestTypos(t *testing.T) {
	for typed, want := range map[string]int{
		"select": 0, "SELECT": 0, "selcet": 1, "selct": 1, "sélect": 1, "sellect": 1, "slct": 2, "esletc": 2, "sct": 3, "update": 3, "": 3,
	} {
		if got := text.Typos(typed, "select", 2); got != want || text.Typos("select", typed, 2) != want {
			t.Errorf("%q: got %d, want %d", typed, got, want)
		}
	}
	for length, want := range map[int]int{79: 1, 80: 1, 81: 3} {
		if got := text.Typos(strings.Repeat("a", length), strings.Repeat("a", length-1), 2); got != want {
			t.Errorf("a word of %d letters: got %d, want %d", length, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"x", "len", "lent", "left", "Name", "expression"}
	for typed, want := range map[string]string{"y": "", "X": "x", "let": "left", "name": "Name", "expresoin": "expression", "other": "", "len": "lent", "": ""} {
		if got, _ := text.Nearest(typed, slices.Values(known)); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
