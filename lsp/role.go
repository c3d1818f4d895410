package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// A Role says what a piece of text is. It picks the text's colour, and the icon of a
// completion or of an entry in the outline.
type Role uint32

// The roles. Those from Plain on have no colour.
const (
	Keyword Role = iota
	Comment
	String
	Number
	Operator
	EnumMember
	Namespace
	Type
	TypeParameter
	Function
	Event
	Parameter
	Variable
	Property
	Regexp
	Plain
	Constant
	Struct
	Folder
)

// roles gives each role in the protocol's three vocabularies. If an editor lacks a
// kind that came after the protocol's first version, it gets that of the older role.
var roles = [...]struct {
	colour     string
	symbol     protocol.SymbolKind
	completion protocol.CompletionItemKind
	older      Role
}{
	Keyword:       {"keyword", protocol.SymbolKindConstant, protocol.CompletionItemKindKeyword, Keyword},
	Comment:       {"comment", protocol.SymbolKindString, protocol.CompletionItemKindText, Comment},
	String:        {"string", protocol.SymbolKindString, protocol.CompletionItemKindValue, String},
	Number:        {"number", protocol.SymbolKindNumber, protocol.CompletionItemKindValue, Number},
	Operator:      {"operator", protocol.SymbolKindOperator, protocol.CompletionItemKindOperator, Keyword},
	EnumMember:    {"enumMember", protocol.SymbolKindEnumMember, protocol.CompletionItemKindEnumMember, Number},
	Namespace:     {"namespace", protocol.SymbolKindNamespace, protocol.CompletionItemKindModule, Namespace},
	Type:          {"type", protocol.SymbolKindClass, protocol.CompletionItemKindClass, Type},
	TypeParameter: {"typeParameter", protocol.SymbolKindTypeParameter, protocol.CompletionItemKindTypeParameter, Type},
	Function:      {"function", protocol.SymbolKindFunction, protocol.CompletionItemKindFunction, Function},
	Event:         {"event", protocol.SymbolKindEvent, protocol.CompletionItemKindEvent, Function},
	Parameter:     {"parameter", protocol.SymbolKindVariable, protocol.CompletionItemKindVariable, Parameter},
	Variable:      {"variable", protocol.SymbolKindVariable, protocol.CompletionItemKindVariable, Variable},
	Property:      {"property", protocol.SymbolKindField, protocol.CompletionItemKindField, Property},
	Regexp:        {"regexp", protocol.SymbolKindString, protocol.CompletionItemKindValue, Regexp},
	Plain:         {"", protocol.SymbolKindString, protocol.CompletionItemKindText, Plain},
	Constant:      {"", protocol.SymbolKindConstant, protocol.CompletionItemKindConstant, Number},
	Struct:        {"", protocol.SymbolKindStruct, protocol.CompletionItemKindStruct, Type},
	Folder:        {"", protocol.SymbolKindFile, protocol.CompletionItemKindFolder, Namespace},
}

// RoleNames returns the protocol's name for each role that has a colour.
func RoleNames() (names []string) {
	for _, role := range roles[:Plain] {
		names = append(names, role.colour)
	}
	return names
}

func (s *session) symbolKind(role Role) protocol.SymbolKind {
	known := orZero(orZero(s.textSupport.DocumentSymbol).SymbolKind).ValueSet
	if kind := roles[role].symbol; kind <= protocol.SymbolKindArray || slices.Contains(known, kind) {
		return kind
	}
	return roles[roles[role].older].symbol
}

func (s *session) completionKind(role Role) protocol.CompletionItemKind {
	known := orZero(orZero(s.textSupport.Completion).CompletionItemKind).ValueSet
	if kind := roles[role].completion; kind <= protocol.CompletionItemKindReference || slices.Contains(known, kind) {
		return kind
	}
	return roles[roles[role].older].completion
}
