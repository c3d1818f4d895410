package diag_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

func TestSortKeepsFilesInOrder(t *testing.T) {
	z, a := source.NewFile("z", []byte("12")), source.NewFile("a", []byte("12"))
	at := func(f *source.File, i int) diag.Diagnostic { return diag.Errorf(f, source.NewSpan(i, i), "c", "m") }
	l := diag.List{at(z, 1), at(a, 1), at(z, 0), at(a, 0)}
	l.Sort()
	want := "z:1:1: error[c]: m\nz:1:2: error[c]: m\na:1:1: error[c]: m\na:1:2: error[c]: m"
	if l.Error() != want {
		t.Errorf("got\n%s", l)
	}
}

func TestTrim(t *testing.T) {
	a, b := source.NewFile("a", nil), source.NewFile("b", nil)
	var l diag.List
	for range diag.MaxErrors {
		l = append(l, diag.Diagnostic{File: a}, diag.Diagnostic{File: b})
	}
	l = append(l, diag.Diagnostic{File: a}, diag.Diagnostic{File: a, Severity: diag.Warning}).Trim()
	if len(l) != 2*diag.MaxErrors+1 {
		t.Fatalf("kept %d", len(l))
	}
	for i, d := range l {
		if d.More != (i == 2*diag.MaxErrors-2) {
			t.Errorf("diagnostic %d: More is %v", i, d.More)
		}
	}
}

func TestErrAndHasErrors(t *testing.T) {
	warnings := diag.List{{Severity: diag.Warning}}
	if (diag.List{}).Err() != nil || warnings.Err() != nil {
		t.Error("Err should be nil for a list without errors")
	}
	var first diag.Diagnostic
	var all diag.List
	err := fmt.Errorf("wrapped: %w", append(warnings, diag.Diagnostic{Code: "a"}, diag.Diagnostic{Code: "b"}).Err())
	if !errors.As(err, &first) || first.Code != "a" || !errors.As(err, &all) || len(all) != 3 {
		t.Errorf("errors.As found %v and %v", first, all)
	}
	if warnings.HasErrors() || !append(warnings, diag.Diagnostic{}).HasErrors() {
		t.Error("HasErrors should count errors and no warnings")
	}
}

func TestApply(t *testing.T) {
	edit := func(start, end int, text string) diag.Edit {
		return diag.Edit{Span: source.NewSpan(start, end), Text: text}
	}
	for want, edits := range map[string][]diag.Edit{
		"abcd":   {edit(3, 9, "outside"), edit(2, 1, "backwards")},
		"Xbc":    {edit(3, 4, ""), edit(0, 1, "X")},
		"a12Xcd": {edit(1, 2, "X"), edit(1, 1, "1"), edit(1, 1, "2")},
		"Xd":     {edit(0, 3, "X"), edit(2, 4, "overlapping")},
	} {
		if got := string(diag.Apply([]byte("abcd"), edits)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestApplicable(t *testing.T) {
	first, second := diag.Edit{Span: source.NewSpan(0, 3)}, diag.Edit{Span: source.NewSpan(2, 4)}
	made, skipped := diag.Applicable([]byte("abcd"), []diag.Edit{second, first})
	if len(made) != 1 || made[0] != first || len(skipped) != 1 || skipped[0] != second {
		t.Errorf("made %v, skipped %v", made, skipped)
	}
}

func TestEachFormSaysThatTheRestWasNotChecked(t *testing.T) {
	l := diag.List{{File: source.NewFile("f", nil), More: true, Unchecked: true}}
	var short, text, json strings.Builder
	if err := errors.Join(l.WriteShort(&short), l.WriteText(&text, false), l.WriteJSON(&json)); err != nil {
		t.Fatal(err)
	}
	for _, form := range []string{l.Error(), short.String(), text.String()} {
		if !strings.Contains(form, "f: the rest of the file was not checked") {
			t.Errorf("got %s", form)
		}
	}
	if !strings.Contains(json.String(), `"more":true,"unchecked":true`) {
		t.Errorf("got %s", &json)
	}
}

func TestUnfinished(t *testing.T) {
	l := diag.List{{Severity: diag.Warning}, {Unfinished: true}, {}}
	if l[:1].Unfinished() || !l[:2].Unfinished() || l.Unfinished() {
		t.Error("a list is unfinished if it has errors, and each of them is")
	}
}

func TestEscape(t *testing.T) {
	got, want := diag.Escape("é\\\uFFFD\t\x7f\u0085\u2028\u2066\xc3"), "é\\\uFFFD"+`\u{9}\u{7F}\u{85}\u{2028}\u{2066}\xC3`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
