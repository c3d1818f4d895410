package play

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/letlang-go/letc/internal/testkit/playtest"
)

// send makes a request. The headers are names and values in turn.
func send(t *testing.T, method, url, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	r, err := http.NewRequest(method, url, strings.NewReader(body))
	playtest.Check(t, err)
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	playtest.Check(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	playtest.Check(t, err)
	return response, string(text)
}

func post(t *testing.T, url string, asked request) (status int, body string) {
	t.Helper()
	text, err := json.Marshal(asked)
	playtest.Check(t, err)
	response, body := send(t, "POST", url, string(text))
	return response.StatusCode, body
}

func ask(t *testing.T, url string, asked request) (a answer) {
	t.Helper()
	status, body := post(t, url, asked)
	if status != http.StatusOK {
		t.Fatalf("status %d: %s", status, body)
	}
	playtest.Check(t, json.Unmarshal([]byte(body), &a))
	return a
}

func portOf(url string) string {
	port, _, _ := strings.Cut(strings.TrimPrefix(url, "http://127.0.0.1:"), "/")
	return port
}

func TestNothingIsServedWithoutTheSecret(t *testing.T) {
	cmd := playtest.Command(t, map[string]string{"g.y": playtest.Lists, "in": "private;"}, "g.y", "in")
	earlier := playtest.Serve(t, cmd)
	_, url := playtest.Restart(t, cmd)
	if _, body := send(t, "GET", url+"/documents", ""); !strings.Contains(body, "private;") {
		t.Errorf("with the secret: got %.200s", body)
	}
	origin, secret := path.Split(url)
	for _, wrong := range []string{origin[:len(origin)-1], origin, origin + path.Base(earlier), url[:len(url)-1], url + "A"} {
		for _, call := range []string{"GET /", "GET /documents", "GET /main.js", "POST /parse"} {
			method, rest, _ := strings.Cut(call, " ")
			if response, body := send(t, method, wrong+rest, "{}"); response.StatusCode != 403 || strings.Contains(body, secret) {
				t.Errorf("%s %s%s: got %s %.200s", method, wrong, rest, response.Status, body)
			}
		}
	}
}

func TestATakenPortIsPassedOver(t *testing.T) {
	first := playtest.Serve(t, playtest.Command(t, nil))
	if second := playtest.Serve(t, playtest.Command(t, nil)); portOf(first) == portOf(second) {
		t.Errorf("got %s and %s", first, second)
	}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	url := playtest.Serve(t, playtest.Command(t, nil))
	port := ":" + portOf(url)
	for _, c := range []struct {
		call    string
		headers []string
		status  int
	}{
		{"GET /", nil, 200},
		{"GET /", []string{"Host", "localhost" + port}, 200},
		{"GET /", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{"POST /parse", []string{"Origin", "http://127.0.0.1" + port, "Sec-Fetch-Site", "same-origin"}, 200},
		{"GET /", []string{"Host", "other.example" + port}, 403},
		{"GET /documents", []string{"Host", "localhost.other.example" + port}, 403},
		{"GET /documents", []string{"Host", "127.0.0.1:1"}, 403},
		{"POST /parse", []string{"Host", "other.example" + port, "Origin", "http://other.example" + port}, 403},
		{"POST /parse", []string{"Origin", "http://other.example"}, 403},
		{"POST /parse", []string{"Origin", "null"}, 403},
		{"GET /documents", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"GET /documents", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"GET /", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "iframe"}, 403},
		{"GET /server.go", nil, 404},
		{"PUT /parse", nil, 405},
	} {
		method, path, _ := strings.Cut(c.call, " ")
		response, _ := send(t, method, url+path, "{}", c.headers...)
		if response.StatusCode != c.status || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none';") {
			t.Errorf("%s %q: got %s %v, want %d", c.call, c.headers, response.Status, response.Header, c.status)
		}
	}
}

func TestEachRequestIsBounded(t *testing.T) {
	t.Parallel()
	url := playtest.Serve(t, playtest.Command(t, nil)) + "/parse"
	for body, want := range map[string]int{"": 400, "{": 400, `{"input": 1}`: 400, "{} {}": 400, strings.Repeat(" ", maxBody+1): 413} {
		if response, text := send(t, "POST", url, body); response.StatusCode != want {
			t.Errorf("%.20q: got %s %s, want %d", body, response.Status, text, want)
		}
	}
	if status, body := post(t, url, request{Grammar: playtest.Lists, Input: strings.Repeat("a", maxText+1)}); status != 413 || !strings.Contains(body, "1 MiB") {
		t.Errorf("a long input: got %d %s", status, body)
	}
	if a := ask(t, url, request{Grammar: playtest.Lists, Input: strings.Repeat("a;", maxRows/2)}); a.Input != nil || !strings.Contains(a.Failure, "too many") {
		t.Errorf("a large tree: got the failure %q", a.Failure)
	}

	doubling := "%skip / /\n%%\nfile: (r0 'a')*\n"
	for i := range 14 {
		doubling += fmt.Sprintf("r%d: r%d r%[2]d\n", i, i+1)
	}
	huge := request{Grammar: doubling + "r14: %empty", Input: strings.Repeat("a", 1<<16)}
	if status, body := post(t, url, huge); status != 422 || !strings.Contains(body, "stopped, since") {
		t.Errorf("a tree of 2^31 nodes: got %d %.200s", status, body)
	}
	if a := ask(t, url, request{Grammar: playtest.Lists, Input: "a;"}); a.Input == nil {
		t.Errorf("after that: got %+v", a)
	}
}

func TestRequestsAtOnceAreBounded(t *testing.T) {
	url := playtest.Serve(t, playtest.Command(t, nil))
	host := "127.0.0.1:" + portOf(url)
	var held []net.Conn
	for range maxRequests {
		conn, err := net.Dial("tcp", host)
		playtest.Check(t, err)
		defer conn.Close()
		// The server asks for the body once the request has its slot.
		fmt.Fprintf(conn, "POST /%s/parse HTTP/1.1\r\nHost: %s\r\nContent-Length: 2\r\nExpect: 100-continue\r\nConnection: close\r\n\r\n", path.Base(url), host)
		_, err = conn.Read(make([]byte, 1))
		playtest.Check(t, err)
		held = append(held, conn)
	}
	if status, body := post(t, url+"/parse", request{}); status != 503 {
		t.Errorf("one too many: got %d %s", status, body)
	}
	io.WriteString(held[0], "{}")
	if rest, err := io.ReadAll(held[0]); !bytes.Contains(rest, []byte("200 OK")) {
		t.Errorf("a request that was held: got %s (%v)", rest, err)
	}
	ask(t, url+"/parse", request{})
}

func TestExamples(t *testing.T) {
	url := playtest.Serve(t, playtest.Command(t, nil))
	var documents []Document
	_, body := send(t, "GET", url+"/documents", "")
	playtest.Check(t, json.Unmarshal([]byte(body), &documents))
	if len(documents) < 2 || documents[len(documents)-1].Grammar != "" {
		t.Fatalf("got %s", body)
	}
	isUndrawn := func(p problem) bool { return len(p.Readings) != 2 || len(p.Cures) == 0 }
	for _, d := range documents[:len(documents)-1] { // the last is blank
		asked, conflicts := request{Grammar: d.Grammar, Input: d.Input}, 0
		if d.Name == "dangling.y" {
			conflicts = 2
		}
		a := ask(t, url+"/parse", asked)
		if len(a.Grammar.Problems) != conflicts || slices.ContainsFunc(a.Grammar.Problems, isUndrawn) || a.Input == nil || a.Input.Problems != nil {
			t.Errorf("%s: got %+v and %+v", d.Name, a.Grammar.Problems, a.Input)
		}
		asked.Known = true
		asked.Input = ask(t, url+"/parse", request{Grammar: d.Grammar, Sample: true}).Sample
		if a := ask(t, url+"/parse", asked); a.Grammar != nil || asked.Input == "" || a.Input.Problems != nil {
			t.Errorf("%s: the random input %q gives %+v", d.Name, asked.Input, a.Input.Problems)
		}
	}
}

func TestOffsetsAreThoseOfATextarea(t *testing.T) {
	url := playtest.Serve(t, playtest.Command(t, nil))
	const shown = "(é😀,\n日本);\n\n😀;"
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		for _, mark := range []string{"", "\uFEFF"} {
			tokens := ask(t, url+"/parse", request{Grammar: playtest.Lists, Input: mark + strings.ReplaceAll(shown, "\n", lineEnd)}).Input.Tokens
			units := utf16.Encode([]rune(mark + shown))
			var got []string
			for i, start := range tokens.Start {
				got = append(got, string(utf16.Decode(units[start:tokens.End[i]])))
			}
			if want := strings.Fields("( é😀 , 日本 ) ; 😀 ;"); !slices.Equal(got, want) {
				t.Errorf("with %q and %q: got %q", mark, lineEnd, got)
			}
		}
	}
}

// Each prefix of a grammar is what someone sees while typing it.
func TestHalfTypedGrammars(t *testing.T) {
	url := playtest.Serve(t, playtest.Command(t, nil))
	for end := range len(playtest.Lists) {
		a := ask(t, url+"/parse", request{Grammar: playtest.Lists[:end], Input: "(a, b;", Start: "item"})
		if a.Input == nil && len(a.Grammar.Problems) == 0 {
			t.Errorf("%q has neither a tree nor a problem", playtest.Lists[:end])
		}
	}
}

func TestItRunsNoActionAndWritesNoFile(t *testing.T) {
	const grammar = "%{\npackage p\n%}\n%token NUM\n%%\nsum: NUM '+' NUM { os.Create(\"ran\") }"
	cmd := playtest.Command(t, map[string]string{"sum.y": grammar}, "sum.y")
	cmd.Env = []string{"HOME=" + cmd.Dir, "TMPDIR=" + cmd.Dir}
	a := ask(t, playtest.Serve(t, cmd)+"/parse", request{Grammar: grammar, Input: "NUM + NUM"})
	if !a.Grammar.ByName || a.Input.Problems != nil || len(a.Input.Tree.Shape) != 4 {
		t.Errorf("got %+v", a.Input)
	}
	if files, err := os.ReadDir(cmd.Dir); len(files) != 1 {
		t.Errorf("the folder has %v (%v)", files, err)
	}
}

func TestWrongCalls(t *testing.T) {
	url := playtest.Serve(t, playtest.Command(t, nil))
	files := map[string]string{"g.y": playtest.Lists, "latin1.txt": "caf\xe9", "large.txt": strings.Repeat("a", maxText+1)}
	for args, message := range map[string]string{
		"absent.y": "absent.y", "g.y absent.txt": "absent.txt", "g.y latin1.txt": "not UTF-8", "g.y large.txt": "1 MiB",
		"g.y --start no": "not a start symbol", "--start file": "needs a grammar", "- -": "standard input", "--port 70000": "--port",
		"--port " + portOf(url): "bind",
	} {
		cmd := playtest.Command(t, files, strings.Fields(args)...)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), message) {
			t.Errorf("%s: %v\n%s", args, cmd.ProcessState, out)
		}
	}
}

func TestOpen(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in for a browser is Linux's")
	}
	cmd := playtest.Command(t, map[string]string{"xdg-open": "#!/bin/sh\necho \"$1\" > opened\n"}, "--open")
	cmd.Env = []string{"PATH=" + cmd.Dir, "TMPDIR=" + cmd.Dir}
	url := playtest.Serve(t, cmd)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		opened, _ := os.ReadFile(filepath.Join(cmd.Dir, "opened"))
		argument, isWhole := strings.CutSuffix(string(opened), "\n")
		if !isWhole {
			continue
		}
		info, err := os.Stat(argument)
		playtest.Check(t, err)
		page, err := os.ReadFile(argument)
		if info.Mode().Perm() != 0o600 || !strings.Contains(string(page), "url="+url+"/") || strings.Contains(argument, path.Base(url)) {
			t.Errorf("the browser was given %s, with the mode %v: %s (%v)", argument, info.Mode(), page, err)
		}
		return
	}
	t.Error("no browser was started")
}

func TestOpenLeavesNoFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt")
	}
	cmd, scratch := playtest.Command(t, nil, "--open", "--port", "0"), t.TempDir()
	cmd.Env = append(os.Environ(), "TMPDIR="+scratch, "PATH=") // so that no browser starts
	send(t, "GET", playtest.Serve(t, cmd)+"/", "")
	before, _ := os.ReadDir(scratch)
	playtest.Check(t, cmd.Process.Signal(os.Interrupt))
	playtest.Check(t, cmd.Wait())
	if after, _ := os.ReadDir(scratch); len(before) != 1 || len(after) != 0 {
		t.Errorf("the temporary files are %v, and %v after the end", before, after)
	}
}
