package lsp

import (
	"errors"
	"os"
	"syscall"
	"time"

	"go.lsp.dev/protocol"
)

const yes = protocol.Boolean(true)

func (s *session) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase, s.client = running, clientOf(params.Capabilities)
	folders, _ := params.WorkspaceFolders.Get()
	//lint:ignore SA1019 some editors send nothing else
	if root := params.RootURI; len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)
	if len(s.folders) > 0 {
		s.home = s.folders[0]
	}
	if editor := orZero(params.ProcessID); editor > 0 {
		go s.watchEditor(int(editor))
	}

	can := protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKindUTF16,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
	s.methods = map[string]method{}
	s.offerFixes(&can)
	s.offerFeatures(&can)
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: s.Name, Version: protocol.NewOptional(s.Version)},
		Capabilities: can,
	}, nil
}

// watchEditor ends the session once the editor's process has gone. The input may
// stay open after that, if another process has inherited the pipe.
func (s *session) watchEditor(pid int) {
	editor, err := os.FindProcess(pid)
	for ; err == nil; time.Sleep(time.Second) {
		if s.hasEnded.Load() || errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone) {
			editor.Release()
			break
		}
	}
	s.inbox.put(incoming{isOrphaned: true})
}

func (s *session) offerFixes(can *protocol.ServerCapabilities) {
	if s.client.actionLiterals {
		can.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}
		route(s, protocol.MethodTextDocumentCodeAction, s.codeActions)
		return
	}
	can.CodeActionProvider = yes
	can.ExecuteCommandProvider = protocol.ExecuteCommandOptions{Commands: []string{s.fixCommand()}}
	route(s, protocol.MethodTextDocumentCodeAction, s.fixCommands)
	s.methods[protocol.MethodWorkspaceExecuteCommand] = answer(s.executeCommand)
}

// offerFeatures declares each feature that the server has, and routes its requests.
func (s *session) offerFeatures(can *protocol.ServerCapabilities) {
	if s.Hover != nil {
		can.HoverProvider = route(s, protocol.MethodTextDocumentHover, s.hover)
	}
	if s.Definition != nil {
		can.DefinitionProvider = route(s, protocol.MethodTextDocumentDefinition, s.definition)
	}
	if s.References != nil {
		can.ReferencesProvider = route(s, protocol.MethodTextDocumentReferences, s.references)
	}
	if s.Highlights != nil {
		can.DocumentHighlightProvider = route(s, protocol.MethodTextDocumentDocumentHighlight, s.highlights)
	}
	if s.Rename != nil {
		can.RenameProvider = route(s, protocol.MethodTextDocumentRename, s.rename)
	}
	if s.Rename != nil && s.Renamable != nil {
		route(s, protocol.MethodTextDocumentPrepareRename, s.prepareRename)
		if s.client.preparesRename {
			can.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
		}
	}
	if s.Complete != nil {
		can.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: s.Triggers}
		route(s, protocol.MethodTextDocumentCompletion, s.completion)
	}
	if s.Select != nil {
		can.SelectionRangeProvider = route(s, protocol.MethodTextDocumentSelectionRange, s.selectionRanges)
	}
	if s.Symbols != nil {
		can.DocumentSymbolProvider = route(s, protocol.MethodTextDocumentDocumentSymbol, s.documentSymbols)
	}
	if s.Colours != nil {
		legend := protocol.SemanticTokensLegend{TokenTypes: RoleNames(), TokenModifiers: modifierNames}
		can.SemanticTokensProvider = &protocol.SemanticTokensOptions{Legend: legend, Full: yes, Range: yes}
		route(s, protocol.MethodTextDocumentSemanticTokensFull, s.semanticTokens)
		route(s, protocol.MethodTextDocumentSemanticTokensRange, s.semanticTokens)
	}
	if s.Folds != nil {
		can.FoldingRangeProvider = route(s, protocol.MethodTextDocumentFoldingRange, s.foldingRanges)
	}
	if s.Format != nil {
		can.DocumentFormattingProvider = route(s, protocol.MethodTextDocumentFormatting, s.formatting)
	}
}

// A request holds the parameters of any request about a document. Each method uses some.
type request struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Position     protocol.Position               `json:"position"`
	Positions    []protocol.Position             `json:"positions"`
	Range        *protocol.Range                 `json:"range"`
	NewName      string                          `json:"newName"`
	Context      struct {
		IncludeDeclaration bool                           `json:"includeDeclaration"`
		TriggerKind        protocol.CompletionTriggerKind `json:"triggerKind"`
		Only               []protocol.CodeActionKind      `json:"only"`
	} `json:"context"`
}

// route has a handler answer a method about a document. It returns the capability's value.
func route[R any](s *session, name string, handler func(editorFile, *request) (R, error)) protocol.Boolean {
	s.methods[name] = answer(func(r *request) (result R, err error) {
		p, err := s.requested(r.TextDocument)
		if err != nil {
			return result, err
		}
		return handler(p, r)
	})
	return yes
}

// watchFiles asks to hear of changes on disk. Answers are current without that,
// but diagnostics would wait for the next edit.
func (s *session) watchFiles() error {
	if !s.client.watchesFiles || len(s.Watch) == 0 {
		return nil
	}
	var watch protocol.DidChangeWatchedFilesRegistrationOptions
	for _, glob := range s.Watch {
		watch.Watchers = append(watch.Watchers, protocol.FileSystemWatcher{GlobPattern: protocol.Pattern(glob)})
	}
	options, err := protocol.Marshal(&watch)
	if err != nil {
		return err
	}
	return ask(s, protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID:              "sources",
		Method:          protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: options,
	}}})
}
