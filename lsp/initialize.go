package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const yes = protocol.Boolean(true)

func (s *session) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.methods, s.documents, s.editorID = map[string]method{}, map[string]*document{}, int(orZero(params.ProcessID))
	s.textSupport, s.workspaceSupport = orZero(params.Capabilities.TextDocument), orZero(params.Capabilities.Workspace)
	folders, _ := params.WorkspaceFolders.Get()
	//lint:ignore SA1019 some editors send nothing else
	if root := params.RootURI; len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)
	if len(s.folders) > 0 {
		s.home = s.folders[0]
	}
	info := protocol.ServerInfo{Name: s.Name, Version: protocol.NewOptional(s.Version)}
	return &protocol.InitializeResult{ServerInfo: info, Capabilities: s.offer()}, nil
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// offer routes the requests for each feature that the server has, and declares those features.
func (s *session) offer() protocol.ServerCapabilities {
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
		HoverProvider:              route(s, s.Hover != nil, "hover", s.hover),
		DefinitionProvider:         route(s, s.Definition != nil, "definition", s.definition),
		ReferencesProvider:         route(s, s.References != nil, "references", s.references),
		DocumentHighlightProvider:  route(s, s.References != nil, "documentHighlight", s.highlights),
		RenameProvider:             route(s, s.Rename != nil, "rename", s.rename),
		SelectionRangeProvider:     route(s, s.Select != nil, "selectionRange", s.selectionRanges),
		DocumentSymbolProvider:     route(s, s.Symbols != nil, "documentSymbol", s.documentSymbols),
		FoldingRangeProvider:       route(s, s.Folds != nil, "foldingRange", s.foldingRanges),
		DocumentFormattingProvider: route(s, s.Format != nil, "formatting", s.formatting),
	}
	if route(s, s.Rename != nil && s.Renamable != nil, "prepareRename", s.prepareRename) == yes && orZero(orZero(s.textSupport.Rename).PrepareSupport) {
		can.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	if route(s, s.Complete != nil, "completion", s.completion) {
		can.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: s.Triggers}
	}
	if route(s, s.Colours != nil, "semanticTokens/full", s.semanticTokens) {
		legend := protocol.SemanticTokensLegend{TokenTypes: RoleNames(), TokenModifiers: modifierNames}
		can.SemanticTokensProvider = &protocol.SemanticTokensOptions{Legend: legend, Full: yes, Range: route(s, true, "semanticTokens/range", s.semanticTokens)}
	}
	if route(s, orZero(s.textSupport.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet != nil, "codeAction", s.codeActions) {
		can.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}
	} else {
		can.CodeActionProvider = route(s, true, "codeAction", s.fixCommands)
		can.ExecuteCommandProvider = protocol.ExecuteCommandOptions{Commands: []string{s.fixCommand()}}
		s.methods[protocol.MethodWorkspaceExecuteCommand] = answer(s.executeCommand)
	}
	return can
}

// A request holds the parameters of any message about a document. Each method uses some.
type request struct {
	TextDocument struct {
		URI     string `json:"uri"` // as it was spelled, since some editors compare URIs as text
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"` // nil for the whole text
		Text  string          `json:"text"`
	} `json:"contentChanges"`
	Position  protocol.Position   `json:"position"`
	Positions []protocol.Position `json:"positions"`
	Range     *protocol.Range     `json:"range"`
	NewName   string              `json:"newName"`
	Context   struct {
		IncludeDeclaration bool                           `json:"includeDeclaration"`
		TriggerKind        protocol.CompletionTriggerKind `json:"triggerKind"`
		Only               []protocol.CodeActionKind      `json:"only"`
	} `json:"context"`
}

// route has a handler answer a method about a document, if the feature is offered. It reports whether it is.
func route[R any](s *session, isOffered bool, name string, handler func(editorFile, *request) (R, error)) protocol.Boolean {
	if isOffered {
		s.methods["textDocument/"+name] = answer(func(r *request) (result R, err error) {
			p, err := s.requested(uri.URI(r.TextDocument.URI))
			if err == nil && s.Prepare != nil {
				err = s.Prepare(p.Text)
			}
			if err != nil {
				return result, err
			}
			return handler(p, r)
		})
	}
	return protocol.Boolean(isOffered)
}

// watchFiles asks to hear of changes on disk. Answers are current without that,
// but diagnostics would wait for the next edit.
func (s *session) watchFiles() {
	if !orZero(orZero(s.workspaceSupport.DidChangeWatchedFiles).DynamicRegistration) || len(s.Watch) == 0 {
		return
	}
	var watch protocol.DidChangeWatchedFilesRegistrationOptions
	for _, glob := range s.Watch {
		watch.Watchers = append(watch.Watchers, protocol.FileSystemWatcher{GlobPattern: protocol.Pattern(glob)})
	}
	sources := protocol.Registration{ID: "sources", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: encode(&watch)}
	s.ask(protocol.MethodClientRegisterCapability, encode(&protocol.RegistrationParams{Registrations: []protocol.Registration{sources}}))
}
