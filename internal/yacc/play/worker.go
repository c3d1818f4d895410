package play

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"time"

	"github.com/letlang-go/letc/internal/yacc/workbench"
)

// The work is done in a process of its own, because a goroutine cannot be stopped,
// and a few short rules are enough to give 64 kB of input a tree of 2^31 nodes.
// Past either limit the process ends, and the next job starts another.
const (
	maxTime   = 10 * time.Second
	maxMemory = 1 << 30
)

// A job is one line of JSON to the worker. Its answer is one line back.
type job struct {
	Request request
	Options workbench.Options
}

// A worker is the server's end of that process.
type worker struct {
	command []string

	mu      sync.Mutex // held for the length of a job
	process *exec.Cmd  // nil until a job needs one
	jobs    io.Writer
	answers *bufio.Reader
	stderr  bytes.Buffer
}

// do returns a job's answer as JSON, or the reason why the process ended.
func (w *worker) do(j job) ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.process == nil {
		if err := w.start(); err != nil {
			return nil, err
		}
	}
	json.NewEncoder(w.jobs).Encode(j) // if the process has ended, the read fails too
	answer, err := w.answers.ReadBytes('\n')
	if err == nil {
		return answer, nil
	}
	ending := w.process.Wait()
	w.process = nil
	reason, _, _ := strings.Cut(w.stderr.String(), "\n")
	return nil, errors.New(cmp.Or(reason, fmt.Sprint("the worker process ended: ", ending)))
}

func (w *worker) start() error {
	process := exec.Command(w.command[0], w.command[1:]...)
	w.stderr.Reset()
	process.Stderr = &w.stderr
	jobs, inErr := process.StdinPipe()
	answers, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	w.process, w.jobs, w.answers = process, jobs, bufio.NewReader(answers)
	return nil
}

// Work answers a server's jobs until its input ends. After an error a job may
// still be running, so the caller must print the error and exit.
func Work(in io.Reader, out io.Writer) error {
	debug.SetGCPercent(400) // a job leaves little but garbage
	debug.SetMemoryLimit(maxMemory / 2)
	jobs, answers := json.NewDecoder(in), json.NewEncoder(out)
	answers.SetEscapeHTML(false)
	var latest *loadedGrammar
	for jobs.More() {
		var j job
		if err := jobs.Decode(&j); err != nil {
			return err
		}
		done := make(chan answer, 1)
		go func() {
			if latest == nil || latest.Syntax.Source.Text() != j.Request.Grammar {
				latest = load(j.Request.Grammar, j.Options)
			}
			done <- latest.answer(j.Request)
		}()
		if err := awaitAnswer(done, answers); err != nil {
			return err
		}
	}
	return nil
}

// awaitAnswer writes a job's answer, unless the job passes a limit first.
func awaitAnswer(done <-chan answer, answers *json.Encoder) error {
	deadline, ticks := time.After(maxTime), time.Tick(20*time.Millisecond)
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for {
		select {
		case a := <-done:
			return answers.Encode(a)
		case <-deadline:
			return fmt.Errorf("stopped, since this grammar and input need more than %v", maxTime)
		case <-ticks:
			metrics.Read(heap)
			if heap[0].Value.Uint64() > maxMemory {
				return fmt.Errorf("stopped, since this grammar and input need more than %d GiB", maxMemory>>30)
			}
		}
	}
}
