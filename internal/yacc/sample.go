package yacc

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/cases"
	"github.com/letlang-go/letc/internal/yacc/sentence"
)

type sampleCmd struct {
	grammarFlags
	Seed  *int64 `placeholder:"N" help:"The same seed gives the same inputs. The default is a random one."`
	Size  int    `placeholder:"N" help:"About how many tokens an input has: 40 by default, and 400 with --cover."`
	Count int    `default:"1" placeholder:"N" help:"How many inputs to make."`
	Cover bool   `help:"Make a few inputs that use every rule between them."`
	Out   string `placeholder:"FOLDER" help:"Write each input to a numbered file there. Otherwise several are printed as cases for letyacc test."`
	Ext   string `default:".txt" placeholder:"EXT" help:"The ending of those files; .txt by default."`
	Start string `placeholder:"RULE" help:"The entry point, among those of %start. The default is the first."`
}

func (c *sampleCmd) Validate() error {
	switch {
	case c.Size < 0 || c.Size > sentence.MaxSize:
		return fmt.Errorf("--size must be from 0 to %d", sentence.MaxSize)
	case c.Count < 1:
		return errors.New("--count must be at least 1")
	case c.Cover && c.Count > 1:
		return errors.New("--cover makes as many inputs as it needs, so it takes no --count")
	}
	return nil
}

func (c *sampleCmd) Run(s *session) error {
	b, start := s.load(c.grammarFlags, c.Start)
	if b == nil {
		return nil
	}
	seed := rand.Uint64()
	if c.Seed != nil {
		seed = uint64(*c.Seed)
	}
	maker := sentence.NewMaker(b, start, seed)
	write := func(number int, text string) error {
		switch {
		case c.Out != "":
			return c.save(number, text)
		case c.Cover || c.Count > 1:
			input := cases.Lines(text)
			text = cases.Format(fmt.Sprint("sample ", number), input, c.Start, cases.Result(cases.Parse(b, input, start)))
		}
		_, err := fmt.Fprint(s.stdout, text)
		return err
	}

	if c.Cover {
		texts, covered := maker.Cover(cmp.Or(c.Size, 400))
		unreached, _ := b.Unreached(covered, "found no input that reaches this alternative from `"+b.Grammar.Starts[start].Symbol.String()+"`")
		s.report(unreached, c.ErrorFormat)
		for i, text := range texts {
			if err := write(i+1, text); err != nil {
				return err
			}
		}
		return nil
	}
	for i := range c.Count {
		text, err := maker.Text(cmp.Or(c.Size, 40))
		if err != nil {
			s.report(diag.List{diag.Errorf(b.Grammar.File, b.Grammar.Starts[start].Symbol.Span, "sample", "%v", err)}, c.ErrorFormat)
			return nil
		}
		if err := write(i+1, text); err != nil {
			return err
		}
	}
	return nil
}

func (c *sampleCmd) save(number int, text string) error {
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return err
	}
	name := fmt.Sprintf("%04d.%s", number, strings.TrimPrefix(c.Ext, "."))
	return writeFile(filepath.Join(c.Out, name), []byte(text))
}
