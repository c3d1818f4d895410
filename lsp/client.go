package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// A client is what the editor has said that it can take. The zero client takes
// only what the protocol's first version had.
type client struct {
	watchesFiles, appliesEdits bool

	markdown                    bool // in a hover
	relatedInformation, fades   bool // in a diagnostic
	actionLiterals, prefersFix  bool
	preparesRename, nestSymbols bool

	symbolKinds     []protocol.SymbolKind
	completionKinds []protocol.CompletionItemKind
	tokenTypes      []string // empty if it has not said
	foldLimit       *uint32
}

func clientOf(c protocol.ClientCapabilities) client {
	workspace, text := orZero(c.Workspace), orZero(c.TextDocument)
	diagnostics, actions, symbols := orZero(text.PublishDiagnostics), orZero(text.CodeAction), orZero(text.DocumentSymbol)
	return client{
		watchesFiles:       orZero(orZero(workspace.DidChangeWatchedFiles).DynamicRegistration),
		appliesEdits:       orZero(workspace.ApplyEdit),
		markdown:           slices.Contains(orZero(text.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		relatedInformation: orZero(diagnostics.RelatedInformation),
		fades:              slices.Contains(diagnostics.TagSupport.ValueSet, protocol.DiagnosticTagUnnecessary),
		actionLiterals:     actions.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil,
		prefersFix:         orZero(actions.IsPreferredSupport),
		preparesRename:     orZero(orZero(text.Rename).PrepareSupport),
		nestSymbols:        orZero(symbols.HierarchicalDocumentSymbolSupport),
		symbolKinds:        orZero(symbols.SymbolKind).ValueSet,
		completionKinds:    orZero(orZero(text.Completion).CompletionItemKind).ValueSet,
		tokenTypes:         text.SemanticTokens.TokenTypes,
		foldLimit:          orZero(text.FoldingRange).RangeLimit,
	}
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
