package lsp

import (
	"bufio"
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// An inbox reads ahead of the session, so that a cancellation is seen before its request runs.
type inbox struct {
	queue  chan jsonrpc2.Message // closed once the input ends
	err    error                 // why it has ended
	edits  atomic.Int32          // how many in the queue change files
	wanted sync.Map              // the ids of the calls in the queue that are not cancelled
}

// A malformed is queued in place of a message that cannot be decoded. It holds the error to send back.
type malformed struct{ *jsonrpc2.Response }

// fill reads messages until the input ends or fails.
func (box *inbox) fill(in *bufio.Reader) {
	defer close(box.queue)
	for {
		var body []byte
		if body, box.err = readBody(in); box.err != nil {
			return
		}
		next, err := jsonrpc2.DecodeMessage(body)
		if err != nil { // with its id, the sender of an invalid request does not wait for ever
			next = malformed{jsonrpc2.NewResponse(idIn(body), nil, err)}
		}
		switch message := next.(type) {
		case *jsonrpc2.Call:
			box.wanted.Store(message.ID(), true)
		case *jsonrpc2.Notification:
			if message.Method() == protocol.MethodCancelRequest {
				box.wanted.Delete(idIn(message.Params()))
			} else if changesFiles(message) {
				box.edits.Add(1)
			}
		}
		box.queue <- next
	}
}

func changesFiles(n *jsonrpc2.Notification) bool {
	return n.Method() == protocol.MethodTextDocumentDidChange || n.Method() == protocol.MethodWorkspaceDidChangeWatchedFiles
}

// readBody reads the next message. If the header gives no length, it returns an empty body, and the real
// one is read as the start of the next header. jsonrpc2's own reader would end the session there.
func readBody(in *bufio.Reader) ([]byte, error) {
	var length int64
	for isInHeader := false; ; {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" && isInHeader {
			break
		}
		isInHeader = line != ""
		if _, number, isLength := strings.Cut(line, "content-length:"); isLength {
			length, _ = strconv.ParseInt(strings.TrimSpace(number), 10, 64)
		}
	}
	body, err := io.ReadAll(io.LimitReader(in, length)) // grows only as bytes arrive
	if err == nil && int64(len(body)) < length {
		err = io.ErrUnexpectedEOF
	}
	return body, err
}

// idIn returns the "id" of a JSON object, or else the null id.
func idIn(object []byte) jsonrpc2.ID {
	var number struct{ ID *int64 }
	if json.Unmarshal(object, &number) == nil && number.ID != nil {
		return jsonrpc2.NewNumberID(*number.ID)
	}
	var text struct{ ID *string }
	if json.Unmarshal(object, &text) == nil && text.ID != nil {
		return jsonrpc2.NewStringID(*text.ID)
	}
	return jsonrpc2.ID{}
}
