// Package play serves the playground: a page on which a grammar and an input are
// edited side by side.
//
// The page (in page/) holds the texts, and posts both after each edit. The server
// keeps nothing of them. It checks the request, and passes it to a worker process,
// which loads the grammar, parses the input and describes the result. The types
// in wire.go are those of page/api.js.
package play

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/letlang-go/letc/internal/yacc/diagram"
	"github.com/letlang-go/letc/internal/yacc/workbench"
)

const (
	maxText     = 1 << 20     // bytes of a grammar, or of an input
	maxBody     = 8 * maxText // both, with room for JSON's escapes
	maxRequests = 8           // that are being read, wait for the worker, or have it
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var pageFiles embed.FS

// A Config says what to serve.
type Config struct {
	Documents []Document // the page opens with the first
	Secret    string     // the first part of each path
	Options   workbench.Options
	Worker    []string // a command that calls [Work] on its standard input and output
}

type server struct {
	options  workbench.Options
	worker   *worker
	underWay chan struct{} // holds one value for each request that is being served
}

// Serve serves the playground on a loopback address, until the listener fails.
func Serve(listener *net.TCPListener, c Config) error {
	page, _ := fs.Sub(pageFiles, "page") // which fails only on a malformed name
	s := &server{options: c.Options, worker: &worker{command: c.Worker}, underWay: make(chan struct{}, maxRequests)}
	mux, root := http.NewServeMux(), "/"+c.Secret
	mux.Handle("GET "+root+"/", http.StripPrefix(root, http.FileServerFS(page)))
	mux.HandleFunc("GET "+root+"/railroad.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		io.WriteString(w, diagram.Style)
	})
	mux.HandleFunc("GET "+root+"/documents", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		json.NewEncoder(w).Encode(c.Documents)
	})
	mux.HandleFunc("POST "+root+"/parse", s.parse)
	web := &http.Server{
		Handler:        guard(listener.Addr().(*net.TCPAddr), c.Secret, mux),
		MaxHeaderBytes: 1 << 18, // other programs on localhost may have left large cookies
		ReadTimeout:    30 * time.Second,
		WriteTimeout:   30*time.Second + maxRequests*maxTime,
	}
	return web.Serve(listener)
}

// parse checks a request, and gives the worker's answer to it.
func (s *server) parse(w http.ResponseWriter, r *http.Request) {
	select {
	case s.underWay <- struct{}{}:
		defer func() { <-s.underWay }()
	default:
		w.Header().Set("Connection", "close") // or the answer would wait for the body
		http.Error(w, fmt.Sprintf("%d requests are under way already", maxRequests), http.StatusServiceUnavailable)
		return
	}
	var asked request
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err == nil {
		err = json.Unmarshal(body, &asked)
	}
	if len(body) == maxBody || max(len(asked.Grammar), len(asked.Input)) > maxText {
		http.Error(w, errTooLarge.Error(), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, "the request cannot be read: "+err.Error(), http.StatusBadRequest)
	} else if answer, err := s.worker.do(job{asked, s.options}); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	} else {
		w.Header().Set("Content-Type", "application/json")
		w.Write(answer)
	}
}

var errTooLarge = fmt.Errorf("the playground takes a grammar and an input of up to %d MiB each", maxText>>20)
