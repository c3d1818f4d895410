package play

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/letlang-go/letc/examples"
	"github.com/letlang-go/letc/source"
)

// A Document is a grammar and an input that the page offers.
type Document struct {
	Title     string `json:"title"`
	Name      string `json:"name"` // of the grammar's file, without its folder
	Path      string `json:"path"` // the page stores edits under this and InputName, so an example's must never change
	InputName string `json:"inputName"`
	OldKey    string `json:"oldKey"` // under which the first release stored edits
	IsExample bool   `json:"isExample"`
	Grammar   string `json:"grammar"` // as saved
	Input     string `json:"input"`
	Start     string `json:"start"`
}

// NewDocument returns the document of two files, or an error if the page cannot show them.
func NewDocument(grammar, input *source.File, start string) (Document, error) {
	for _, file := range []*source.File{grammar, input} {
		if len(file.Text()) > maxText {
			return Document{}, fmt.Errorf("%s: %w", file.Name(), errTooLarge)
		}
		if !utf8.ValidString(file.Text()) {
			return Document{}, fmt.Errorf("%s is not UTF-8, so the page cannot show it", file.Name())
		}
	}
	name := filepath.Base(grammar.Name())
	oldKey := fmt.Sprintf("%s-%x", name, xxhash.Sum64String(grammar.Text()+"\x00"+input.Text()+"\x00"+start))
	absolute, err := filepath.Abs(grammar.Name())
	return Document{
		Title: name, Name: name, Path: absolute, InputName: filepath.Base(input.Name()), OldKey: oldKey,
		Grammar: grammar.Text(), Input: input.Text(), Start: start,
	}, err
}

// Examples returns the documents that are built in. The last is blank.
func Examples() ([]Document, error) {
	all := []Document{
		{Title: "A tiny language", Path: "tiny/tiny.y", OldKey: "tiny.y-2737583e26e91767"},
		{Title: "JSON", Path: "jsontree/json.y", OldKey: "json.y-d65da2f3ee5ce2fe"},
		{Title: "SQL", Path: "sql/sql.y", OldKey: "sql.y-972c3f45b2056c4c"},
		{Title: "Configuration", Path: "config/config.y", OldKey: "config.y-b0355f9f44b44bce"},
		{Title: "Python", Path: "python/python.y", OldKey: "python.y-55cc294b69c14cf"},
		{Title: "Go", Path: "golang/go.y"},
		{Title: "JavaScript", Path: "javascript/javascript.y"},
		{Title: "Two conflicts", Path: "dangling/dangling.y", OldKey: "dangling.y-813763fd1ad51499"},
	}
	for i := range all {
		d := &all[i]
		grammar, err := fs.ReadFile(examples.Files, d.Path)
		if err != nil {
			return nil, err
		}
		input, err := fs.ReadFile(examples.Files, path.Dir(d.Path)+"/testdata/sample.txt")
		if err != nil {
			return nil, err
		}
		d.Name, d.IsExample, d.Grammar, d.Input = path.Base(d.Path), true, string(grammar), string(input)
	}
	return append(all, Document{Title: "Blank", Name: "grammar.y", Path: "blank"}), nil
}
