package tests

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/letlang-go/letc/gen"
	"github.com/letlang-go/letc/internal/testkit/sample"
)

// The protocol's error codes.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	notInitialized = -32002
	requestFailed  = -32803
)

func newEditor(tb testing.TB) *editor {
	e := startEditor(tb, letc(tb), tb.TempDir())
	tb.Cleanup(func() { e.stop() })
	return e
}

func codeOf(err error) int {
	if rpc, ok := errors.AsType[*rpcError](err); ok {
		return rpc.Code
	}
	return 0
}

func TestLSPLifecycle(t *testing.T) {
	e := newEditor(t)
	for _, step := range []struct {
		method string
		code   int
	}{
		{"shutdown", notInitialized}, {"initialize", 0}, {"initialize", invalidRequest},
		{"shutdown", 0}, {"textDocument/hover", invalidRequest},
	} {
		if err := e.call(step.method, object{"capabilities": object{}}, nil); codeOf(err) != step.code {
			t.Errorf("%s: got %v, want code %d", step.method, err, step.code)
		}
	}
	e.notify("exit", nil)
	if rest, err := io.ReadAll(e.out); len(rest) > 0 || err != nil || e.stop() != 0 {
		t.Errorf("after exit: %q, %v, %v", rest, err, e.server.ProcessState)
	}

	e = newEditor(t)
	e.initialize()
	e.notify("exit", nil)
	if e.stop() != 1 {
		t.Errorf("exit without shutdown: %v", e.server.ProcessState)
	}
}

func TestLSPOutlivesMalformedMessages(t *testing.T) {
	e := newEditor(t)
	e.initialize()
	uri := e.uri("a.let")
	e.open(uri, "const a := 1;\n")
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	hover := func(params string) string {
		return frame(`{"jsonrpc":"2.0","id":7,"method":"textDocument/hover","params":` + params + `}`)
	}
	for _, c := range []struct {
		bytes, id string
		code      int
	}{
		{frame(`{"jsonrpc":`), "null", parseError},
		{frame(``), "null", parseError},
		{frame("\xff\x00"), "null", parseError},
		{frame(`[]`), "null", invalidRequest},
		{frame(`{"id":"x","method":"shutdown"}`), `"x"`, invalidRequest},
		{frame(`{"jsonrpc":"2.0","id":7,"method":5}`), "7", invalidRequest},
		{frame(`{"jsonrpc":"2.0","id":7}`), "7", invalidRequest},
		{frame(`{"jsonrpc":"2.0","id":7,"method":"nothing"}`), "7", methodNotFound},
		{"Content-Length: many\r\n\r\n{}", "null", parseError},
		{"Content-Type: text\r\n\r\n{}", "null", parseError},
		{hover(`null`), "7", invalidParams},
		{hover(`[]`), "7", invalidParams},
		{hover(`{}`), "7", invalidParams},
		{hover(strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6)), "7", invalidParams},
		{hover(`{"textDocument":{"uri":"` + uri + `"},"position":{"line":-1,"character":"x"}}`), "7", invalidParams},
		{hover(`{"textDocument":{"uri":"` + e.uri("missing.let") + `"},"position":{"line":0,"character":0}}`), "7", invalidParams},
	} {
		io.WriteString(e.in, c.bytes)
		if reply := e.reply(); string(reply.ID) != c.id || reply.Error == nil || reply.Error.Code != c.code {
			t.Errorf("%.99q: got id %s and %v, want id %s and code %d", c.bytes, reply.ID, reply.Error, c.id, c.code)
		}
		var symbols []object
		if err := e.call("textDocument/documentSymbol", object{"textDocument": object{"uri": uri}}, &symbols); len(symbols) != 1 {
			t.Fatalf("after %.99q: got %v, %v", c.bytes, symbols, err)
		}
	}

	e.notify("unknown/notification", nil)
	e.notify("textDocument/didOpen", object{"textDocument": 1})
	e.change(e.uri("closed.let"), object{"text": ""})
	e.sync()
	if len(e.logs) != 2 {
		t.Errorf("want a log for each bad notification, got %q", e.logs)
	}
}

func TestLSPAsksToWatchFiles(t *testing.T) {
	e := newEditor(t)
	can := object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}
	e.check(e.call("initialize", object{"capabilities": can}, nil))
	e.notify("initialized", object{})
	request := e.receive()
	if request.Method != "client/registerCapability" || !strings.Contains(string(request.Params), "**/*.let") {
		t.Fatalf("got %s %s", request.Method, request.Params)
	}
	e.send(object{"id": request.ID, "result": nil})
	e.check(e.call("shutdown", nil, nil))
}

// A file is damaged at random, in batches of edits. Every request must get an
// answer, and the server's text must stay the same as the editor's.
func TestLSPUnderRandomEdits(t *testing.T) {
	e := newEditor(t)
	e.initialize()
	pieces := []string{"", "", "😀", "\r\n", "\n", "\r", "\uFEFF", `"`, "#", "(", "}", ";", "::", ".", " x ", "let ", "import ", "<"}
	rounds := 5
	if os.Getenv("LONG") != "" {
		rounds = 300
	}
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 0))
		uri := e.uri("a.let")
		document := object{"uri": uri}
		e.open(uri, string(sample.Program(seed, 1500)))
		places := func(n int) (found []position) {
			text, offsets := e.buffers[uri], []int{}
			for len(offsets) < n {
				i := random.IntN(len(text))
				if utf8.RuneStart(text[i]) && !strings.HasPrefix(text[max(i-1, 0):], "\r\n") {
					offsets = append(offsets, i)
				}
			}
			for _, i := range slices.Sorted(slices.Values(offsets)) {
				found = append(found, positionOf(text, i))
			}
			return found
		}
		for range 4 {
			for _, at := range places(6) {
				for _, method := range []string{
					"hover", "definition", "references", "documentHighlight", "rename", "completion", "codeAction",
					"documentSymbol", "semanticTokens/range", "formatting",
				} {
					params := object{"textDocument": document, "position": at, "range": textRange{End: at}, "newName": "y"}
					if err := e.call("textDocument/"+method, params, nil); err != nil && codeOf(err) != requestFailed {
						t.Fatalf("seed %d: %s at %v: %v, in\n%s", seed, method, at, err, e.buffers[uri])
					}
				}
			}
			var edits []textEdit
			for ends := range slices.Chunk(places(4), 2) {
				if ends[1].Line > ends[0].Line+2 { // keep most of the file
					ends[1] = ends[0]
				}
				edits = append(edits, textEdit{textRange{ends[0], ends[1]}, pieces[random.IntN(len(pieces))]})
			}
			e.edit(uri, edits...)
		}
		var edited, reopened struct{ Data []int }
		e.check(e.call("textDocument/semanticTokens/full", object{"textDocument": document}, &edited))
		e.change(uri, object{"text": e.buffers[uri]})
		e.check(e.call("textDocument/semanticTokens/full", object{"textDocument": document}, &reopened))
		if !slices.Equal(edited.Data, reopened.Data) || len(edited.Data) == 0 || e.logs != nil {
			t.Fatalf("seed %d: the server's text has drifted, or it logged %q", seed, e.logs)
		}
	}
}

// BenchmarkLSPEdit times an edit in the middle of a 10,000-line file, from the
// keystroke to the diagnostics, over the pipes. Every other edit makes a mistake.
// "parses" is that time over the time that gen.Parse takes on the same file.
func BenchmarkLSPEdit(b *testing.B) {
	var text string
	for size := 200_000; strings.Count(text, "\n") < 10_000; size += 5000 {
		text = string(sample.Program(1, size))
	}
	middle := len(text)/2 + strings.Index(text[len(text)/2:], "\nlet ") + 1
	start := positionOf(text, middle)
	for _, c := range []struct{ name, mistake string }{
		{"semantic", "const typed := nowhere;"},
		{"syntax", "const typed := (1 + 22;"},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := newEditor(b)
			e.initialize()
			uri := e.uri("big.let")
			lines := []string{c.mistake, "const typed := 1234567;"}
			e.open(uri, text[:middle]+lines[1]+"\n"+text[middle:])
			e.sync()
			line := textRange{start, position{start.Line, len(c.mistake)}}
			var times []time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				e.change(uri, object{"range": line, "text": lines[i%2]})
				e.receive()
				times = append(times, time.Since(began))
				if slices.ContainsFunc(e.diagnostics[uri], func(d lspDiagnostic) bool { return d.Severity == 1 }) != (i%2 == 0) {
					b.Fatalf("edit %d: got %v", i, e.diagnostics[uri])
				}
			}
			e.reportTimes(b, times)
			began := time.Now()
			for range times {
				gen.Parse("big.let", []byte(text))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(time.Since(began)), "parses")
		})
	}
}

// reportTimes stops the server, and reports how long each edit took.
func (e *editor) reportTimes(b *testing.B, times []time.Duration) {
	e.stop()
	cpu := e.server.ProcessState.UserTime() + e.server.ProcessState.SystemTime()
	b.ReportMetric(cpu.Seconds()*1000/float64(len(times)), "server-cpu-ms")
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func TestLSPEndsWithItsEditor(t *testing.T) {
	owner, e := newEditor(t), newEditor(t) // any process can stand for the editor
	e.check(e.call("initialize", object{"processId": owner.server.Process.Pid, "capabilities": object{}}, nil))
	if err := e.call("no/such", nil, nil); codeOf(err) != methodNotFound {
		t.Fatalf("while the editor lives: %v", err)
	}
	owner.stop()
	e.pipe.SetReadDeadline(time.Now().Add(time.Minute))
	if rest, err := io.ReadAll(e.out); len(rest) > 0 || err != nil || e.stop() != 1 {
		t.Errorf("with its input still open: %q, %v, %v", rest, err, e.server.ProcessState)
	}
}
