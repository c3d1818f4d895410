package lsp

import (
	"bufio"
	"encoding/json"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// An inbox holds the messages that have arrived and are still to be handled. It has
// no limit on its size, so that reading never waits, and a cancellation is seen before its request runs.
type inbox struct {
	mu        sync.Mutex
	arrived   sync.Cond
	queue     []incoming
	edits     int                  // how many in the queue change files
	cancelled map[jsonrpc2.ID]bool // has an entry for each call in the queue
}

// newInbox starts reading in, until it ends or fails.
func newInbox(in io.Reader) *inbox {
	box := &inbox{cancelled: map[jsonrpc2.ID]bool{}}
	box.arrived.L = &box.mu
	go func() {
		reader := bufio.NewReader(in)
		for {
			next := receive(reader)
			box.put(next)
			if next.err != nil {
				return
			}
		}
	}()
	return box
}

func (box *inbox) put(next incoming) {
	box.mu.Lock()
	defer box.mu.Unlock()
	switch message := next.message.(type) {
	case *jsonrpc2.Call:
		box.cancelled[message.ID()] = false
	case *jsonrpc2.Notification:
		if message.Method() == protocol.MethodCancelRequest {
			box.cancel(idIn(message.Params()))
			return
		}
	}
	if changesFiles(next.message) {
		box.edits++
	}
	box.queue = append(box.queue, next)
	box.arrived.Signal()
}

func (box *inbox) cancel(id jsonrpc2.ID) {
	if _, queued := box.cancelled[id]; queued {
		box.cancelled[id] = true
	}
}

// take waits for the next message.
func (box *inbox) take() incoming {
	box.mu.Lock()
	defer box.mu.Unlock()
	for len(box.queue) == 0 {
		box.arrived.Wait()
	}
	next := box.queue[0]
	box.queue[0] = incoming{} // lets its text be collected
	box.queue = box.queue[1:]
	if changesFiles(next.message) {
		box.edits--
	}
	if call, ok := next.message.(*jsonrpc2.Call); ok {
		next.cancelled = box.cancelled[call.ID()]
		delete(box.cancelled, call.ID())
	}
	return next
}

// waiting counts the messages in the queue, and those of them that change files.
func (box *inbox) waiting() (messages, edits int) {
	box.mu.Lock()
	defer box.mu.Unlock()
	return len(box.queue), box.edits
}

func changesFiles(message jsonrpc2.Message) bool {
	notice, ok := message.(*jsonrpc2.Notification)
	return ok && (notice.Method() == protocol.MethodTextDocumentDidChange || notice.Method() == protocol.MethodWorkspaceDidChangeWatchedFiles)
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
