package yacc

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/letlang-go/letc/internal/files"
	"github.com/letlang-go/letc/internal/yacc/play"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

type playCmd struct {
	Grammar string  `arg:"" optional:"" help:"The .y file to open with. The default is an example."`
	File    string  `arg:"" optional:"" help:"An input for that grammar."`
	Port    *uint16 `placeholder:"N" help:"The port, on 127.0.0.1, or 0 for any. The browser keeps edits by port, so the default is the same each time for a grammar."`
	Open    bool    `help:"Open the page in a browser."`
	Start   string  `placeholder:"RULE" help:"The entry point to open with, among those of %start. The default is the first."`
	findingFlags
	Worker bool `hidden:""` // this is the process that the server starts for its work
}

func (c *playCmd) Validate() error {
	switch {
	case c.Grammar == "" && c.Start != "":
		return errors.New("--start needs a grammar")
	case c.Grammar == files.Stdin && c.File == files.Stdin:
		return errors.New("the grammar and the file cannot both be standard input")
	}
	return nil
}

func (c *playCmd) Run(s *session) error {
	if c.Worker {
		return play.Work(os.Stdin, s.stdout)
	}
	documents, err := c.documents()
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	listener, err := c.listen(s, documents[0].Path)
	if err != nil {
		return err
	}
	secret := rand.Text()
	url := fmt.Sprintf("http://%s/%s/", listener.Addr(), secret)
	fmt.Fprintln(s.stdout, url)
	fmt.Fprintln(s.stderr, "The playground is at that address. Ctrl+C stops it.")
	if c.Open {
		go func() {
			if err := openInBrowser(url); err != nil {
				fmt.Fprintln(s.stderr, "letyacc: cannot open a browser:", err)
			}
		}()
	}
	return play.Serve(listener, play.Config{Documents: documents, Secret: secret, Options: c.options(), Worker: []string{self, "play", "--worker"}})
}

// listen opens the port that was asked for, or else the one that a grammar's path gives.
func (c *playCmd) listen(s *session, path string) (*net.TCPListener, error) {
	at := func(port int) (*net.TCPListener, error) {
		return net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	}
	if c.Port != nil {
		return at(int(*c.Port))
	}
	usual := 20000 + int(crc32.ChecksumIEEE([]byte(path))%10000) // below those that systems hand out
	if listener, err := at(usual); err == nil {
		return listener, nil
	}
	fmt.Fprintf(s.stderr, "Port %d is taken. The browser keeps edits by port, so pass --port to come back to those that you make now.\n", usual)
	return at(0)
}

// documents returns the user's files, if any, and then the examples.
func (c *playCmd) documents() ([]play.Document, error) {
	examples, err := play.Examples()
	if err != nil || c.Grammar == "" {
		return examples, err
	}
	grammar, err := source.ReadFile(c.Grammar)
	if err != nil {
		return nil, err
	}
	input := new(source.File)
	if c.File != "" {
		input, err = source.ReadFile(c.File)
		if err != nil {
			return nil, err
		}
	}
	own, err := play.NewDocument(grammar, input, c.Start)
	if err == nil && c.Start != "" {
		if b, _ := workbench.Check(grammar, c.options()); b.Grammar != nil {
			_, err = b.Start(c.Start)
		}
	}
	return append([]play.Document{own}, examples...), err
}

// openInBrowser shows a page to the user. Other users can read a command's arguments,
// so the address goes through a private file that redirects to it.
func openInBrowser(url string) error {
	file, err := os.CreateTemp("", "letyacc-play-*.html")
	if err != nil {
		return err
	}
	time.AfterFunc(time.Minute, func() { os.Remove(file.Name()) })
	_, err = fmt.Fprintf(file, `<meta http-equiv="refresh" content="0; url=%s">`, url)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", file.Name()).Run()
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", file.Name()).Run()
	}
	return exec.Command("xdg-open", file.Name()).Run()
}
