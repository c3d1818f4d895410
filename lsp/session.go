package lsp

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// ErrNoShutdown says that the editor sent "exit", or that its process ended, without
// a "shutdown" first. For that the protocol asks for exit status 1.
var ErrNoShutdown = errors.New("the editor left without a shutdown")

// Serve answers the messages on in until it ends, the editor sends "exit", or the
// process that the editor names as its own ends. A read of in may still be waiting
// when it returns. A Server serves only once.
func (s *Server) Serve(in io.Reader, out io.Writer) error {
	return (&session{Server: s, inbox: newInbox(in), out: out}).run()
}

func (s *session) run() error {
	defer s.hasEnded.Store(true)
	for s.err == nil {
		if messages, _ := s.inbox.waiting(); messages == 0 {
			s.flush()
		}
		next := s.inbox.take()
		switch {
		case next.err == io.EOF:
			s.flush()
			return s.err
		case next.err != nil:
			return fmt.Errorf("reading from the editor: %w", next.err)
		case next.refusal != nil:
			s.send(next.refusal)
		case next.isOrphaned || isExit(next.message):
			return s.exit()
		default:
			s.handle(next)
		}
	}
	return s.err
}

type phase uint8

const (
	starting phase = iota // until "initialize"
	running
	stopping // after "shutdown"
)

// A session is the exchange with one editor.
type session struct {
	*Server
	hasEnded atomic.Bool
	inbox    *inbox
	out      io.Writer
	err      error // the first failure to write to out
	phase    phase
	client   client
	methods  map[string]method // the requests that the server answers
	asked    int64             // the id of our latest request

	dirty     bool                   // files may have changed since diagnostics were published
	published map[string]publication // by path
}

func isExit(message jsonrpc2.Message) bool {
	request, ok := message.(jsonrpc2.RequestMessage)
	return ok && request.Method() == protocol.MethodExit
}

func (s *session) exit() error {
	s.flush()
	if s.phase != stopping {
		return ErrNoShutdown
	}
	return nil
}

// handle replies to a call, or acts on a notification. It ignores the editor's
// replies to the server's own requests.
func (s *session) handle(next incoming) {
	switch message := next.message.(type) {
	case *jsonrpc2.Call:
		if next.cancelled {
			err := jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "the request was cancelled")
			s.send(jsonrpc2.NewResponse(message.ID(), nil, err))
		} else {
			s.reply(message)
		}
	case *jsonrpc2.Notification:
		if s.phase == running {
			s.log(message.Method(), s.guard(func() error { return s.notification(message.Method(), message.Params()) }))
		}
	}
}

// reply answers a call. Diagnostics go first, unless they would be stale at once.
func (s *session) reply(call *jsonrpc2.Call) {
	if _, edits := s.inbox.waiting(); edits == 0 {
		s.flush()
	}
	var result []byte
	err := s.guard(func() (err error) {
		result, err = s.call(call.Method(), call.Params())
		return err
	})
	s.send(jsonrpc2.NewResponse(call.ID(), result, err))
}

func (s *session) call(name string, params []byte) ([]byte, error) {
	switch {
	case s.phase == starting && name == protocol.MethodInitialize:
		return answer(s.initialize)(params)
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == stopping:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case name == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case name == protocol.MethodShutdown:
		s.phase = stopping
		return []byte("null"), nil
	case s.methods[name] == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "%s does not support %s", s.Name, name)
	}
	return s.methods[name](params)
}

func (s *session) notification(name string, params []byte) error {
	switch name {
	case protocol.MethodInitialized:
		return s.watchFiles()
	case protocol.MethodTextDocumentDidOpen:
		s.dirty = true
		return act(params, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		s.dirty = true
		return act(params, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		s.dirty = true
		return act(params, s.didClose)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		s.dirty = true
		return act(params, s.didChangeFolders)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.dirty = true
	}
	return nil
}

// act decodes the parameters for a handler, and calls it.
func act[P any](data []byte, handler func(*P) error) error {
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
		err = act(data, func(params *P) error {
			result, err := handler(params)
			if err == nil {
				encoded, err = protocol.Marshal(result)
			}
			return err
		})
		return encoded, err
	}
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

// flush publishes diagnostics, if any may have changed.
func (s *session) flush() {
	if s.dirty {
		s.dirty = false
		s.log("diagnostics", s.guard(s.publish))
	}
}

// log tells the client of an error, if there is one, that has no request to answer.
func (s *session) log(task string, err error) {
	if err != nil {
		params := protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: task + ": " + err.Error()}
		_ = notify(s, protocol.MethodWindowLogMessage, &params) // there is nowhere else to say it
	}
}

func notify[P any](s *session, name string, params *P) error {
	data, err := protocol.Marshal(params)
	if err == nil {
		s.send(jsonrpc2.NewNotification(name, data))
	}
	return err
}

// ask sends the client a request, and does not wait for the reply.
func ask[P any](s *session, name string, params *P) error {
	data, err := protocol.Marshal(params)
	if err == nil {
		s.asked++
		s.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(s.asked), name, data))
	}
	return err
}

func (s *session) send(message jsonrpc2.Message) {
	if s.err == nil {
		s.err = transmit(s.out, message)
	}
}
