package lsp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/letlang-go/letc/diag"
)

// ErrNoShutdown says that the editor sent "exit", or that its process ended, without
// a "shutdown" first. For that the protocol asks for exit status 1.
var ErrNoShutdown = errors.New("the editor left without a shutdown")

// A session is the exchange with one editor.
type session struct {
	*Server
	inbox inbox
	out   io.Writer
	err   error // the first failure to write to out
	asked int64 // the id of our latest request

	methods    map[string]method // the requests that the server answers; nil until "initialize"
	isShutDown bool
	editorID   int // of its process, or 0

	// What the editor has said that it can take.
	textSupport      protocol.TextDocumentClientCapabilities
	workspaceSupport protocol.WorkspaceClientCapabilities

	dirty     bool                   // files may have changed since diagnostics were published
	published map[string]publication // by path
}

// Serve answers the messages on in until it ends, the editor sends "exit", or the
// process that the editor names as its own ends. A read of in may still be waiting
// when it returns. A Server serves only once.
func (s *Server) Serve(in io.Reader, out io.Writer) error {
	return (&session{Server: s, out: out}).run(in)
}

func (s *session) run(in io.Reader) error {
	const readAhead = 1 << 15 // messages
	s.inbox.queue = make(chan jsonrpc2.Message, readAhead)
	go s.inbox.fill(bufio.NewReader(in))
	defer s.flush()
	for seconds := time.Tick(time.Second); s.err == nil; {
		if len(s.inbox.queue) == 0 {
			s.flush()
		}
		select {
		case <-seconds:
			if s.editorHasEnded() {
				return s.exit()
			}
		case message := <-s.inbox.queue:
			switch request, isRequest := message.(jsonrpc2.RequestMessage); {
			case message == nil && s.inbox.err == io.EOF:
				return nil
			case message == nil:
				return fmt.Errorf("reading from the editor: %w", s.inbox.err)
			case isRequest && request.Method() == protocol.MethodExit:
				return s.exit()
			}
			s.handle(message)
		}
	}
	return s.err
}

// editorHasEnded looks for the editor's process. The input may stay open after
// that has gone, if another process has inherited the pipe.
func (s *session) editorHasEnded() bool {
	if s.editorID <= 0 {
		return false
	}
	editor, err := os.FindProcess(s.editorID)
	if err != nil {
		return true
	}
	defer editor.Release()
	return errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (s *session) exit() error {
	if !s.isShutDown {
		return ErrNoShutdown
	}
	return nil
}

// handle replies to a call, or acts on a notification. It ignores the editor's
// replies to the server's own requests.
func (s *session) handle(message jsonrpc2.Message) {
	switch message := message.(type) {
	case malformed:
		s.send(message.Response)
	case *jsonrpc2.Call:
		var result []byte
		err := s.guard(func() (err error) {
			result, err = s.call(message)
			return err
		})
		s.send(jsonrpc2.NewResponse(message.ID(), result, err))
	case *jsonrpc2.Notification:
		if changesFiles(message) {
			s.inbox.edits.Add(-1)
		}
		if s.methods != nil && !s.isShutDown {
			s.attempt(message.Method(), func() error { return s.notification(message.Method(), message.Params()) })
		}
	}
}

func (s *session) call(call *jsonrpc2.Call) ([]byte, error) {
	if _, isWanted := s.inbox.wanted.LoadAndDelete(call.ID()); !isWanted {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "the request was cancelled")
	}
	if s.inbox.edits.Load() == 0 { // diagnostics go first, unless they would be stale at once
		s.flush()
	}
	switch name := call.Method(); {
	case s.methods == nil && name == protocol.MethodInitialize:
		return answer(s.initialize)(call.Params())
	case s.methods == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.isShutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case name == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case name == protocol.MethodShutdown:
		s.isShutDown = true
		return []byte("null"), nil
	case s.methods[name] == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "%s does not support %s", s.Name, name)
	}
	return s.methods[call.Method()](call.Params())
}

func (s *session) notification(name string, params []byte) (err error) {
	switch name {
	case protocol.MethodInitialized:
		s.watchFiles()
	case protocol.MethodTextDocumentDidOpen, protocol.MethodTextDocumentDidChange, protocol.MethodTextDocumentDidClose:
		err = decodeFor(params, func(r *request) error { return s.updateDocument(name, r) })
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		err = decodeFor(params, s.didChangeFolders)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
	default:
		return nil
	}
	s.dirty = true
	return err
}

// decodeFor decodes the parameters for a handler, and calls it.
func decodeFor[P any](data []byte, handler func(*P) error) error {
	var params P
	if err := protocol.Unmarshal(data, &params); err != nil {
		return jsonrpc2.Errorf(jsonrpc2.InvalidParams, "invalid parameters: %v", err)
	}
	return handler(&params)
}

// A method turns a request's parameters into its result, both as JSON.
type method func(params []byte) ([]byte, error)

// answer returns the method that calls a handler.
func answer[P, R any](handler func(*P) (R, error)) method {
	return func(data []byte) (encoded []byte, err error) {
		err = decodeFor(data, func(params *P) error {
			result, err := handler(params)
			if err == nil {
				encoded = encode(result)
			}
			return err
		})
		return encoded, err
	}
}

// encode returns a value of the protocol as JSON. It is called under [session.guard].
func encode[T any](value T) []byte {
	data, err := protocol.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// guard turns a panic into an error, so that a fault in one answer does not end the server.
func (s *session) guard(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in %s: %v", s.Name, r)
		}
	}()
	return f()
}

// attempt does a task that has no request to answer, and logs any error with the editor.
func (s *session) attempt(task string, f func() error) {
	if err := s.guard(f); err != nil {
		params := protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: diag.Escape(task + ": " + err.Error())}
		s.send(jsonrpc2.NewNotification(protocol.MethodWindowLogMessage, encode(&params)))
	}
}

// flush publishes diagnostics, if any may have changed.
func (s *session) flush() {
	if s.dirty {
		s.dirty = false
		s.attempt("diagnostics", s.publish)
	}
}

// ask sends the editor a request, and does not wait for the reply.
func (s *session) ask(name string, params []byte) {
	s.asked++
	s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(s.asked), name, params))
}

func (s *session) send(message jsonrpc2.Message) {
	if body := jsonrpc2.AppendMessage(nil, message); s.err == nil {
		_, s.err = fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
}
