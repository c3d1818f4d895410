package yacc

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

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
		// A signal ends the server and not the process, so that the page is removed.
		stopped, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer release()
		context.AfterFunc(stopped, func() { listener.Close() })
		page, err := writeRedirect(url)
		defer os.Remove(page)
		if err != nil {
			return err
		}
		go func() {
			if err := openInBrowser(page); err != nil {
				fmt.Fprintln(s.stderr, "letyacc: cannot open a browser:", err)
			}
		}()
	}
	err = play.Serve(listener, play.Config{Documents: documents, Secret: secret, Options: c.options(), Worker: []string{self, "play", "--worker"}})
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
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

// writeRedirect writes a private page that leads to an address, and returns its path.
// The browser gets that, since other users can read a command's arguments.
func writeRedirect(url string) (string, error) {
	file, err := os.CreateTemp("", "letyacc-play-*.html")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, `<meta http-equiv="refresh" content="0; url=%s">`, url)
	return file.Name(), errors.Join(err, file.Close())
}

func openInBrowser(path string) error {
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", path).Run()
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", path).Run()
	}
	return exec.Command("xdg-open", path).Run()
}
