package lsp

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"go.lsp.dev/jsonrpc2"
)

// An incoming is a message from the client, or the reason that there is none.
type incoming struct {
	message jsonrpc2.Message // for a malformed message, nil
	refusal jsonrpc2.Message // for a malformed message, the error to send back
	err     error            // the input has ended or failed

	isOrphaned bool // there is no message, as the editor's process has ended
	cancelled  bool // it is a call whose answer is no longer wanted
}

// receive reads the next message. It goes on after a malformed one, where
// jsonrpc2's own connection would close.
func receive(in *bufio.Reader) incoming {
	length, err := readHeader(in)
	if err != nil {
		return incoming{err: err}
	}
	if length < 0 {
		err := jsonrpc2.NewError(jsonrpc2.ParseError, "the header has no valid Content-Length")
		return incoming{refusal: jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)}
	}
	body, err := io.ReadAll(io.LimitReader(in, length)) // grows only as bytes arrive
	if err != nil {
		return incoming{err: err}
	}
	if int64(len(body)) < length {
		return incoming{err: io.ErrUnexpectedEOF}
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		// With its id, the sender of an invalid request does not wait for ever.
		return incoming{refusal: jsonrpc2.NewResponse(idIn(body), nil, err)}
	}
	return incoming{message: message}
}

// readHeader reads up to a blank line, and returns the Content-Length or -1.
// It finds that field anywhere in a line, because the body of a message with a
// bad header runs into the header of the next.
func readHeader(in *bufio.Reader) (int64, error) {
	const field = "content-length:"
	length, started := int64(-1), false
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" && started {
			return length, nil
		}
		started = started || line != ""
		if i := strings.LastIndex(line, field); i >= 0 {
			if n, err := strconv.ParseInt(strings.TrimSpace(line[i+len(field):]), 10, 64); err == nil {
				length = n
			}
		}
	}
}

// transmit writes one message with its header.
func transmit(out io.Writer, message jsonrpc2.Message) error {
	body := jsonrpc2.AppendMessage(nil, message)
	_, err := fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
