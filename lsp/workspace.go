package lsp

import (
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

// A workspace is the editor's folders and open documents.
type workspace struct {
	parser    parse.Func // or nil
	folders   []string
	home      string               // the first of the folders at the start; or empty, for the working folder
	documents map[string]*document // by path
}

// Folders returns the editor's root folders.
func (w *workspace) Folders() []string { return w.folders }

// Open returns the paths of the open documents, in a fixed order.
func (w *workspace) Open() []string { return slices.Sorted(maps.Keys(w.documents)) }

// SetParser changes the parser, as when a grammar has been loaded again. The parser may
// return a nil tree for a file that is not in its language.
func (w *workspace) SetParser(parser parse.Func) {
	w.parser = parser
	for _, doc := range w.documents {
		doc.text = Text{}
	}
}

// Read returns an open document, or else the file on disk. A document has the
// same File and Tree until it changes.
func (w *workspace) Read(path string) (Text, error) {
	if doc := w.documents[path]; doc != nil {
		if doc.text.File == nil {
			doc.text = w.parsed(path, source.NewFile(path, []byte(strings.Join(doc.lines, ""))))
		}
		return doc.text, nil
	}
	file, err := source.ReadFile(path)
	if err != nil {
		return Text{}, err
	}
	return w.parsed(path, file), nil
}

func (w *workspace) parsed(path string, file *source.File) Text {
	t := Text{Path: path, File: file}
	if w.parser != nil {
		t.Tree, t.Errors = w.parser(file)
	}
	return t
}

// pathOf returns the file that a URI stands for. A buffer that has no file is
// given a name in the home folder, so that the files it names are sought there.
func (w *workspace) pathOf(u uri.URI) (string, error) {
	parsed, err := uri.ParseStrict(string(u))
	if err != nil {
		return "", jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%q is not a document's URI", u)
	}
	if parsed.IsFile() {
		return filepath.Abs(parsed.FsPath())
	}
	return filepath.Abs(filepath.Join(w.home, url.QueryEscape(string(parsed))))
}

// requested returns the document that a request names, which need not be open.
func (w *workspace) requested(u uri.URI) (editorFile, error) {
	path, err := w.pathOf(u)
	if err != nil {
		return editorFile{}, err
	}
	if w.documents[path] == nil && !files.IsRegular(path) {
		return editorFile{}, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s is not open, and is no file", u)
	}
	text, err := w.Read(path)
	if err != nil {
		return editorFile{}, Refuse("%v", err)
	}
	return w.editorFileOf(text), nil
}

// An editorFile is a text with its URI and its positions, as the editor has them.
type editorFile struct {
	Text
	mapper
	uri      uri.URI
	document *document // nil unless it is open
}

func (w *workspace) editorFileOf(t Text) editorFile {
	if doc := w.documents[t.Path]; doc != nil {
		return editorFile{t, bufferMapper(t.File), doc.uri, doc}
	}
	return editorFile{t, mapper{file: t.File}, uri.File(t.Path), nil}
}

func (p editorFile) cursor(at protocol.Position) Cursor { return Cursor{p.Text, p.offset(at)} }

func (p editorFile) location(span source.Span) protocol.Location {
	return protocol.Location{URI: p.uri, Range: p.rangeOf(span)}
}

// updateDocument opens, changes or closes a document, as a method says.
func (w *workspace) updateDocument(method string, r *request) error {
	item := r.TextDocument
	path, err := w.pathOf(uri.URI(item.URI))
	switch doc := w.documents[path]; {
	case err != nil:
		return err
	case method == protocol.MethodTextDocumentDidOpen:
		w.documents[path] = &document{uri: uri.URI(item.URI), version: item.Version, lines: splitLines(item.Text)}
	case method == protocol.MethodTextDocumentDidClose:
		delete(w.documents, path)
	case doc == nil:
		return Refuse("%s is not open", item.URI)
	default:
		doc.version, doc.text = item.Version, Text{}
		for _, change := range r.ContentChanges {
			if change.Range == nil {
				doc.lines = splitLines(change.Text)
			} else {
				doc.replace(*change.Range, change.Text)
			}
		}
	}
	return nil
}

func (w *workspace) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, gone := range params.Event.Removed {
		if path, err := w.pathOf(gone.URI); err == nil {
			w.folders = slices.DeleteFunc(w.folders, func(folder string) bool { return folder == path })
		}
	}
	w.addFolders(params.Event.Added)
	return nil
}

func (w *workspace) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path, err := w.pathOf(folder.URI); err == nil {
			w.folders = append(w.folders, path)
		}
	}
}
