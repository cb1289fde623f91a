package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cllint/cllint/internal/app/version"
)

// initialiseParams holds only what is used, so that a client's odd capabilities cannot get it refused.
type initialiseParams struct {
	ProcessID        *int                       `json:"processId"`
	RootURI          *uri.URI                   `json:"rootUri"`
	WorkspaceFolders []protocol.WorkspaceFolder `json:"workspaceFolders"`
	Capabilities     any                        `json:"capabilities"`
}

// abilities are those of a client's capabilities that change an answer.
type abilities struct {
	symbolTrees, labelOffsets, showsDocuments, refreshesHints, refreshesLenses bool
}

func (p *initialiseParams) has(capability string) bool {
	value := p.Capabilities
	for key := range strings.SplitSeq(capability, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value == true
}

func (s *server) initialise(ctx context.Context, params *initialiseParams) *protocol.InitializeResult {
	if params.ProcessID != nil {
		s.follow(ctx, *params.ProcessID)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, folder := range params.WorkspaceFolders {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	if params.RootURI != nil {
		s.folders = appendNew(s.folders, pathOf(*params.RootURI))
	}
	s.folders = slices.DeleteFunc(s.folders, func(folder string) bool { return folder == "" })
	s.initialised, s.client = true, abilities{
		symbolTrees:     params.has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
		labelOffsets:    params.has("textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport"),
		showsDocuments:  params.has("window.showDocument.support"),
		refreshesHints:  params.has("workspace.inlayHint.refreshSupport"),
		refreshesLenses: params.has("workspace.codeLens.refreshSupport"),
	}
	yes := protocol.Boolean(true)
	offered := protocol.ServerCapabilities{
		TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
		CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
		HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, RenameProvider: yes,
		DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, InlayHintProvider: yes,
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: triggers},
		SignatureHelpProvider:  &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		CodeLensProvider:       &protocol.CodeLensOptions{ResolveProvider: new(false)},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{showCommand}},
	}
	if params.has("textDocument.rename.prepareSupport") {
		offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "cllint", Version: protocol.NewOptional(version.String())}, Capabilities: offered,
	}
}

func (s *server) workspaceFolders() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.folders
}
